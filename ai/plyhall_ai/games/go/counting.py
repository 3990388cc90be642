"""What the AI does after two passes: it marks the dead stones, and accepts or resumes."""

from plyhall_ai.games.go.dead_stones import dead_stones
from plyhall_games.builtin.go.disputes import answer_to_marks
from plyhall_games.builtin.go.game import Go
from plyhall_protocol.jobs.job import Job


def answer_count(game: Go, state: bytes, job: Job, *, wants_to_play_on: bool = False) -> list[str]:
    """The AI's line: all its marks and then `accept`, or `resume`.

    If nobody has marked yet, it marks what it believes, whoever gains, since this line is also
    the proposal that people get. `wants_to_play_on` says that a count which it loses, though it
    is marked rightly, is premature.
    """
    dead = dead_stones(game, state)
    may_mark = not job.candidates or any(map(game.is_mark, job.candidates))
    if may_mark and game.awaits_proposal(state) and (marks := game.marks_towards(state, dead)):
        return [*marks, "accept"]
    line = answer_to_marks(game, state, job.moves, dead, may_mark=may_mark)
    lead = game.score(state).lead * (-1 if game.player(state) else 1)
    return ["resume"] if line == ["accept"] and lead <= 0 and wants_to_play_on else line
