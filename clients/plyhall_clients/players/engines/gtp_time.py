"""Tells a Go engine its time, in GTP's whole seconds."""

from collections.abc import Awaitable, Callable

from plyhall_clients.players.bot_api import Turn


class GtpTime:
    """GTP itself has only Canadian overtime. KGS's extension adds byo-yomi.

    An engine without it is told of one stone in each period. A delay is told in the same way.
    """

    def __init__(self) -> None:
        self._counts_periods = False

    async def announce(
        self, turn: Turn, movetime: float | None, ask: Callable[[str], Awaitable[str | None]]
    ) -> None:
        """Sends the time control. `ask` returns `None` for a command that the engine refuses."""
        self._counts_periods = False
        if movetime is None and (turn.period or turn.delay):
            settings = f"{round(turn.main_time or 0)} {_whole(turn.period or turn.delay)}"
            if turn.periods:
                answer = await ask(f"kgs-time_settings byoyomi {settings} {turn.periods}")
                self._counts_periods = answer is not None
            if not self._counts_periods:
                stones = turn._control.period_moves if turn._control else 0
                await ask(f"time_settings {settings} {stones or 1}")
        elif times := self.left(turn, movetime):
            seconds, stones = times
            main_time, period = (0, seconds) if stones else (seconds, 0)
            await ask(f"time_settings {main_time} {period} {stones}")

    def left(self, turn: Turn, movetime: float | None) -> tuple[int, int] | None:
        """The seconds, and then 0 in the main time, or else the stones or periods left."""
        if movetime:
            return _whole(movetime), 1
        if turn.main_time is None:
            return None
        if turn.main_time >= 1 or not (turn.period or turn.delay):
            return _whole(turn.main_time), 0 if turn.delay else turn.moves_to_go or 0
        seconds = turn.period if turn.main_time else turn._reading.seconds
        count = turn.periods if self._counts_periods else turn.period_moves
        return _whole(turn.delay or seconds), count or 1


def _whole(seconds: float) -> int:
    """Never 0, which engines take for no limit."""
    return max(1, int(seconds))
