"""What every kind of program looks like to the code that seats it."""

from abc import ABC, abstractmethod
from typing import Literal, NamedTuple

from plyhall_clients.players.bot_api import Turn
from plyhall_protocol.types import Evaluation

SHARE_OF_A_MOVES_TIME = 0.8
"""What a program uses where no margin is known of, since its move has a journey to make."""
START_SECONDS = 60
"""How long a program may take to get ready."""


class PlayResult(NamedTuple):
    move: str
    evaluation: Evaluation | None = None
    resigns: bool = False


class PlayerError(Exception):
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
        """Gets ready, off the clock, starting the program if need be. Raises `PlayerError`."""

    @abstractmethod
    async def choose(self, turn: Turn) -> PlayResult:
        """Raises `PlayerError`."""

    @abstractmethod
    async def close(self) -> None:
        """Ends the program, whatever it is doing. `begin_game` can start it again."""

    def last_dialogue(self) -> list[str]:
        return []
