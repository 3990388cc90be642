"""A table's record in the shape of a record file, which servers and clients both write."""

from datetime import UTC, datetime

import msgspec

from plyhall_protocol import time_controls
from plyhall_protocol.types import Clock, GameRecord, LastTurn, RecordedMove, SeatInfo


def record_fields(game: GameRecord) -> dict[str, object]:
    """The fields of a `Record`, a type that this package cannot import."""
    info, result = game.info, game.result
    clocks = [info.clock_of(seat) for seat in range(len(info.seats))]
    has_time_odds = len(set(clocks)) > 1
    fields = {
        "game": info.game,
        "players": [_player(seat) for seat in info.seats],
        "moves": [_ply(move, clocks[move.seat]) for move in game.moves],
        "start": info.start,
        "table": info.table,
        "event": info.match or info.tournament,
        "round": str(game.round) if game.round else None,
        "time": datetime.fromtimestamp(info.created, UTC).isoformat(timespec="seconds"),
        "clock": None if has_time_odds else msgspec.to_builtins(clocks[0]),
        "clocks": msgspec.to_builtins(clocks) if has_time_odds else None,
    }
    if result:
        fields |= {
            "scores": result.scores or None,
            "utilities": result.utilities or None,
            "reason": result.reason,
            "last_turn": msgspec.to_builtins(
                result.last_turn and _as_shown(result.last_turn, game)
            ),
            "departures": msgspec.to_builtins(result.departures),
        }
    return fields


def _player(seat: SeatInfo) -> str:
    if seat.full_name is None:
        return "?"
    return seat.full_name if seat.taken else f"{seat.full_name} (absent)"


def _as_shown(turn: LastTurn, game: GameRecord) -> LastTurn:
    control = game.info.clock_of(turn.seat)
    if control is None or turn.clock is None:
        return turn
    shown = time_controls.reading(control, turn.clock, elapsed=turn.seconds)
    return LastTurn(turn.seat, turn.seconds, round(shown.seconds, 4))


def _clock_fields(move: RecordedMove, control: Clock | None) -> dict[str, object]:
    """A file has the time on the clock's face, without the overtime or the delay to come."""
    if move.clock is None or not (control and (control.period or control.delay)):
        return {"clock": move.clock}
    shown = time_controls.reading(control, move.clock, move.period_moves)
    overtime = shown.periods or shown.period_moves if shown.is_overtime else None
    return {"clock": round(shown.seconds, 4), "overtime": overtime}


def _ply(move: RecordedMove, control: Clock | None) -> dict[str, object]:
    return {
        "move": move.move,
        "seconds": None if move.book else move.seconds,
        **_clock_fields(move, control),
        "book": move.book,
        "line": move.line,
        "fallback": move.fallback,
        **(msgspec.structs.asdict(move.evaluation) if move.evaluation else {}),
    }
