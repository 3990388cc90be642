"""What every kind of program looks like to the code that seats it."""

import contextlib
import ctypes
import os
import signal
import subprocess
import sys
from abc import ABC, abstractmethod
from typing import Any, Literal, NamedTuple

from plyhall_clients.bots.bot import Turn
from plyhall_protocol.parts import Evaluation

SHARE_OF_A_MOVES_TIME = 0.8
"""What a program uses where no margin is known of, since its move has a journey to make."""
START_SECONDS = 60
"""How long a program may take to get ready."""
SECONDS_TO_QUIT = 0.5
DIALOGUE_LINES_KEPT = 60


class Decision(NamedTuple):
    move: str
    evaluation: Evaluation | None = None
    resigns: bool = False


class MoverFailed(Exception):
    """Forfeits the game in hand. The message is one line; `report` may be a whole traceback."""

    def __init__(
        self, reason: Literal["crash", "illegal move", "no answer"], detail: str, report: str = ""
    ) -> None:
        super().__init__(detail)
        self.reason = reason
        self.report = report


class Mover(ABC):
    """Plays one game at a time. After a failure or a cancelled `choose`, it is closed."""

    @abstractmethod
    async def begin_game(self) -> None:
        """Gets ready, off the clock, starting the program if need be. Raises `MoverFailed`."""

    @abstractmethod
    async def choose(self, turn: Turn) -> Decision:
        """Raises `MoverFailed`."""

    @abstractmethod
    async def close(self) -> None:
        """Ends the program, whatever it is doing. `begin_game` can start it again."""

    def last_dialogue(self) -> list[str]:
        return []


def own_process_group() -> dict[str, Any]:
    """Ctrl-C must not reach a player, or stopping a match would look like its crash."""
    if sys.platform == "win32":
        return {"creationflags": subprocess.CREATE_NEW_PROCESS_GROUP}
    return {"start_new_session": True}


def tied_to_this_process() -> dict[str, Any]:
    """An engine that has hung never reads its closed input, so on Linux the kernel ends it."""
    if sys.platform != "linux":
        return {}
    prctl, set_parent_death_signal = ctypes.CDLL(None).prctl, 1
    return {"preexec_fn": lambda: prctl(set_parent_death_signal, signal.SIGKILL)}


def kill_process_group(pid: int) -> None:
    """A wrapper script's children go with it."""
    with contextlib.suppress(OSError):
        if sys.platform == "win32":
            os.kill(pid, signal.SIGTERM)
        else:
            os.killpg(pid, signal.SIGKILL)
