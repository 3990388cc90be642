"""Numbers a game's moves by round, for the move list and for the text that refers to it."""

from collections.abc import Sequence
from itertools import pairwise

from plyhall_protocol.client.replies import Moved


def move_number(moves: Sequence[Moved], index: int) -> int:
    """The round in which a move was made. A move of chance counts with the move before it."""
    seats = [
        move.seat
        for each, move in enumerate(moves[: index + 1])
        if move.seat >= 0 and not (each >= 2 and is_roll_before_play(moves, each - 2))
    ]
    return 1 + sum(later <= earlier for earlier, later in pairwise(seats))


def is_roll_before_play(moves: Sequence[Moved], index: int) -> bool:
    """Whether a seat chose to roll dice that it then plays, so that its turn goes on."""
    move = moves[index]
    following = [each.seat for each in moves[index + 1 : index + 3]] if move.move == "roll" else []
    return bool(following) and following[0] < 0 and following[1:] in ([], [move.seat])


def place_text(moves: Sequence[Moved], plies: int) -> str:
    """`After move 3: Bc4.`"""
    if not plies:
        return "The start of the game."
    last = moves[plies - 1]
    return f"After move {move_number(moves, plies - 1)}: {last.label or last.move}."
