"""The score scale that the searches share, for Python callers. `scores.pxd` defines it."""

import cython  # noqa: F401  # Has the module compiled, so that it sees its .pxd.

WIN_SCORE = WIN
PROVEN_SCORE = PROVEN


def plies_to_end(score: int, solved: bool) -> int | None:
    """The plies to a forced win, negated for a loss; 0 for a proven draw; otherwise None."""
    if abs(score) > PROVEN:
        return WIN - score if score > 0 else -WIN - score
    return 0 if solved and score == 0 else None


def score_of_share(share: float) -> int:
    """Converts a utility, given as a fraction of the greatest possible, to a score."""
    return round(max(-1, min(1, share)) * MAX_EVAL)
