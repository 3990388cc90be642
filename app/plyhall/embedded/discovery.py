"""Finds the server of a home, and starts the embedded one if there is none."""

import contextlib
import importlib
import os
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Iterator

from filelock import Timeout

from plyhall.runtime.data_dir import Home, ServerRecord, this_build
from plyhall_clients.errors import CannotConnect
from plyhall_clients.players.processes import own_process_group

_PATIENCE_SECONDS = 60
_POLL_SECONDS = 0.005
_LARGEST_LOG_BYTES = 2**20


@contextlib.contextmanager
def sole_starter(home: Home) -> Iterator[None]:
    try:
        lock = home.start_lock().acquire(_PATIENCE_SECONDS, _POLL_SECONDS)
    except Timeout:
        raise CannotConnect(f"another command is stuck starting a server in {home.path}") from None
    with lock:
        yield


def find_or_start(home: Home, *, replace_outdated: bool) -> ServerRecord:
    with sole_starter(home):
        record = running_server(home)
        if record and record.embedded and replace_outdated and record.build != this_build():
            dismiss(home, record)
            record = None
        return record or _wait_until_up(home, _spawn_embedded(home))


def start_in_background(home: Home) -> None:
    """Raises `OSError` if another command is starting one. `find_or_start` waits for either."""

    def hold_the_lock(lock: contextlib.ExitStack, process: subprocess.Popen[bytes]) -> None:
        with lock, contextlib.suppress(CannotConnect):
            _wait_until_up(home, process)

    with contextlib.ExitStack() as lock:
        lock.enter_context(home.start_lock().acquire(timeout=0))
        if not home.has_server():
            process = _spawn_embedded(home)
            threading.Thread(target=hold_the_lock, args=(lock.pop_all(), process)).start()


def running_server(home: Home) -> ServerRecord | None:
    """Waits out a server that is on its way up or down."""
    for _ in _polling(f"the server in {home.path} neither answers nor exits"):
        if not home.has_server():
            return None
        if record := home.read_record():
            return record
    raise AssertionError("polling ends by raising")


def dismiss(home: Home, record: ServerRecord) -> None:
    """By a signal, which a server of any version understands. Its clients find the next one."""
    with contextlib.suppress(ProcessLookupError):
        os.kill(record.pid, signal.SIGTERM)
    wait_until_gone(home, record)


def wait_until_gone(home: Home, record: ServerRecord) -> None:
    for _ in _polling(f"the server (process {record.pid}) does not stop"):
        if not home.has_server() or home.read_record() not in (record, None):
            return


def _spawn_embedded(home: Home) -> subprocess.Popen[bytes]:
    importlib.import_module("plyhall_games.core.position")  # Without it, say so here and at once.
    home.remove_record()
    log = home.server_log
    log.parent.mkdir(exist_ok=True)
    if log.exists() and log.stat().st_size > _LARGEST_LOG_BYTES:
        log.replace(log.with_suffix(".old"))
    with log.open("ab") as output:
        # In a session of its own, so that closing this terminal does not end others' games.
        process = subprocess.Popen(
            [sys.executable, "-P", "-m", "plyhall.embedded.main"],
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=output,
            env={**os.environ, "PLYHALL_HOME": str(home.path)},
            **own_process_group(),
        )
    threading.Thread(target=process.wait, daemon=True).start()
    return process


def _wait_until_up(home: Home, process: subprocess.Popen[bytes]) -> ServerRecord:
    log = home.server_log
    for _ in _polling(f"the embedded server does not start; see {log}"):
        if record := home.read_record():
            return record
        if process.returncode is not None:
            last_words = log.read_text(errors="replace").strip().rpartition("\n")[2]
            raise CannotConnect(f"the embedded server cannot start: {last_words}")
    raise AssertionError("polling ends by raising")


def _polling(complaint: str) -> Iterator[None]:
    deadline = time.monotonic() + _PATIENCE_SECONDS
    while time.monotonic() < deadline:
        yield
        time.sleep(_POLL_SECONDS)
    raise CannotConnect(complaint)
