"""Starts and ends other programs, on any system."""

import contextlib
import os
import signal
import subprocess
import sys
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    import psutil

STACK_SIGNAL = getattr(signal, "SIGURG", 0)
"""Asks a Python bot for its stack. Any other process ignores it, a sandbox's included."""


def own_process_group() -> dict[str, Any]:
    """`Popen` arguments that shield a child from Ctrl-C, which would look like its crash."""
    if sys.platform == "win32":
        return {"creationflags": subprocess.CREATE_NEW_PROCESS_GROUP}
    return {"start_new_session": True}


def tied_to_this_process() -> dict[str, Any]:
    """`Popen` arguments that make Linux kill a child when this process dies.

    An engine that has hung would never notice that its input has closed.
    """
    if sys.platform != "linux":
        return {}
    import ctypes  # Every client imports this module, and few start an engine.

    prctl, set_parent_death_signal = ctypes.CDLL(None).prctl, 1
    return {"preexec_fn": lambda: prctl(set_parent_death_signal, signal.SIGKILL)}


def kill_process_group(pid: int) -> None:
    """Kills a process and its children, such as the engine behind a wrapper script."""
    with contextlib.suppress(OSError):
        if sys.platform == "win32":
            os.kill(pid, signal.SIGTERM)
        else:
            os.killpg(pid, signal.SIGKILL)


def ask_for_stack(pid: int) -> None:
    if sys.platform != "win32":
        with contextlib.suppress(OSError):
            os.killpg(pid, STACK_SIGNAL)


def process_tree(pid: int) -> list["psutil.Process"]:
    """A process and all its descendants. Raises `psutil.Error` if it has ended."""
    import psutil  # Few clients need it.

    root = psutil.Process(pid)
    return [root, *root.children(recursive=True)]
