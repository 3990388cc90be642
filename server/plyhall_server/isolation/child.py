"""The main loop of a rules process: runs one function at a time, within limits.

The limits need no help from Python code, so they also stop a loop inside an extension. Whatever
ends the process writes a traceback to the parent, in place of the reply.
"""

import contextlib
import faulthandler
import os
import pickle
import signal
import sys
from collections.abc import Iterator
from typing import IO, NamedTuple

from plyhall_games.core import errors
from plyhall_games.plugins.error_boundary import explain

_MAX_REPLY_BYTES = 4_000_000


class Failure(NamedTuple):
    """An exception as plain data, since the parent must not import a user's class."""

    kind: str
    message: str

    @classmethod
    def of(cls, error: BaseException) -> "Failure":
        if not isinstance(error, errors.GameError):
            error = errors.FaultyGame(explain(error, None))
        known = next(each for each in type(error).__mro__ if each.__module__ == errors.__name__)
        return cls(known.__name__, str(error))

    def error(self) -> errors.GameError:
        kind: type[errors.GameError] = getattr(errors, self.kind)
        prefix = f"{errors.FAULT_IN_THE_GAME}: " if kind is errors.FaultyGame else ""
        return kind(self.message.removeprefix(prefix))


def main(megabytes: int) -> None:
    # A game may print or read, so the pipes move away from the standard streams.
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    with contextlib.suppress(EOFError, BrokenPipeError):
        _set_limits(replies, megabytes)
        while True:
            cpu_seconds, wall_seconds, function, arguments = pickle.load(requests)
            with _time_limit(replies, cpu_seconds, wall_seconds):
                try:
                    reply = pickle.dumps(function(*arguments))
                    if len(reply) > _MAX_REPLY_BYTES:
                        raise errors.FaultyGame("a position's moves and boards take over 4 MB")
                except Exception as error:
                    reply = pickle.dumps(Failure.of(error))
            replies.write(reply)
            replies.flush()


def _set_limits(trace: IO[bytes], megabytes: int) -> None:
    faulthandler.enable(trace, all_threads=False)
    if sys.platform != "win32":
        import resource

        os.nice(5)
        faulthandler.register(signal.SIGPROF, trace, all_threads=False, chain=True)
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        with contextlib.suppress(ValueError, OSError):  # A lower limit may be in force already.
            resource.setrlimit(resource.RLIMIT_DATA, (megabytes << 20, megabytes << 20))


@contextlib.contextmanager
def _time_limit(trace: IO[bytes], cpu_seconds: float, wall_seconds: float) -> Iterator[None]:
    faulthandler.dump_traceback_later(wall_seconds, file=trace, exit=True)
    if sys.platform != "win32":
        signal.setitimer(signal.ITIMER_PROF, cpu_seconds)
    yield
    if sys.platform != "win32":
        signal.setitimer(signal.ITIMER_PROF, 0)
    faulthandler.cancel_dump_traceback_later()
