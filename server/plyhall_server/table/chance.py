"""Draws chance outcomes, such as dice and cards. A client cannot predict them from any seed."""

import hmac
import random
import secrets

from plyhall_games.core.game import CHANCE
from plyhall_server.table.state import Table


def draw(table: Table, secure: random.Random) -> str:
    """Draws the outcome of a chance node, from `secure` unless the match mirrors its dice."""
    game, state = table.game, table.state
    weights = [float(chance) for chance in game.probabilities(state)]
    (outcome,) = (_mirrored(table) or secure).choices(game.actions(state), weights)
    return game.move_text(state, outcome)


def new_key() -> str:
    return secrets.token_hex()


def derived_key(key: str, number: int) -> str:
    """Derives a key that reveals neither `key` nor the keys for other numbers."""
    return hmac.digest(key.encode(), str(number).encode(), "sha256").hex()


def _mirrored(table: Table) -> random.Random | None:
    """Tables with the same key get the same first roll, the same second, and so on."""
    match = table.setup.match
    if match is None or match.dice_key is None:
        return None
    rolls = sum(move.seat == CHANCE for move in table.moves())
    return random.Random(derived_key(match.dice_key, rolls))
