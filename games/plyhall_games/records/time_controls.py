"""A record's clock as text. Seconds are plain decimals, since no format allows an exponent."""

from collections.abc import Mapping

from plyhall_games.records.record import LastTurn


def seconds_text(seconds: float) -> str:
    return f"{seconds:.6f}".rstrip("0").removesuffix(".")


def time_control_text(clock: Mapping[str, float] | None) -> str:
    """As PGN and PDN write it: `60+0.5`, `40/60`, `1/86400` for a day a move, or `-` for none."""
    clock = clock or {}
    if per_move := clock.get("per_move"):
        return f"1/{seconds_text(per_move)}"
    if not clock.get("base"):
        return "-"
    base, increment = main_time_text(clock), seconds_text(clock.get("increment", 0))
    if moves := clock.get("moves"):
        return f"{moves:.0f}/{base}+{increment}".removesuffix("+0")
    return base if overtime_text(clock) else f"{base}+{increment}"


def main_time_text(clock: Mapping[str, float]) -> str:
    """A game that begins in overtime has a nominal millisecond, which is written as 0."""
    base = clock.get("base", 0)
    return seconds_text(round(base, 2) if clock.get("period") else base)


def overtime_text(clock: Mapping[str, float] | None) -> str:
    """As Go servers write SGF's `OT`: `5x30 byo-yomi`, `25/300 Canadian`, or else `3 delay`."""
    clock = clock or {}
    period = seconds_text(clock.get("period", 0))
    if periods := clock.get("periods"):
        return f"{periods:.0f}x{period} byo-yomi"
    if moves := clock.get("period_moves"):
        return f"{moves:.0f}/{period} Canadian"
    return f"{seconds_text(clock['delay'])} delay" if clock.get("delay") else ""


def last_turn_text(turn: LastTurn | None, sides: tuple[str, str]) -> str:
    """A comment on a timed turn that ended without a move, which no format has a place for."""
    if turn is None or turn.clock is None:
        return ""
    spent = f"{sides[turn.seat]} spent {turn.seconds:.3f} s on the next turn"
    return f"{spent}, and had {turn.clock:.3f} s left."
