"""Runs the event loop, and hides how platforms differ in signals and file limits."""

import asyncio
import contextlib
import signal
import sys
from collections.abc import Callable, Coroutine
from typing import Any, TypeVar

_Result = TypeVar("_Result")


def run(main: Coroutine[Any, Any, _Result]) -> _Result:
    """Runs a coroutine, on uvloop if it is installed."""
    factory = None
    with contextlib.suppress(ImportError):
        import uvloop

        factory = uvloop.new_event_loop
    with asyncio.Runner(loop_factory=factory) as runner:
        return runner.run(main)


def on_termination(
    callback: Callable[[], object], on_ctrl_c: Callable[[], object] | None = None
) -> None:
    """Calls back, on the running loop, for SIGTERM, and for Ctrl-C unless that has its own."""
    loop = asyncio.get_running_loop()
    for number, handler in ((signal.SIGINT, on_ctrl_c or callback), (signal.SIGTERM, callback)):
        if sys.platform == "win32":
            signal.signal(number, lambda *_, call=handler: loop.call_soon_threadsafe(call))
        else:
            loop.add_signal_handler(number, handler)


def allow_many_files() -> None:
    """Raises the limit on open files, as the usual 1,024 would cap a server's connections."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        for wanted in (hard, 10_240):  # macOS refuses its own unlimited hard limit.
            with contextlib.suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (max(wanted, soft), hard))
                return
