"""Draws the outcomes of chance. None follows from a seed, or from what a client is told."""

import hmac
import random
import secrets

from plyhall_games.core.game import CHANCE
from plyhall_server.table.state import Table


def roll(table: Table, secure: random.Random) -> str:
    """An outcome for a table at which chance is to move. Unless mirrored, it is drawn afresh."""
    game, state = table.game, table.state
    weights = [float(chance) for chance in game.probabilities(state)]
    (outcome,) = (_mirrored(table) or secure).choices(game.actions(state), weights)
    return game.move_text(state, outcome)


def new_key() -> str:
    return secrets.token_hex()


def derived_key(key: str, number: int) -> str:
    """It tells nothing of the key, nor of what other numbers give."""
    return hmac.digest(key.encode(), str(number).encode(), "sha256").hex()


def _mirrored(table: Table) -> random.Random | None:
    """Tables with the same key get the same first roll, the same second, and so on."""
    match = table.setup.match
    if match is None or match.dice_key is None:
        return None
    rolls = sum(move.seat == CHANCE for move in table.moves())
    return random.Random(derived_key(match.dice_key, rolls))
