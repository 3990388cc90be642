"""Interrupts a call into a user's game that never returns, so that its error says where it was.

It samples the stack, and so costs a call nothing. It needs a Unix signal and the main thread, and
cannot interrupt a loop inside an extension.
"""

import contextlib
import signal
import sys
import threading
import traceback
from collections.abc import Callable, Iterator
from types import FrameType

from plyhall_games.plugins import error_boundary

_SAMPLES = 10


@contextlib.contextmanager
def watchdog(seconds: float = 5) -> Iterator[None]:
    """Within the block, a call that uses this much CPU time raises `FaultyGame`."""
    watched: FrameType | None = None
    samples = 0

    def sample(_: int, frame: FrameType | None) -> None:
        nonlocal watched, samples
        stack = (each for each, _ in traceback.walk_stack(frame))
        calls = [each for each in stack if each.f_globals is vars(error_boundary)]
        call = calls[-1] if calls else None
        watched, samples = call, samples + 1 if call and call is watched else 0
        if samples >= _SAMPLES:
            raise TimeoutError(f"no answer within {seconds:g} s")

    with _every(seconds / _SAMPLES, sample):
        yield


@contextlib.contextmanager
def time_limit(seconds: float) -> Iterator[None]:
    """Raises `TimeoutError` in the block when it has used this much CPU time."""

    def interrupt(_: int, frame: FrameType | None) -> None:
        raise TimeoutError(f"not finished within {seconds:g} s")

    # A server's rules process has this timer running, with the limit that its operator chose.
    is_limited = sys.platform != "win32" and signal.getitimer(signal.ITIMER_PROF)[0] > 0
    with contextlib.nullcontext() if is_limited else _every(seconds, interrupt):
        yield


@contextlib.contextmanager
def _every(cpu_seconds: float, handler: Callable[[int, FrameType | None], None]) -> Iterator[None]:
    if sys.platform == "win32" or threading.current_thread() is not threading.main_thread():
        yield
        return
    previous = signal.signal(signal.SIGVTALRM, handler)
    signal.setitimer(signal.ITIMER_VIRTUAL, cpu_seconds, cpu_seconds)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, previous)
