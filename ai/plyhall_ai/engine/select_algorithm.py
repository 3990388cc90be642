"""Selects the algorithm for a game. It imports no search, so that a server can ask cheaply."""

from typing import Literal, TypeAlias

from plyhall_ai.engine.rating_scales import scale_for
from plyhall_games.core.betting import as_betting_game
from plyhall_games.core.compiled_game import CompiledGame
from plyhall_games.core.game import AnyGame, Facts, Game
from plyhall_protocol.types import Style

Algorithm: TypeAlias = Literal[
    "alphabeta", "expectimax", "mcts", "multiplayer", "hidden", "exploit", "holdem"
]
"""Each has a module in `plyhall_ai.players`, where "hidden" is `imperfect_info`."""


def algorithm_for(game: AnyGame, style: Style | None = None) -> Algorithm:
    facts = game.facts
    if facts.hidden_information:
        return "holdem" if as_betting_game(game) else "hidden"
    if style == "exploit":
        return "exploit"
    if style in ("maxn", "paranoid") and not _is_two_player_zero_sum(facts):
        return "multiplayer"  # With two sides both are plain minimax.
    if facts.wide_tree or not _has_evaluation(game):
        return "mcts"
    if not _is_two_player_zero_sum(facts):
        return "mcts" if facts.chance else "multiplayer"
    return "expectimax" if facts.chance else "alphabeta"


def refusal(facts: Facts, style: Style | None = None, elo: int | None = None) -> str | None:
    """Why no algorithm here suits a game with these facts, if none does."""
    if not facts.can_be_sampled:
        return sampling_refusal(facts)
    if style == "exploit" and facts.keeps_secrets:
        return f"style=exploit cannot play {facts.name}, which is too large to solve"
    if style == "exploit" and needs_general_sum_solver(facts):
        return (
            f"style=exploit cannot play {facts.name}: with hidden information "
            "it needs two seats and utilities that sum to zero"
        )
    has_no_luck = not (facts.chance or facts.hidden_information)
    if style in ("maxn", "paranoid") and not has_no_luck:
        return f"style={style} cannot play {facts.name}, which has dice or hidden information"
    is_minimax = _is_two_player_zero_sum(facts) and has_no_luck and not facts.wide_tree
    if style == "exploit" and not (is_minimax or facts.hidden_information):
        return f"style=exploit cannot play {facts.name}: it needs hidden cards or minimax values"
    if elo is not None and scale_for(facts) is None:
        return f"the AI has no ratings at {facts.name}; choose its strength with ai:level=N"
    return None


def sampling_refusal(facts: Facts) -> str:
    return (
        f"the AI cannot play {facts.title or facts.name}: it finds no state that fits what its "
        "seat saw; seat random, a bot or a person, or in a game of your own define sample_state()"
    )


def needs_general_sum_solver(facts: Facts) -> bool:
    return facts.hidden_information and not _is_two_player_zero_sum(facts)


def _is_two_player_zero_sum(facts: Facts) -> bool:
    return len(facts.seats) == 2 and facts.zero_sum


def _has_evaluation(game: AnyGame) -> bool:
    return isinstance(game, CompiledGame) or type(game).evaluate is not Game.evaluate
