"""Draws chance outcomes, such as dice and cards. A client cannot predict them from any seed."""

import hmac
import random
import secrets
from collections.abc import Hashable

from plyhall_games.core.betting import AnyBettingGame
from plyhall_games.core.game import CHANCE
from plyhall_server.table.state import Table


def draw(table: Table, secure: random.Random) -> str:
    """Draws the outcome of a chance node, from `secure` unless the match mirrors its dice."""
    game, state = table.game, table.state
    weights = [float(chance) for chance in game.probabilities(state)]
    (outcome,) = (_mirrored(table) or secure).choices(game.actions(state), weights)
    return game.move_text(state, outcome)


def deal(table: Table, poker: AnyBettingGame, secure: random.Random) -> list[str]:
    """The dealer's moves until a player is to act or the hand is over, to commit together."""
    match, state, moves = table.setup.match, table.state, []
    while True:
        source = secure
        if match and match.dice_key:
            source = random.Random(derived_key(match.dice_key, poker.card_slot(state)))
        action = source.choice(poker.actions(state))
        moves.append(poker.move_text(state, action))
        state = poker.successor(state, action)
        if poker.is_end(state) or poker.is_between_hands(state) or poker.player(state) != CHANCE:
            return moves


def new_key() -> str:
    return secrets.token_hex()


def derived_key(key: str, number: Hashable) -> str:
    """Derives a key that reveals neither `key` nor the keys for other numbers."""
    return hmac.digest(key.encode(), str(number).encode(), "sha256").hex()


def _mirrored(table: Table) -> random.Random | None:
    """Tables with the same key get the same first roll, the same second, and so on.

    Each game of a backgammon match counts its own rolls, as two tables' games differ in length.
    """
    match = table.setup.match
    if match is None or match.dice_key is None:
        return None
    episode = table.game.episode(table.state)
    rolls = sum(
        move.seat == CHANCE and table.game.episode(entry.state) == episode
        for move, entry in zip(table.moves(), table.plies, strict=True)
    )
    key = derived_key(match.dice_key, -episode) if episode else match.dice_key
    return random.Random(derived_key(key, rolls))
