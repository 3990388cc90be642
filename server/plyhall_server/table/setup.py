"""Checks the game, clock and start position that a request gives for a new table."""

import msgspec

from plyhall_games.catalog import canonical_spec, load_game
from plyhall_games.core.errors import InvalidPosition, UnknownGame
from plyhall_games.core.game import AnyGame
from plyhall_protocol.errors import ErrorCode, RequestError
from plyhall_protocol.types import Clock
from plyhall_server.table.events import TimeControl


def find_game(spec: str) -> tuple[str, AnyGame]:
    """The canonical spelling of a game spec, and its rules."""
    try:
        return canonical_spec(spec), load_game(spec)
    except UnknownGame as error:
        raise RequestError(ErrorCode.UNKNOWN_GAME, str(error)) from None


def time_control(clock: Clock | None) -> TimeControl | None:
    # By way of a dict, which has no defaults: converted, their 0 would be 0.0, and be sent.
    return msgspec.convert(msgspec.to_builtins(clock), TimeControl) if clock else None


def wire_clock(control: TimeControl | None) -> Clock | None:
    return msgspec.convert(msgspec.to_builtins(control), Clock) if control else None


def checked_start(game: AnyGame, position: str | None) -> str | None:
    """The position in its standard spelling, if play can begin there."""
    if position is None:
        return None
    if game.facts.hidden_information:
        raise RequestError(
            ErrorCode.INVALID_POSITION, "a chosen position would give away hidden cards"
        )
    try:
        state = game.parse_position(position)
    except InvalidPosition as error:
        raise RequestError(ErrorCode.INVALID_POSITION, str(error)) from None
    if game.is_end(state):
        raise RequestError(
            ErrorCode.INVALID_POSITION, f"that game is over: {game.end_reason(state)}"
        )
    return game.position_text(state)
