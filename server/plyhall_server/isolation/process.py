"""The parent's end of a rules process."""

import contextlib
import io
import os
import pickle
import re
import signal
import subprocess
import sys
import sysconfig
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import TypeVar

import plyhall_games
from plyhall_games.core.errors import FaultyGame
from plyhall_server.common.limits import ServerLimits
from plyhall_server.isolation import child

_Result = TypeVar("_Result")

_MAIN = f"import sys, {child.__name__} as child; child.main(int(sys.argv[1]))"
_FRAME = re.compile(r'File "(.+)", line (\d+) in (.+)')
_OUR_FOLDERS = (*plyhall_games.__path__, str(Path(__file__).parent))
_MIN_LOAD_SECONDS = 10.0
_WALL_SECONDS_PER_CPU_SECOND = 6
"""A call that sleeps uses no CPU, so it has a second, looser limit."""


class RulesProcess:
    """A child process that starts when it is called, and again after it has died."""

    def __init__(self, limits: ServerLimits) -> None:
        self.thread = ThreadPoolExecutor(1, "plyhall-rules")
        """Where the server runs code that calls this process, since a call blocks."""
        self._setup: tuple[Callable[..., object], tuple[object, ...]] | None = None
        self._limits = limits
        self._lock = threading.Lock()
        self._child: subprocess.Popen[bytes] | None = None
        self._is_closed = False

    @property
    def is_running(self) -> bool:
        return self._child is not None

    def load(self, function: Callable[..., _Result], *arguments: object) -> _Result:
        """Like `call`, with time for imports. It is repeated whenever the process restarts."""
        with self._lock:
            result = self._exchange(self._load_seconds, function, arguments)
            self._setup = function, arguments
            return result

    def load_when_called(self, function: Callable[..., object], *arguments: object) -> None:
        """Like `load`, but the process does not start until it is first called."""
        self._setup = function, arguments

    def call(self, function: Callable[..., _Result], *arguments: object) -> _Result:
        """Runs a module-level function there. Raises `GameError`: `FaultyGame` if it dies."""
        with self._lock:
            if self._child is None and self._setup:
                self._exchange(self._load_seconds, *self._setup)
            return self._exchange(self._limits.rules_seconds, function, arguments)

    def close(self) -> None:
        self._is_closed = True
        if running := self._child:
            running.kill()
        self.thread.shutdown(wait=False, cancel_futures=True)
        with self._lock:
            self._stop()

    @property
    def _load_seconds(self) -> float:
        return max(self._limits.rules_seconds, _MIN_LOAD_SECONDS)

    def _exchange(
        self, seconds: float, function: Callable[..., _Result], arguments: tuple[object, ...]
    ) -> _Result:
        if self._is_closed:
            raise FaultyGame("its process was stopped")
        running = self._child = self._child or self._start()
        assert running.stdin and isinstance(running.stdout, io.BufferedReader)
        wall_seconds = _WALL_SECONDS_PER_CPU_SECOND * seconds
        try:
            running.stdin.write(pickle.dumps((seconds, wall_seconds, function, arguments)))
            running.stdin.flush()
            if not running.stdout.peek(1).startswith(pickle.PROTO):
                raise EOFError  # What follows, if anything, is the traceback of its death.
            reply: _Result = pickle.load(running.stdout)
        except (OSError, EOFError, pickle.UnpicklingError):
            with contextlib.suppress(OSError):
                running.stdin.close()  # If it is still alive, this ends it.
            trace = running.stdout.read().decode(errors="replace")
            with contextlib.suppress(subprocess.TimeoutExpired):
                running.wait(1)
            self._stop()
            raise FaultyGame(_cause_of_death(trace, running.returncode, seconds)) from None
        if isinstance(reply, child.Failure):
            if MemoryError.__name__ in reply.message:
                self._stop()  # The game may still hold the memory, which other tables need.
            raise reply.error()
        return reply

    def _start(self) -> subprocess.Popen[bytes]:
        megabytes = str(self._limits.rules_megabytes)
        return subprocess.Popen(
            [sys.executable, "-P", "-c", _MAIN, megabytes],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env={**os.environ, "OPENBLAS_NUM_THREADS": "1"},  # Each thread reserves memory.
            start_new_session=True,  # Ctrl-C is for the server, which then stops this process.
        )

    def _stop(self) -> None:
        if running := self._child:
            self._child = None
            with contextlib.suppress(OSError), running:
                running.kill()


def _cause_of_death(trace: str, status: int, seconds: float) -> str:
    """Such as `nim.py:12: in actions: no answer within 5 s`."""
    if trace.startswith("Timeout"):
        cause = f"no answer within {_WALL_SECONDS_PER_CPU_SECOND * seconds:g} s"
    elif sys.platform != "win32" and status == -signal.SIGPROF:
        cause = f"no answer within {seconds:g} s"
    elif crash := re.match(r"(?:Fatal Python error|Windows fatal exception): (.+)", trace):
        cause = f"Python crashed ({crash[1]})"
    else:
        cause = f"its process ended with status {status}"
    for file, line, function in _FRAME.findall(trace):
        if _is_users_code(file):
            where = "" if function.startswith("<") else f"in {function}: "
            return f"{Path(file).name}:{line}: {where}{cause}"
    return cause


def _is_users_code(file: str) -> bool:
    is_standard = file.startswith(sysconfig.get_path("stdlib")) and "-packages" not in file
    return not (is_standard or file.startswith(("<", *_OUR_FOLDERS)))
