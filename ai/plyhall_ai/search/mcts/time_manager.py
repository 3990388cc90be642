"""How long a Monte Carlo tree search goes on, when a job has a soft limit."""

from plyhall_ai.core.context import SearchContext

_SOFT_LIMIT_EXTENSION = 1.5  # Times the soft limit, for a move that stays in doubt.
_CLEAR_VISIT_FRACTION = 0.75


def set_deadline(context: SearchContext) -> None:
    if (soft := context.job.limits.soft_seconds) is not None:
        context.control.end_within(_SOFT_LIMIT_EXTENSION * soft - context.control.elapsed())


def may_stop_early(context: SearchContext, visit_fraction: float) -> bool:
    """Whether a best move with this share of the visits is clear enough to save the time."""
    limits = context.job.limits
    # Equal limits mean time that cannot be saved, such as a byo-yomi period.
    if limits.soft_seconds is None or limits.soft_seconds == limits.seconds:
        return False
    is_half_spent = context.control.elapsed() >= limits.soft_seconds / 2
    return is_half_spent and visit_fraction >= _CLEAR_VISIT_FRACTION
