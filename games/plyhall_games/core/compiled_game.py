"""The rules interface as a thin layer over a compiled `Position`, so rules are written once."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import TYPE_CHECKING

from plyhall_games.core.errors import IllegalMove, quoted
from plyhall_games.core.game import Game

if TYPE_CHECKING:  # The server's messages are read before anything is compiled.
    from plyhall_games.core.position import Position


class CompiledGame(Game[bytes, str]):
    """A game over a `Position`. A state is a snapshot, and an action is a move's text.

    A snapshot is trusted by compiled code, so one is never sent, stored or read from outside.
    """

    @abstractmethod
    def position(self, state: bytes) -> "Position":
        """A new position, which the caller may change."""

    def position_to_read(self, state: bytes) -> "Position":
        """A position that the caller must not change, so that a game may share it."""
        return self.position(state)

    def player(self, state: bytes) -> int:
        return self.position_to_read(state).seat_to_move()

    def actions(self, state: bytes) -> Sequence[str]:
        return self.position_to_read(state).legal_moves()

    def successor(self, state: bytes, action: str) -> bytes:
        position = self.position(state)
        if not position.play(action):
            raise IllegalMove(f"{quoted(action)} is not a legal move")
        return position.snapshot()

    def is_end(self, state: bytes) -> bool:
        return self.position_to_read(state).result() is not None

    def utility(self, state: bytes) -> Sequence[float]:
        position = self.position(state)
        outcome = position.result()
        if outcome is None:
            raise ValueError("only an end state has a utility")
        return (outcome, -outcome) if position.seat_to_move() == 0 else (-outcome, outcome)
