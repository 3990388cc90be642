"""The AI's proposal of marks, such as Go's dead stones, for the person who is to mark first.

The marks are committed with the move that begins the marking, as that person's own moves. So
nobody can answer a board that is about to change, and replaying a log never needs the AI.
"""

from dataclasses import replace
from itertools import takewhile

from msgspec import structs

from plyhall_games.core.errors import InvalidMove
from plyhall_games.core.game import line_labels
from plyhall_games.core.marking import Marking
from plyhall_protocol.jobs.job import Job, SearchLimits, SearchResult
from plyhall_server.live.older_bots import bar_marks
from plyhall_server.live.subscribers import Subscribers
from plyhall_server.table import player_view
from plyhall_server.table.commands import Command, MakeMove
from plyhall_server.table.state import Table

MAX_WAIT_SECONDS = 5.0
"""If no worker has answered by then, the marks stay as the rules first set them."""
_LIMITS = SearchLimits(seconds=1, depth=1)


def job_after(table: Table, move: Command, subscribers: Subscribers) -> Job | None:
    """The job that makes a proposal, if this command is a move that calls for one."""
    game = table.game
    if not (isinstance(game, Marking) and isinstance(move, MakeMove)):
        return None
    if table.setup.match or (move.turn, move.seat) != (table.turn, table.mover):
        return None
    if bar_marks(table, subscribers.viewer_of):
        return None
    try:
        action = table.action(move.move)
    except InvalidMove:
        return None
    state = table.cached_successor(text := game.move_text(table.state, action), action)
    if not game.awaits_proposal(state):
        return None
    seat = game.player(state)
    viewer, occupant = subscribers.viewer_of(seat), table.seats[seat]
    # Only a person asks for boards, or is away. A program makes its own marks.
    if occupant.kind != "user" or occupant.local or (viewer and not viewer.view):
        return None
    job = player_view.job(table, seat)
    return structs.replace(job, moves=(*job.moves, text), limits=_LIMITS)


def with_marks(table: Table, move: MakeMove, result: SearchResult) -> MakeMove:
    """The move, followed by the marks with which the AI's line begins."""
    game = table.game
    assert isinstance(game, Marking)
    state = game.successor(table.state, table.action(move.move))
    marks = list(takewhile(game.is_mark, result.pv))
    legal = marks[: len(line_labels(game, state, marks))]
    following = (
        MakeMove(game.player(state), turn, mark, thinking_time=0)
        for turn, mark in enumerate(legal, start=move.turn + 1)
    )
    return replace(move, following=tuple(following))
