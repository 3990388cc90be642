"""The interface of every program that can play a seat."""

import signal
from abc import ABC, abstractmethod
from typing import Literal, NamedTuple

from plyhall_clients.players.bot_api import GameEnd, GameStart, Turn
from plyhall_protocol.types import Evaluation

DEFAULT_TIME_SHARE = 0.8
"""The part of a fixed time per move that a player uses. The rest allows for network lag."""
START_SECONDS = 60
"""How long a program may take to get ready."""
HOOK_SECONDS = 10
"""How long a program may take over a game's start or end, or over an offer."""


class PlayResult(NamedTuple):
    """A player's move, with its evaluation if it gave one."""

    move: str
    evaluation: Evaluation | None = None
    resigns: bool = False
    line: tuple[str, ...] = ()
    fallback: bool = False


class PlayerError(Exception):
    """A player's failure, which forfeits the current game.

    The message is one line; `report` may be a whole traceback.
    """

    def __init__(
        self, reason: Literal["crash", "illegal move", "no answer"], detail: str, report: str = ""
    ) -> None:
        super().__init__(detail)
        self.reason = reason
        self.report = report


class ProcessExited(PlayerError):
    """The player's process ended while a reply was due."""

    def __init__(self, status: int | None, cause: str = "") -> None:
        ending = f"status {status}"
        if status and status < 0:
            ending = f"signal {-status}, {signal.strsignal(-status)}"
        super().__init__("crash", cause or f"its process ended with {ending}")


class Player(ABC):
    """A program that plays one game at a time. It is closed after a failed or cancelled move."""

    hooks: frozenset[str] = frozenset()
    """Which of `Bot`'s `on_` methods it has a use for. `begin_game` may set it."""

    @abstractmethod
    async def begin_game(self) -> None:
        """Gets ready, off the clock, starting the program if need be. Raises `PlayerError`."""

    @abstractmethod
    async def choose(self, turn: Turn) -> PlayResult:
        """Chooses a move. Raises `PlayerError`."""

    @abstractmethod
    async def close(self) -> None:
        """Ends the program, whatever it is doing. `begin_game` can start it again."""

    async def on_game_start(self, start: GameStart) -> None:
        """Raises `PlayerError`, as the other hooks do."""
        return

    async def on_game_end(self, end: GameEnd) -> None:
        """May be called after a cancelled move."""
        return

    async def on_offer(self, offer: str, turn: Turn) -> bool | None:
        return None

    def log_lines(self) -> list[str]:
        """The last lines exchanged with the program, for a forfeit report."""
        return []
