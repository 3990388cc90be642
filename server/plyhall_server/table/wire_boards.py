"""Turns a game's picture into the protocol's `Board`, without redoing what has not changed.

A move changes few cells, and most games hand back the very same objects for the rest. Those are
recognised by identity, which is ten times cheaper than converting or hashing them.
"""

import dataclasses
from collections.abc import Hashable

import msgspec
from msgspec.structs import replace

from plyhall_games.core.game import AnyGame
from plyhall_games.core.view import Cell
from plyhall_protocol import types

_MAX_CELLS = 20_000


class WireBoards:
    """Remembers cells, and the latest board, which a table's viewers ask for one after another."""

    def __init__(self) -> None:
        self._memory: tuple[dict[int, types.Cell], list[Cell]] = {}, []
        """Converted cells by their sources' ids, and the sources, so that no id is reused."""
        self._latest: tuple[AnyGame, Hashable, types.Board] | None = None

    def of(self, game: AnyGame, observation: Hashable) -> types.Board:
        latest = self._latest
        if latest and latest[0] is game and latest[1] is observation:
            return latest[2]
        view = game.view(observation)
        bare = msgspec.convert(
            dataclasses.replace(view, cells=()), types.Board, from_attributes=True
        )
        board = replace(bare, cells=self._converted(view.cells))
        self._latest = game, observation, board
        return board

    def _converted(self, cells: tuple[Cell, ...]) -> tuple[types.Cell, ...]:
        if len(self._memory[1]) > _MAX_CELLS:
            self._memory = {}, []
        known, sources = self._memory  # Read once: a user's game is drawn on other threads.
        try:
            return tuple(map(known.__getitem__, map(id, cells)))
        except KeyError:
            unknown = [cell for cell in cells if id(cell) not in known]
            converted = msgspec.convert(unknown, list[types.Cell], from_attributes=True)
            sources += unknown
            known.update(zip(map(id, unknown), converted, strict=True))
            return tuple(map(known.__getitem__, map(id, cells)))
