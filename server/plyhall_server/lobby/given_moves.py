"""Plays the moves with which a new table begins, when someone plays on from a review."""

from collections.abc import Sequence

from plyhall_games.core.errors import InvalidMove
from plyhall_protocol.errors import ErrorCode, RequestError
from plyhall_server.common.cpu_quota import Steps
from plyhall_server.table.events import Moved
from plyhall_server.table.moves import is_legal
from plyhall_server.table.state import Table


def play_given_moves(table: Table, moves: Sequence[str]) -> Steps:
    """Applies them as book moves, which cost no time and cannot be taken back."""
    game = table.game
    if table.setup.rated or not table.is_solo or table.status != "playing":
        raise RequestError(
            ErrorCode.BAD_REQUEST, "only a casual game against the AI can begin with chosen moves"
        )
    if game.facts.hidden_information:
        raise RequestError(ErrorCode.INVALID_POSITION, "chosen moves would give away hidden cards")
    for number, text in enumerate(moves, start=1):
        try:
            move = game.move_text(table.state, table.action(text))
            if not is_legal(table, game.player(table.state), move):
                raise InvalidMove("nobody can play on after a player has left")
        except InvalidMove as error:
            raise RequestError(ErrorCode.INVALID_POSITION, f"move {number}: {error}") from None
        table.apply(Moved(seat=game.player(table.state), move=move, book=True))
        yield
    if game.is_end(table.state):
        reason = game.end_reason(table.state)
        raise RequestError(ErrorCode.INVALID_POSITION, f"that game is over: {reason}")
