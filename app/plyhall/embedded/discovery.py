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
from typing import Any

from filelock import Timeout

from plyhall.runtime.data_dir import Home, ServerRecord, this_build
from plyhall_clients.errors import CannotConnect

_TIMEOUT_SECONDS = 60
_POLL_SECONDS = 0.005
_MAX_LOG_BYTES = 2**20


@contextlib.contextmanager
def holding_start_lock(home: Home) -> Iterator[None]:
    """Holds the lock that lets one command at a time start or replace a home's server."""
    try:
        lock = home.start_lock().acquire(_TIMEOUT_SECONDS, _POLL_SECONDS)
    except Timeout:
        raise CannotConnect(f"another command is stuck starting a server in {home.path}") from None
    with lock:
        yield


def find_or_start(home: Home, *, replace_outdated: bool) -> ServerRecord:
    with holding_start_lock(home):
        record = running_server(home)
        if record and record.embedded and replace_outdated and record.build != this_build():
            stop_server(home, record)
            record = None
        return record or _wait_until_up(home, _spawn_embedded(home))


def start_in_background(home: Home) -> None:
    """Starts the embedded server without waiting. Raises `OSError` if another command is."""

    def hold_the_lock(lock: contextlib.ExitStack, process: subprocess.Popen[bytes]) -> None:
        with lock, contextlib.suppress(CannotConnect):
            _wait_until_up(home, process)

    with contextlib.ExitStack() as lock:
        lock.enter_context(home.start_lock().acquire(timeout=0))
        if not home.has_server():
            process = _spawn_embedded(home)
            threading.Thread(target=hold_the_lock, args=(lock.pop_all(), process)).start()


def running_server(home: Home) -> ServerRecord | None:
    """The record of the home's server, if any. Waits for one that is starting or stopping."""
    for _ in _polling(f"the server in {home.path} neither answers nor exits"):
        if not home.has_server():
            return None
        if record := home.read_record():
            return record
    raise AssertionError("polling ends by raising")


def stop_server(home: Home, record: ServerRecord) -> None:
    """Stops a server by SIGTERM, which any version understands. Its clients find the next one."""
    with contextlib.suppress(ProcessLookupError):
        os.kill(record.pid, signal.SIGTERM)
    wait_until_gone(home, record)


def wait_until_gone(home: Home, record: ServerRecord) -> None:
    for _ in _polling(f"the server (process {record.pid}) does not stop"):
        if not home.has_server() or home.read_record() not in (record, None):
            return


def _spawn_embedded(home: Home) -> subprocess.Popen[bytes]:
    importlib.import_module("plyhall_games.core.position")  # Fails early if it is not compiled.
    home.remove_record()
    log = home.server_log
    log.parent.mkdir(exist_ok=True)
    if log.exists() and log.stat().st_size > _MAX_LOG_BYTES:
        log.replace(log.with_suffix(".old"))
    with log.open("ab") as output:
        process = _start_detached(
            [sys.executable, "-P", "-m", "plyhall.embedded.main"],
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=output,
            env={**os.environ, "PLYHALL_HOME": str(home.path)},
        )
    threading.Thread(target=process.wait, daemon=True).start()
    return process


def _start_detached(command: list[str], **options: Any) -> subprocess.Popen[bytes]:
    """Starts a process apart from this terminal, so that closing it does not end others' games."""
    if sys.platform == "win32":
        # Windows ends every process of a console that closes. A hidden console is better than
        # none, with which each worker would open a window.
        flags = subprocess.CREATE_NEW_PROCESS_GROUP | subprocess.CREATE_NO_WINDOW
        try:
            return subprocess.Popen(
                command, creationflags=flags | subprocess.CREATE_BREAKAWAY_FROM_JOB, **options
            )
        except PermissionError:  # The terminal's job object lets no process leave.
            return subprocess.Popen(command, creationflags=flags, **options)
    return subprocess.Popen(command, start_new_session=True, **options)


def _wait_until_up(home: Home, process: subprocess.Popen[bytes]) -> ServerRecord:
    log = home.server_log
    for _ in _polling(f"the embedded server does not start; see {log}"):
        if record := home.read_record():
            return record
        if process.returncode is not None:
            last_line = log.read_text(errors="replace").strip().rpartition("\n")[2]
            raise CannotConnect(f"the embedded server cannot start: {last_line}")
    raise AssertionError("polling ends by raising")


def _polling(timeout_message: str) -> Iterator[None]:
    deadline = time.monotonic() + _TIMEOUT_SECONDS
    while time.monotonic() < deadline:
        yield
        time.sleep(_POLL_SECONDS)
    raise CannotConnect(timeout_message)
