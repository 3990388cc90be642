"""Formats a match's report as text, JSON or CSV."""

import csv
import io
from itertools import groupby
from typing import Any

import msgspec

from plyhall_clients.display.columns import aligned
from plyhall_games.catalog import load_game
from plyhall_games.core.repeated_game import RepeatedGame
from plyhall_protocol.client.matches import SprtState, Standing
from plyhall_protocol.client.replies import MatchReport
from plyhall_protocol.text import as_spreadsheet_text, printable

_CSV_COLUMNS = (
    *("wins", "draws", "losses", "points", "score"),
    *("elo", "elo_error", "elo_low", "elo_high", "los", "utility", "utility_error"),
    *("head_to_head", "sonneborn_berger"),
)
_VERDICTS = {
    "H1": "H1 accepted: the first player's edge is nearer the upper bound",
    "H0": "H0 accepted: the first player's edge is nearer the lower bound",
    None: "no verdict",
}


def _places(report: MatchReport) -> list[tuple[int, int]]:
    """Each player's rank and index, best first. A report without ranks has only points."""
    players = report.players
    ranks = (
        each.rank or 1 + sum(other.points > each.points for other in players) for each in players
    )
    return sorted((rank, index) for index, rank in enumerate(ranks))


def _ranked(report: MatchReport) -> list[tuple[int, Standing]]:
    return [(rank, report.players[index]) for rank, index in _places(report)]


def elo_text(standing: Standing) -> str:
    if standing.elo is None:
        return "-"
    if standing.elo_high is None:
        return f"> {standing.elo_low:+.0f}"
    if standing.elo_low is None:
        return f"< {standing.elo_high:+.0f}"
    return f"{standing.elo:+.0f} [{standing.elo_low:+.0f}, {standing.elo_high:+.0f}]"


def sprt_text(sprt: SprtState) -> str:
    return f"LLR {sprt.llr:.2f} ({sprt.lower:.2f}, {sprt.upper:.2f})"


def running_score(report: MatchReport) -> str:
    has_two_players = len(report.players) == 2
    player = (
        report.players[0] if has_two_players else max(report.players, key=lambda each: each.points)
    )
    who = player.name if has_two_players else f"{player.name} leads"
    parts = [f"{who} +{player.wins} ={player.draws} -{player.losses}"]
    if player.bb_per_100 is not None:
        parts.append(f"{player.bb_per_100:+.1f} bb/100")
    if report.sprt:
        parts.append(sprt_text(report.sprt))
    return printable(", ".join(filter(None, [*parts, waiting_text(report)])))


def waiting_text(report: MatchReport) -> str:
    """Which users the match is waiting for, and whether they are away or have declined."""
    refusals = {
        player.name: f", who declined ({player.declines or 'no reason given'})"
        for player in report.players
        if player.declines is not None
    }
    names = ", ".join(name + refusals.get(name, "") for name in report.absent[:3])
    return names and f"waiting for {names}{'...' * (len(report.absent) > 3)}"


def standings_rows(report: MatchReport, *, for_owner: bool = False) -> list[list[str]]:
    """Only the match's owner, who chose the entrants' names, is shown them bare."""
    rows = [["#", "Player", "Points", "Wins", "Draws", "Losses", "Score", "Elo [95%]", "LOS"]]
    for rank, player in _ranked(report):
        counts = map(str, (player.wins, player.draws, player.losses))
        score, los = ("-" if x is None else f"{x:.1%}" for x in (player.score, player.los))
        points = f"{round(player.points, 2):g}"
        name = player.name if for_owner else player.full_name
        rows.append([str(rank), name, points, *counts, score, elo_text(player), los])
    return rows


def report_lines(report: MatchReport) -> list[str]:
    """The whole report, for the match's owner."""
    is_short = report.games < report.planned and not report.sprt
    count = f"{report.games} of {report.planned}" if is_short else report.games
    lines = [f"Match {report.match}: {report.game}, {count} games", ""]
    lines += aligned(standings_rows(report, for_owner=True), left={1})
    if len(load_game(report.game).facts.seats) > 2:
        lines.append("A win is first place. A game's points are the share of the others beaten.")
    lines += ["", *_crosstable(report), "", *_tie_break_lines(report), *_utility_lines(report)]
    endings = ", ".join(f"{count} {reason}" for reason, count in report.endings.items())
    lines.append(f"Endings: {endings or 'none'}")
    if fallbacks := [f"{each.name} {each.fallbacks}" for each in report.players if each.fallbacks]:
        lines.append(f"Random moves, where the AI could not search: {', '.join(fallbacks)}")
    if report.forfeit_count:
        lines.append(f"Forfeits: {report.forfeit_count}")
    broken = [
        (each, cause)
        for each in report.players
        for cause in each.forfeits
        if cause.reason == "broken"
    ]
    lines += [f"  {each.name} could not be run: {cause.detail}" for each, cause in broken]
    for forfeit in report.forfeits:
        cause = ": ".join(filter(None, [forfeit.reason, forfeit.detail]))
        lines.append(f"  {forfeit.table}  {forfeit.player}, {cause}")
    listed = len(report.forfeits) + report.endings.get("broken", 0)
    if unlisted := report.forfeit_count - listed:
        lines.append(f"  and {unlisted} more")
    if report.sprt:
        lines.append(f"SPRT: {sprt_text(report.sprt)}, {_VERDICTS[report.sprt.verdict]}")
    return [printable(line) for line in lines]


def report_json(report: MatchReport) -> dict[str, Any]:
    summary = {
        "match": report.match,
        "game": report.game,
        "games": report.games,
        "forfeits": report.forfeit_count,
        "endings": report.endings,
        "planned": report.planned,
        "finished": report.finished,
        "players": list(map(_player_json, report.players)),
    }
    if report.sprt:
        summary |= {"llr": report.sprt.llr, "verdict": report.sprt.verdict}
    return summary


def report_csv(report: MatchReport) -> str:
    output = io.StringIO()
    writer = csv.writer(output)
    has_rates = any(each.bb_per_100 is not None for each in report.players)
    rate_columns = ("bb_per_100", "bb_per_100_error") if has_rates else ()
    writer.writerow(["rank", "name", *_CSV_COLUMNS, "forfeits", "forfeit_causes", *rate_columns])
    for rank, player in _ranked(report):
        figures = [getattr(player, key) for key in _CSV_COLUMNS]
        count, causes = sum(each.games for each in player.forfeits), _causes_text(player)
        rates = [getattr(player, key) for key in rate_columns]
        writer.writerow([rank, as_spreadsheet_text(player.name), *figures, count, causes, *rates])
    return output.getvalue()


def _player_json(player: Standing) -> dict[str, Any]:
    fields = msgspec.structs.asdict(player)
    del fields["declines"]
    causes = [msgspec.structs.asdict(each) for each in player.forfeits]
    count = sum(each.games for each in player.forfeits)
    return fields | {"forfeits": count, "forfeit_causes": causes}


def _causes_text(player: Standing) -> str:
    """`crash x2: it ended | time x1`. It begins with the server's word, never a bot's."""
    causes = (
        ": ".join(filter(None, [f"{each.reason} x{each.games}", each.detail]))
        for each in player.forfeits
    )
    # Some spreadsheets split at a semicolon, and would take what follows for a formula.
    return printable(" | ".join(causes)).replace(";", ",")


def _tie_break_lines(report: MatchReport) -> list[str]:
    """The tie-breaks of players on the same points, where they decide a place."""
    lines = []
    for points, group in groupby(_ranked(report), key=lambda place: place[1].points):
        ranks, tied = zip(*group, strict=True)
        if len(set(ranks)) > 1:
            figures = ", ".join(
                f"{each.name} {'-' if each.head_to_head is None else f'{each.head_to_head:g}'}"
                f"/{each.sonneborn_berger:g}/{each.wins}"
                for each in tied
            )
            lines.append(f"  on {round(points, 2):g}: {figures}")
    return lines and ["Tie-breaks (head-to-head/Sonneborn-Berger/wins):", *lines]


def _utility_lines(report: MatchReport) -> list[str]:
    """Each player's mean utility, for games in which a win can be large or small."""
    if any(each.bb_per_100 is not None for each in report.players):
        return _win_rate_lines(report)
    game = load_game(report.game)
    if game.facts.simultaneous and not game.facts.zero_sum and report.games:
        return _payoff_lines(report)
    if game.facts.max_utility == 1 or not report.games:
        return []
    what, units = (
        ("Chips a hand", game.hands) if isinstance(game, RepeatedGame) else ("Points a game", 1)
    )
    figures = [
        f"{player.name} {player.utility / units:+.3f}"
        + (f" +/- {player.utility_error / units:.3f}" if player.utility_error else "")
        for _, player in _ranked(report)
        if player.utility is not None
    ]
    return [f"{what}: {', '.join(figures)}"]


def _win_rate_lines(report: MatchReport) -> list[str]:
    """Poker's ranking. A player can win most games by a little, and lose the rest by far more."""
    rated = [(each.bb_per_100, each) for each in report.players if each.bb_per_100 is not None]
    rows = [["#", "By chips", "bb/100", "[95%]"]]
    for rate, player in sorted(rated, key=lambda pair: -pair[0]):
        rank, error = 1 + sum(other > rate for other, _ in rated), player.bb_per_100_error
        interval = "-" if error is None else f"[{rate - error:+.1f}, {rate + error:+.1f}]"
        rows.append([str(rank), player.name, f"{rate:+.1f}", interval])
    return [*aligned(rows, left={1}), ""]


def _payoff_lines(report: MatchReport) -> list[str]:
    """Axelrod's ranking. In a dilemma, a player can earn the most and never win a game."""
    earned = [(each.utility, each) for each in report.players if each.utility is not None]
    rows = [["#", "By payoff", "Mean a game", "+/-"]]
    for utility, player in sorted(earned, key=lambda pair: -pair[0]):
        rank = 1 + sum(other > utility for other, _ in earned)
        error = "-" if player.utility_error is None else f"{player.utility_error:.2f}"
        rows.append([str(rank), player.name, f"{utility:.2f}", error])
    return [*aligned(rows, left={1}), ""]


def _crosstable(report: MatchReport) -> list[str]:
    """Rows and columns are numbered in order, as players who are level share a rank."""
    order = [index for _, index in _places(report)]
    rows = [["#", "Points against", *(f"#{number}" for number in range(1, len(order) + 1))]]
    for number, (_, player) in enumerate(_ranked(report), start=1):
        points = [player.against[other] for other in order]
        rows.append([str(number), player.name, *("." if x is None else f"{x:g}" for x in points)])
    return aligned(rows, left={1})
