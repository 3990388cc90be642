"""How a program stands up for the stones that it takes for dead, and when it gives way."""

from collections.abc import Collection, Sequence
from itertools import takewhile

from plyhall_games.builtin.go.game import Go

_ACCEPTS_TO_GIVE_WAY = 3  # By then, each side has answered the marks of the other.


def answer_to_marks(
    game: Go, state: bytes, moves: Sequence[str], dead: Collection[str], *, may_mark: bool = True
) -> list[str]:
    """The mover's line in a count: any marks and then `accept`, or else `resume`.

    It insists once on marks that are better for it. After that it gives way, unless that would
    cost it the game. `moves` led to `state`.
    """
    sign = -1 if game.player(state) else 1
    present, believed = sign * game.score(state).lead, sign * game.score(state, dead).lead
    answers = list(takewhile(lambda move: move != "pass", reversed(moves)))
    has_begun = bool(answers) and game.is_mark(answers[0])
    may_insist = believed > present and answers.count("accept") < _ACCEPTS_TO_GIVE_WAY
    if may_mark and (has_begun or may_insist) and (marks := game.marks_towards(state, dead)):
        return [*marks, "accept"]
    return ["resume" if present <= 0 <= believed and present < believed else "accept"]


def must_capture(game: Go, state: bytes, moves: Sequence[str]) -> bool:
    """Whether to capture dead stones before passing: marking has failed, and it costs nothing."""
    setup = game.position(state).setup()
    was_resumed = setup.is_played_out if game.is_japanese else "resume" in moves
    return was_resumed or setup.phase.is_disputed
