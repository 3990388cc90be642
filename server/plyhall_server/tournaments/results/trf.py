"""Writes FIDE's Tournament Report File, which rating officers and pairing programs read."""

from collections.abc import Mapping
from datetime import UTC, datetime
from typing import Final

from plyhall_protocol.client.tournaments import MAX_ROUNDS
from plyhall_protocol.errors import ErrorCode, RequestError
from plyhall_server.common.cpu_quota import Computation
from plyhall_server.tournaments.core.state import Entry, Game, Tournament
from plyhall_server.tournaments.results.standings import listed_entries

_NOT_PAIRED: Final = "0000 - Z"
_BYES: Final = {0: "Z", 0.5: "H", 1: "F"}
_RESULTS: Final = {0: "0", 0.5: "=", 1: "1"}
_TYPES: Final = {
    "swiss": "Individual: Swiss-System",
    "round-robin": "Individual: Round-Robin",
    "knockout": "Individual: Knockout",
    "arena": "Individual: Arena",
}


def pairing_numbers(tournament: Tournament) -> dict[str, int]:
    return {entry.name: number for number, entry in enumerate(listed_entries(tournament), 1)}


def trf(tournament: Tournament, ranks: Mapping[str, int]) -> Computation[str]:
    """The file, with every round that is complete. The first seat counts as White."""
    if tournament.seat_count != 2:
        raise RequestError(ErrorCode.NOT_ALLOWED, "a TRF holds games of two seats; export a .csv")
    numbers = pairing_numbers(tournament)
    columns = yield from _columns(tournament)
    width = max((max(games) for games in columns.values() if games), default=0)
    lines = _header(tournament, len(numbers), width)
    for name, number in numbers.items():
        games = [columns[name].get(column) for column in range(1, width + 1)]
        entry = tournament.entries[name]
        lines.append(_player_line(tournament, entry, ranks.get(name, number), games, numbers))
        yield
    for players, first, last in tournament.prohibitions:
        last = (tournament.settings.rounds or width) if last is None else last
        if first <= last and players <= numbers.keys():
            one, other = sorted(map(numbers.__getitem__, players))
            lines.append(f"260 {first:3} {last:3} {one:4} {other:4}")
    return "".join(f"{line}\r\n" for line in lines)


def _columns(tournament: Tournament) -> Computation[dict[str, dict[int, Game]]]:
    """Each player's games by column. Without one game a round, each takes the first free one."""
    columns: dict[str, dict[int, Game]] = {name: {} for name in tournament.entries}
    has_rounds = tournament.settings.format in ("swiss", "round-robin")
    for game in tournament.games.values():
        is_incomplete = has_rounds and tournament.unfinished and game.round == tournament.round
        if game.result and not is_incomplete:
            taken = (next(reversed(columns[name]), 0) for name in game.players)
            column = game.round if has_rounds else max(taken) + 1
            if column > MAX_ROUNDS:
                raise RequestError(
                    ErrorCode.LIMIT, f"a TRF holds {MAX_ROUNDS} rounds at most; export a .csv"
                )
            for name in game.players:
                columns[name][column] = game
        yield
    return columns


def _header(tournament: Tournament, players: int, width: int) -> list[str]:
    settings = tournament.settings
    rounds = max(settings.rounds or 0, width, 1)
    lines = [f"012 {tournament.name}", f"042 {_date(tournament.started or tournament.created.at)}"]
    if tournament.ended:
        lines.append(f"052 {_date(tournament.ended)}")
    lines += [f"062 {players}", f"092 {_TYPES[settings.format]}", f"102 {tournament.created.by}"]
    lines += [f"142 {rounds}", f"XXR {rounds}"]  # Programs from before 2026 read the second.
    if settings.format == "swiss":
        # The rules leave the top seed's first colour to lot, for which the id serves.
        lines += [f"152 {'WB'[ord(tournament.id[0]) % 2]}", "192 FIDE_DUTCH"]
    return lines


def _date(unix_time: float) -> str:
    return f"{datetime.fromtimestamp(unix_time, UTC):%Y/%m/%d}"


def _player_line(
    tournament: Tournament,
    entry: Entry,
    rank: int,
    games: list[Game | None],
    numbers: Mapping[str, int],
) -> str:
    name, cells, points = entry.name, [], 0.0
    for game in games:
        if game is None or game.result is None:
            cells.append(_NOT_PAIRED)
            continue
        seat = game.players.index(name)
        score, absent = game.result.scores[seat], game.result.absent
        points += score
        if game.pairing.bye:
            is_allocated = game.pairing.bye == "allocated" and tournament.settings.format == "swiss"
            cells.append(f"0000 - {'U' if is_allocated else _BYES[score]}")
        else:
            result = "+-"[seat in absent] if absent else _RESULTS[score]
            cells.append(f"{numbers[game.players[1 - seat]]:4} {'wb'[seat]} {result}")
    rating = min(max(entry.rating, 0), 9999)
    start = f"001 {numbers[name]:4}      {name:33} {rating:4}{'':28}{points:4.1f} {rank:4}"
    return "  ".join([start, *cells])
