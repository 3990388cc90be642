"""Plays on from whatever a parser has accepted."""

import random

import msgspec

from plyhall_ai.engine.engine import Engine
from plyhall_ai.search.imperfect_info.jobs import as_seen_by_mover
from plyhall_games.catalog import load_game
from plyhall_games.core.game import CHANCE, state_after
from plyhall_protocol.jobs.job import Job, SearchLimits
from plyhall_protocol.types import FULL_STRENGTH, Board

_ENGINE = Engine(table_megabytes=1)
_SEARCH_LIMITS = SearchLimits(seconds=0.01, nodes=300)
_PLIES_PLAYED_ON = 4


def random_game(game, seed, state=None):
    """Each state, with the action that was chosen there."""
    rng, state = random.Random(seed), game.initial_state() if state is None else state
    while not game.is_end(state):
        action = rng.choice(game.actions(state))
        yield state, action
        state = game.successor(state, action)


def is_legal(game, state, action):
    """Whether it is listed, or is one of the moves that a game allows without listing them."""
    withdrawals = (game.withdrawal(state, seat) for seat in range(len(game.facts.seats)))
    if action in game.actions(state) or action in withdrawals:
        return True
    word, _, rest = game.move_text(state, action).partition(" ")
    if word == "raise":
        least, most = game.raise_range(state)
        return least <= int(rest) <= most
    if word == "double":  # Only a record can double a dead cube, in place of a roll.
        return game.player(state) == CHANCE and game.rules.has_dead_cube(state)
    if word in ("dead", "alive"):  # Go accepts a mark that changes nothing.
        return True
    return "concede" in word + rest


def play_on(game, state):
    """Asks for all that a table would, here and for a few moves more."""
    rng = random.Random(repr(state))
    for _ in range(_PLIES_PLAYED_ON):
        show(game, state, rng.choice((None, *range(len(game.facts.seats)))))
        if game.is_end(state):
            assert len(game.utility(state)) == len(game.facts.seats)
            assert game.end_reason(state)
            return
        if (mover := game.player(state)) != CHANCE:
            assert len(game.forfeit(state, mover, "time")) == len(game.facts.seats)
        action = rng.choice(game.actions(state))
        for spelling in (game.move_text(state, action), game.move_view(state, action).label):
            assert game.parse_move(state, spelling) == action
        state = game.successor(state, action)


def show(game, state, seat=None):
    view = game.view(game.observation(state, seat))
    msgspec.msgpack.encode(msgspec.convert(view, Board, from_attributes=True))
    if (text := game.position_text(state)) is not None:
        assert game.position_text(game.parse_position(text)) == text


def search(spec, position=None, moves=()):
    game = load_game(spec)
    state = state_after(game, position, moves)
    if game.is_end(state) or game.player(state) == CHANCE:
        return
    # Full strength brings in the solvers and the endgame tables.
    level = random.Random(repr(state)).choice((1, 4, FULL_STRENGTH, FULL_STRENGTH))
    job = as_seen_by_mover(Job(spec, position, tuple(moves), _SEARCH_LIMITS, level))
    assert is_legal(game, state, game.parse_move(state, _ENGINE.search(job).move))
