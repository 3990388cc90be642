"""Keeps marks, such as Go's on dead stones, from bots that were written before there were any.

Such a bot may replay the moves with rules of its own, and would crash at the first mark. Or it
accepts every count, and could be made to accept anything.
"""

from collections.abc import Callable

from plyhall_games.core.marking import Marking
from plyhall_server.table.hidden_information import Viewer
from plyhall_server.table.state import Table

REFUSAL = "your opponent is a bot that knows no marks; accept the count, or resume and capture"


def bar_marks(table: Table, viewer_of: Callable[[int], Viewer | None]) -> bool:
    """Whether one of them is at this table, in a game that it may know without marks."""
    if not (isinstance(table.game, Marking) and table.game.predates_marks):
        return False
    viewers = filter(None, map(viewer_of, range(len(table.seats))))
    return any(viewer.predates_marks for viewer in viewers)
