"""Loads one of OpenSpiel's games by name, or says why it cannot be played."""

import contextlib
import dataclasses
import difflib
import math
import os
import re
from collections.abc import Iterator
from typing import Any

import pyspiel

from plyhall_games.core.errors import quoted
from plyhall_games.core.game import MAX_SEATS, AnyGame, Facts
from plyhall_games.core.scores import with_utility_scale
from plyhall_games.core.simultaneous import SimultaneousGame, TurnBasedGame
from plyhall_games.openspiel.rules import SequentialRules, SimultaneousRules
from plyhall_games.plugins.error_boundary import guarded

_MAX_SPEC_LENGTH = 200
_MAX_CAUSE_LENGTH = 200
_FILE_PARAMETER = re.compile(r"(file|path|root|dir)\w*\s*=", re.IGNORECASE)
# The default sampler finds no state in these even early on. Parameters can make coin_game small.
_UNSAMPLED_GAMES = ("bridge", "crazy_eights", "dou_dizhu", "skat", "spades")
_UNSAMPLED_WITHOUT_PARAMETERS = ("coin_game()",)
_Kind = pyspiel.GameType


def load(text: str, base: Facts) -> AnyGame:
    """The game that OpenSpiel writes as `hex` or `hex(board_size=5)`. Raises `ValueError`."""
    name = text.partition("(")[0]
    kinds = {kind.short_name: kind for kind in pyspiel.registered_games()}
    if name not in kinds:
        alike = ", ".join(difflib.get_close_matches(name, kinds))
        problem = f"it has no game {quoted(name)}" if name else "name a game"
        raise ValueError(f"{problem}; try {alike or 'openspiel:game=hex'}")
    if len(text) > _MAX_SPEC_LENGTH:
        raise ValueError(f"a game and its parameters may take {_MAX_SPEC_LENGTH} characters")
    if _FILE_PARAMETER.search(text):
        raise ValueError("a game's parameters may not name a file")  # A client chose them.
    if not kinds[name].default_loadable and text == name:
        raise ValueError(f"{name} needs parameters, in parentheses after its name")
    try:
        with _without_stderr():
            spiel = pyspiel.load_game(text)
            _refuse_unplayable(spiel.get_type())
            facts = _facts_of(spiel, base)
            spiel.new_initial_state()
    except (RuntimeError, IndexError) as error:
        raise ValueError(f"{name}: {' '.join(str(error).split())[:_MAX_CAUSE_LENGTH]}") from None
    is_simultaneous = spiel.get_type().dynamics == _Kind.Dynamics.SIMULTANEOUS
    rules_class: Any = _SIMULTANEOUS if is_simultaneous else _SEQUENTIAL
    rules: AnyGame = rules_class(spiel, facts)
    return TurnBasedGame(rules) if isinstance(rules, SimultaneousGame) else rules


def _refuse_unplayable(kind: Any) -> None:
    name = kind.short_name
    if kind.chance_mode == _Kind.ChanceMode.SAMPLED_STOCHASTIC:
        raise ValueError(f"{name} draws its chance outcomes unseen, so they could not be logged")
    if kind.dynamics == _Kind.Dynamics.MEAN_FIELD:
        raise ValueError(f"{name} is a mean-field game, which has a population in place of seats")
    if kind.action_structs_only:
        raise ValueError(f"{name} does not list its legal moves")
    if name == "morpion_solitaire":  # Its texts hold numbers from uninitialised memory.
        raise ValueError(f"{name} writes a move differently each time, so it could not be logged")
    has_text = kind.provides_information_state_string or kind.provides_observation_string
    if _is_hidden(kind) and not has_text:
        raise ValueError(f"{name} hides information, and has no text for what a player sees")


def _facts_of(spiel: Any, base: Facts) -> Facts:
    kind, seats = spiel.get_type(), spiel.num_players()
    if not 1 <= seats <= MAX_SEATS:
        raise ValueError(f"a game has 1 to {MAX_SEATS} seats, not {seats}")
    bound = max(abs(spiel.min_utility()), abs(spiel.max_utility()))
    if not math.isfinite(bound):
        raise ValueError(f"{kind.short_name} puts no bound on its utilities")
    facts = dataclasses.replace(
        base,
        title=kind.long_name,
        seats=tuple(f"Player {seat}" for seat in range(seats)),
        chance=kind.chance_mode != _Kind.ChanceMode.DETERMINISTIC,
        hidden_information=_is_hidden(kind),
        zero_sum=kind.utility == _Kind.Utility.ZERO_SUM,
        max_utility=bound or 1,
        move_help="Moves are written as OpenSpiel writes them.",
        can_be_sampled=kind.short_name not in _UNSAMPLED_GAMES
        and str(spiel) not in _UNSAMPLED_WITHOUT_PARAMETERS,
    )
    return with_utility_scale(facts)


def _is_hidden(kind: Any) -> bool:
    return bool(kind.information == _Kind.Information.IMPERFECT_INFORMATION)


@contextlib.contextmanager
def _without_stderr() -> Iterator[None]:
    """OpenSpiel's C++ prints each error as well as raising it."""
    saved = os.dup(2)
    with open(os.devnull, "w") as nowhere:  # noqa: PTH123
        os.dup2(nowhere.fileno(), 2)
    try:
        yield
    finally:
        os.dup2(saved, 2)
        os.close(saved)


_SEQUENTIAL, _SIMULTANEOUS = guarded(SequentialRules), guarded(SimultaneousRules)
