"""Setup stones and moves out of turn, which SGF and GTP allow and the rules do not."""

import contextlib
from collections.abc import Mapping

from plyhall_games.builtin.go.game import Go
from plyhall_games.builtin.go.notation import Phase, Setup, point_names
from plyhall_games.core.errors import IllegalMove


def is_turn_to_play(game: Go, state: bytes, seat: int) -> bool:
    position = game.position(state)
    phase = position.phase()
    return position.seat_to_move() == seat and not (phase.is_review or phase.is_over)


def with_setup_stones(
    game: Go,
    state: bytes,
    letters: Mapping[str, str],
    seat: int | None = None,
    phase: Phase = Phase.PLAY,
) -> bytes:
    """A new start with no history, and `X`, `O` or `.` on some points. Raises `InvalidPosition`."""
    setup = game.position(state).setup()
    stones = "".join(map(letters.get, point_names(game.size), setup.stones))
    seat = setup.seat if seat is None else seat
    return game.state_from(Setup(game.size, stones, seat, phase=phase, prisoners=setup.prisoners))


def state_allowing(game: Go, state: bytes, seat: int, move: str) -> bytes:
    """`state` if the rules let this seat make this move, or else a new start that does.

    Other rules allow a longer cycle than ours do, so a repetition is no bar here.
    Raises `InvalidMove` for a point that is taken, or for suicide.
    """
    if is_turn_to_play(game, state, seat):
        with contextlib.suppress(IllegalMove):
            game.parse_move(state, move)
            return state
    start = with_setup_stones(game, state, {}, seat)
    game.parse_move(start, move)
    return start
