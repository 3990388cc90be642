"""Ranks a tournament's players, and writes each one's row of the cross table."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from itertools import groupby
from typing import Final, NamedTuple

from plyhall_protocol.client.tournaments import TournamentStanding
from plyhall_protocol.text import name_key
from plyhall_server.common.cpu_quota import Computation
from plyhall_server.tournaments.core import bracket
from plyhall_server.tournaments.core.state import Entry, Game, Tournament
from plyhall_server.tournaments.results import tie_breaks
from plyhall_server.tournaments.results.notation import points_text, score_text
from plyhall_server.tournaments.results.tie_breaks import Card, RoundResult

TIE_BREAKS: Final[Mapping[str, tuple[str, ...]]] = {
    "swiss": ("Buchholz", "Sonneborn-Berger", "Direct encounter"),
    "round-robin": ("Sonneborn-Berger", "Direct encounter"),
    "arena": ("Performance",),
    "knockout": (),
}
_ARENA_GAMES_SHOWN: Final = 20


class _Figures(NamedTuple):
    points: float
    tie_breaks: tuple[float, ...]
    merit: tuple[float, ...]
    """What the player is ranked by. Higher is better."""


def seeding(entries: Iterable[Entry]) -> list[Entry]:
    """The initial order: by rating, and then alphabetically. A late entrant takes a place in it."""
    return sorted(entries, key=lambda entry: (-entry.rating, name_key(entry.name)))


def listed_entries(tournament: Tournament) -> list[Entry]:
    return seeding(entry for entry in tournament.entries.values() if entry.is_listed)


def arena_points(tournament: Tournament, entry: Entry) -> float:
    return round(sum(entry.sheet.recent) if tournament.is_ladder else entry.sheet.total, 2)


def games_by_player(tournament: Tournament) -> Computation[Mapping[str, list[Game]]]:
    played = defaultdict(list)
    for game in tournament.games.values():
        for name in game.players:
            played[name].append(game)
        yield
    return played


def points_of(name: str, games: Iterable[Game]) -> float:
    scores = (game.result.scores[game.players.index(name)] for game in games if game.result)
    return round(sum(scores, 0.0), 6)


def standings(tournament: Tournament) -> Computation[tuple[TournamentStanding, ...]]:
    """Players who are level on everything share a rank. Those who were removed come last."""
    entries = listed_entries(tournament)
    games: Mapping[str, list[Game]] = {}
    cards: dict[str, Card] = {}
    if not tournament.is_arena:
        games = yield from games_by_player(tournament)
    if tournament.settings.format in ("swiss", "round-robin"):
        for entry in entries:
            cards[entry.name] = _card(tournament, entry.name, games[entry.name])
            yield
    figures = yield from _figures(tournament, entries, games, cards)

    def merit(entry: Entry) -> tuple[float, ...]:
        return entry.status != "removed", *figures[entry.name].merit

    ranks: dict[str, int] = {}
    is_fixed = tournament.settings.format == "round-robin"
    for _, level in groupby(sorted(entries, key=merit, reverse=True), merit):
        groups = [[entry.name for entry in level]]
        if cards:
            groups = tie_breaks.direct_encounter(groups[0], cards, counts_forfeits=is_fixed)
        above = len(ranks)
        for group in groups:
            ranks |= dict.fromkeys(group, len(ranks) + 1)
            for name in group if cards else ():
                # Direct encounter is shown as the place among the tied, or 0 if it splits none.
                place = ranks[name] - above if len(groups) > 1 else 0
                figures[name] = figures[name]._replace(
                    tie_breaks=(*figures[name].tie_breaks, place)
                )
        yield
    lines = {name: number for number, name in enumerate(ranks, 1)}
    rows = []
    for name, rank in ranks.items():
        entry = tournament.entries[name]
        row = TournamentStanding(
            rank=rank,
            name=name,
            points=round(figures[name].points, 2),
            rating=entry.rating,
            status=entry.status,
            display_name=entry.display_name,
            tie_breaks=tuple(round(value, 2) for value in figures[name].tie_breaks),
            results=_cross_table_row(tournament, entry, games, lines),
            streak=entry.sheet.is_on_streak,
            byes=tuple(number for number in entry.byes if number > tournament.round),
        )
        rows.append(row)
        yield
    return tuple(rows)


def _card(tournament: Tournament, name: str, games: Iterable[Game]) -> Card:
    """Tie-breaks count whole rounds, so the round in progress is left out."""
    card = [RoundResult()] * (tournament.round - bool(tournament.unfinished))
    for game in games:
        if game.round <= len(card):
            card[game.round - 1] = tie_breaks.round_result(game, game.players.index(name))
    return card


def _figures(
    tournament: Tournament,
    entries: list[Entry],
    games: Mapping[str, list[Game]],
    cards: Mapping[str, Card],
) -> Computation[dict[str, _Figures]]:
    kind = tournament.settings.format
    strengths = {}
    for name, card in cards.items():
        plain = sum(each.score for each in card)
        strengths[name] = tie_breaks.adjusted_score(card) if kind == "swiss" else plain
        yield
    figures = {}
    for entry in entries:
        name = entry.name
        values: tuple[float, ...] = ()
        if kind == "arena":
            points, values = arena_points(tournament, entry), (entry.sheet.performance,)
        else:
            points = points_of(name, games[name])
        if kind == "swiss":
            values = tie_breaks.swiss_tie_breaks(cards[name], strengths)
        elif kind == "round-robin":
            values = (tie_breaks.round_robin_sonneborn_berger(cards[name], strengths),)
        merit = (points, *(round(value, 6) for value in values))
        if kind == "knockout":
            reached, score = knockout_progress(tournament, name, games[name])
            is_alive = bool(games[name]) and not _is_settled(tournament, games[name])
            points, merit = max(reached - 1, 0) + score, (reached, 0.5 if is_alive else score)
        figures[name] = _Figures(points, values, merit)
        yield
    return figures


def knockout_progress(tournament: Tournament, name: str, games: list[Game]) -> tuple[int, float]:
    """The last round that a player reached, and how they did in it."""
    if not games:
        return 0, 0
    last = games[-1]
    if tournament.seat_count > 2:
        return last.round, points_of(name, [last])
    return last.round, float(_latest_tie(games).winner == name)


def _latest_tie(games: list[Game]) -> bracket.Verdict:
    return bracket.verdict([game for game in games if game.round == games[-1].round])


def _is_settled(tournament: Tournament, games: list[Game]) -> bool:
    """Whether a player's latest round of a knockout is over for them."""
    return bool(games[-1].result) if tournament.seat_count > 2 else _latest_tie(games).is_settled


def _cross_table_row(
    tournament: Tournament, entry: Entry, games: Mapping[str, list[Game]], lines: Mapping[str, int]
) -> tuple[str, ...]:
    if tournament.is_arena:
        return tuple(f"{points:g}" for points in entry.sheet.recent[-_ARENA_GAMES_SHOWN:])
    cells = [""] * tournament.round
    for game in games[entry.name]:
        cell = _cell(tournament, game, game.players.index(entry.name), lines)
        cells[game.round - 1] = f"{cells[game.round - 1]} {cell}".lstrip()
    return tuple(cells)


def _cell(tournament: Tournament, game: Game, seat: int, lines: Mapping[str, int]) -> str:
    """The opponent's line in the standings, the player's side and the score, such as `5w1`.

    Where the sides are not White and Black, they are `f` and `s`, for first and second.
    """
    if game.pairing.bye:
        return f"bye {points_text(game.pairing.bye_score)}"
    score = score_text(game.result, seat) if game.result else "*"
    others = [
        str(lines.get(name, "AI")) for index, name in enumerate(game.players) if index != seat
    ]
    if len(others) > 1:
        return f"({','.join(others)}) {score}"
    initials = "".join(role[0].lower() for role in tournament.settings.seats)
    return f"{others[0]}{(initials if initials in ('wb', 'bw') else 'fs')[seat]}{score}"
