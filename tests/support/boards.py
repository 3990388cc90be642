"""Positions from every game, as a client is sent them."""

import functools
import random

import msgspec

from plyhall_games.catalog import known_games, load_game
from plyhall_protocol.client.replies import Update
from plyhall_protocol.types import LegalMove
from plyhall_server.table import player_view

SPECS = [
    facts.name + f":{variant}" * bool(variant)
    for facts in known_games()
    for variant in ("", *facts.variants)
]


def update_at(game, state):
    """The update that the seat to move is sent."""
    seat = game.player(state)
    choices = tuple(
        LegalMove(game.move_text(state, action), shown.label, shown.steps, shown.other_steps)
        for action in game.actions(state)
        for shown in [game.move_view(state, action)]
    )
    board = player_view.board(game, state, seat)
    update = Update(table="t", sequence=0, status="playing", turn=1, seat=seat, board=board)
    return msgspec.structs.replace(update, choices=choices)


@functools.cache
def updates_of(spec, every=7, most=4):
    """Up to `most` updates from one random game, `every` turns apart."""
    game, rng, found = load_game(spec), random.Random(spec), []
    state, turns = game.initial_state(), 0
    while not game.is_end(state) and len(found) < most:
        if game.player(state) >= 0:
            found += [update_at(game, state)] * (turns % every == 0)
            turns += 1
        state = game.successor(state, rng.choice(game.actions(state)))
    return found
