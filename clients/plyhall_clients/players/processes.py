"""Starts and ends other programs, on any system."""

import contextlib
import os
import signal
import subprocess
import sys
from typing import Any


def own_process_group() -> dict[str, Any]:
    """Ctrl-C must not reach a player, or stopping a match would look like its crash."""
    if sys.platform == "win32":
        return {"creationflags": subprocess.CREATE_NEW_PROCESS_GROUP}
    return {"start_new_session": True}


def tied_to_this_process() -> dict[str, Any]:
    """An engine that has hung never reads its closed input, so on Linux the kernel ends it."""
    if sys.platform != "linux":
        return {}
    import ctypes  # Every client imports this module, and few start an engine.

    prctl, set_parent_death_signal = ctypes.CDLL(None).prctl, 1
    return {"preexec_fn": lambda: prctl(set_parent_death_signal, signal.SIGKILL)}


def kill_process_group(pid: int) -> None:
    """A wrapper script's children go with it."""
    with contextlib.suppress(OSError):
        if sys.platform == "win32":
            os.kill(pid, signal.SIGTERM)
        else:
            os.killpg(pid, signal.SIGKILL)
