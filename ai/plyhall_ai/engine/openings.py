"""Seeded random openings, so that two deterministic players do not repeat one game."""

import random
import statistics

from plyhall_ai.engine.engine import Engine
from plyhall_ai.engine.select_algorithm import refusal
from plyhall_ai.games.registry import has_utility_scores
from plyhall_games.catalog import load_game
from plyhall_games.core.compiled_game import CompiledGame
from plyhall_games.core.game import AnyGame
from plyhall_protocol.jobs.job import Job, SearchLimits

_BALANCED_SCORE = 70
_BALANCED_SHARE = 0.2
_MIN_PLIES = 4
_NODES_FOR_THE_WHOLE_BOOK = 2_000_000
_MAX_FAILED_TRIES = 500
_MAX_PLAYOUT_PLIES = 60


def can_vary(game: AnyGame) -> bool:
    """Whether a game can use openings.

    Chance or a drawn start varies a game already, and fixed moves would show cards.
    """
    return not (game.facts.chance or game.facts.hidden_information or game.start_positions())


def random_openings(spec: str, count: int, seed: int) -> list[tuple[str, ...]]:
    """Up to `count` openings that all differ, and that the AI finds roughly even.

    A small game may have fewer. There is always one: at worst, no moves at all.
    """
    game, rng = load_game(spec), random.Random(seed)
    plies, variety = _opening_length(game, count, rng)
    nodes = max(500, min(_NODES_FOR_THE_WHOLE_BOOK // min(count, variety), 20_000))
    engine, seen, failed_tries = Engine(table_megabytes=1), set(), 0
    is_utility = has_utility_scores(game.facts)
    balanced = 100 * _BALANCED_SHARE * game.facts.max_utility if is_utility else _BALANCED_SCORE
    openings: list[tuple[str, ...]] = []
    while len(openings) < count and failed_tries < _MAX_FAILED_TRIES:
        failed_tries += 1
        state = game.initial_state()
        moves: list[str] = []
        while len(moves) < plies and not game.is_end(state):
            action = rng.choice(game.actions(state))
            moves.append(game.move_text(state, action))
            state = game.successor(state, action)
        key = game.position(state).hash_key() if isinstance(game, CompiledGame) else state
        if key in seen or game.is_end(state):
            continue
        seen.add(key)
        job = Job(spec, moves=tuple(moves), limits=SearchLimits(nodes=nodes))
        if refusal(game.facts) or abs(engine.search(job).score) <= balanced:
            openings.append(tuple(moves))
            failed_tries = 0
    return openings or [()]


def _opening_length(game: AnyGame, count: int, rng: random.Random) -> tuple[int, int]:
    """Enough plies for `count` to choose from, but no more than a third of a typical game.

    Also gives about how many openings of that length there are.
    """
    playouts = [_choices_in_a_random_game(game, rng) for _ in range(9)]
    most = int(statistics.median(map(len, playouts)) / 3)
    widths = max(playouts, key=len)
    plies, variety = 0, 1
    while plies < most and (plies < _MIN_PLIES or variety < 50 * count):
        variety *= widths[plies]
        plies += 1
    return plies, variety


def _choices_in_a_random_game(game: AnyGame, rng: random.Random) -> list[int]:
    state = game.initial_state()
    widths: list[int] = []
    while not game.is_end(state) and len(widths) < _MAX_PLAYOUT_PLIES:
        actions = game.actions(state)
        widths.append(len(actions))
        state = game.successor(state, rng.choice(actions))
    return widths
