"""Hides cards and other secrets: decides what each player and spectator may see of a table.

`player_view` builds every outgoing message from these functions.
"""

from collections.abc import Hashable
from typing import NamedTuple

from plyhall_games.core.game import AnyGame
from plyhall_games.core.observations import observation_json
from plyhall_protocol import types
from plyhall_server.table import events
from plyhall_server.table.state import Entry, Table
from plyhall_server.table.wire_boards import WireBoards

_boards = WireBoards()

_MAX_OBSERVATION_CHARACTERS = 250_000


class Viewer(NamedTuple):
    """The recipient of a message about a table."""

    seat: int | None
    """`None` for a spectator."""
    view: bool
    """Whether to include the board and move labels, which a person needs and a bot does not."""
    is_player: bool
    """True also of a player who watches from a second connection."""
    wants_observation: bool = False
    turns_only: bool = False
    """Whether moves are held back until it is this seat's turn."""
    predates_marks: bool = False
    """Whether it is a bot that has not said that it knows the marks of a count."""
    ignored: frozenset[str] = frozenset()
    """The users whose chat is left out."""


def has_secrets(table: Table) -> bool:
    is_hidden = table.game.facts.hidden_information
    return is_hidden and (table.status != "over" or table.setup.keeps_secrets)


def board(game: AnyGame, state: Hashable, seat: int | None) -> types.Board:
    """The board, drawn from the seat's observation and never from the full state."""
    return _boards.of(game, game.observation(state, seat))


def observation(table: Table, seat: int) -> str | None:
    """What a mover knows, as JSON. Where nothing is hidden, it follows from the moves."""
    if not has_secrets(table):
        return None
    text = observation_json(table.game, table.state_for(seat), seat)
    return text if len(text) <= _MAX_OBSERVATION_CHARACTERS else None


def position(table: Table) -> str | None:
    """The position string, which would show every card, unless the table has secrets."""
    return None if has_secrets(table) else table.position


def move_as_seen(table: Table, entry: Entry, seat: int | None) -> str:
    """A move as one seat observed it: a card dealt to another seat is not named."""
    assert isinstance(entry.event, events.Moved)
    game, move = table.game, entry.event.move
    if not game.facts.hidden_information:
        return move
    if entry.observed_moves is None:
        entry.observed_moves = {}
    if seat not in entry.observed_moves:
        entry.observed_moves[seat] = game.describe(
            entry.state, game.parse_move(entry.state, move), seat
        )
    return entry.observed_moves[seat]


def may_see_search_info(table: Table, viewer: Viewer) -> bool:
    """Whether scores and search lines are shown. During play they could help a player."""
    return not has_secrets(table) and (table.status == "over" or not viewer.is_player)
