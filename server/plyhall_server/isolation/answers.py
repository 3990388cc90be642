"""Answers questions about a user's game. These functions run in its rules process.

States stay here, under numbers that the parent chooses, and actions travel as their text.
"""

import dataclasses
import functools
from collections import OrderedDict
from collections.abc import Hashable
from typing import Any, NamedTuple, TypeAlias

import msgspec

from plyhall_games.catalog import canonical_spec
from plyhall_games.core.errors import GameError
from plyhall_games.core.game import CHANCE, AnyGame, Facts, actions_by_text, state_after
from plyhall_games.core.observations import observation_json
from plyhall_games.core.registry import FACTORIES
from plyhall_server.isolation.child import Failure

Question: TypeAlias = tuple[Any, ...]
"""A method's name, and its arguments after the state."""
Answers: TypeAlias = dict[Question, bytes | Failure]
"""Each answer is in MessagePack."""

_MAX_STATES = 2_000


class Rules(NamedTuple):
    """A game's name and options."""

    name: str
    options: tuple[tuple[str, object], ...]


class _Position:
    """A state, and the game that it belongs to."""

    def __init__(self, game: AnyGame, state: Hashable) -> None:
        self.game, self.state = game, state

    @functools.cached_property
    def legal(self) -> dict[str, Hashable]:
        return actions_by_text(self.game, self.state)

    def action(self, move: str) -> Hashable:
        return self.legal[move] if move in self.legal else self.game.parse_move(self.state, move)

    def after(self, move: str) -> "_Position":
        return _Position(self.game, self.game.successor(self.state, self.action(move)))

    def answers(self, questions: list[Question]) -> Answers:
        found: Answers = {}
        for question in questions:
            try:
                found[question] = msgspec.msgpack.encode(self._answer(question), enc_hook=float)
            except Exception as error:
                found[question] = failure = Failure.of(error)
                if MemoryError.__name__ in failure.message:
                    raise
        return found

    def usual_answers(self) -> Answers:
        """All that the server asks about a state on its event loop, where it cannot wait."""
        game, seats = self.game, range(len(self.game.facts.seats))
        questions: list[Question] = [("is_end",), ("position_text",)]
        questions += [("view", seat) for seat in (None, *seats)]
        if len(seats) > 2:
            questions += [("has_finished", seat) for seat in seats]
        if game.is_end(self.state):
            questions += [("utility",), ("end_reason",)]
        else:
            is_chance = game.player(self.state) == CHANCE
            questions += [("player",), ("actions",)]
            if game.facts.simultaneous:
                questions.append(("movers",))
            questions.append(("probabilities",) if is_chance else ("move_views",))
            if game.facts.hidden_information and not is_chance:
                questions.append(("observation", int(game.player(self.state))))
        return self.answers(questions)

    def _answer(self, question: Question) -> object:
        game, state = self.game, self.state
        match question:
            case ["is_end" | "has_finished" as method, *arguments]:
                return bool(getattr(game, method)(state, *arguments))
            case ["player"]:
                return int(game.player(state))
            case ["movers"]:
                return list(map(int, game.movers(state)))
            case ["actions"]:
                return list(self.legal)
            case ["utility" | "probabilities" | "forfeit" as method, *arguments]:
                return list(map(float, getattr(game, method)(state, *arguments)))
            case ["view", seat]:
                return game.view(game.observation(state, seat))
            case ["observation", seat]:
                return observation_json(game, state, seat)
            case ["move_views"]:
                return {move: game.move_view(state, each) for move, each in self.legal.items()}
            case ["move_view" | "describe" as method, move, *arguments]:
                return getattr(game, method)(state, self.action(move), *arguments)
            case ["parse_move", text]:
                return game.move_text(state, self.action(text))
            case ["withdrawal", seat]:
                action = game.withdrawal(state, seat)
                return None if action is None else game.move_text(state, action)
        return getattr(game, question[0])(state)


_positions: OrderedDict[int, _Position] = OrderedDict()


def load(name: str) -> Facts:
    """Runs the game's file, and returns the facts that it is registered with."""
    canonical_spec(name)
    return _plain(FACTORIES[name].facts)


def facts_and_starts(rules: Rules) -> tuple[Facts, tuple[str, ...]]:
    game = _game(rules)
    return _plain(game.facts), tuple(map(str, game.start_positions()))


def begin(number: int, rules: Rules, start: str | None) -> Answers:
    game = _game(rules)
    return _keep(number, _Position(game, state_after(game, start))).usual_answers()


def restore(number: int, rules: Rules, start: str | None) -> None:
    """Like `begin`, for a state that the parent has the answers to."""
    game = _game(rules)
    _keep(number, _Position(game, state_after(game, start)))


def restore_after(number: int, moves: list[str], reached: int) -> None:
    _keep(reached, functools.reduce(_Position.after, moves, _positions[number]))


def play(number: int, move: str, reached: int) -> tuple[Answers, Answers] | None:
    """The answers about a move and about the state after it; `None` if `number` is forgotten."""
    if (position := _positions.get(number)) is None:
        return None
    questions: list[Question] = [("parse_move", move), ("move_view", move)]
    if (known := position.game.facts).hidden_information:
        questions += [("describe", move, seat) for seat in (None, *range(len(known.seats)))]
    return position.answers(questions), _keep(reached, position.after(move)).usual_answers()


def ask(number: int, question: Question) -> Answers | None:
    return _positions[number].answers([question]) if number in _positions else None


@functools.lru_cache(maxsize=256)
def _game(rules: Rules) -> AnyGame:
    try:
        return FACTORIES[rules.name].make(**dict(rules.options))
    except ValueError as error:
        raise GameError(str(error)) from None


def _keep(number: int, position: _Position) -> _Position:
    _positions[number] = position
    _positions.move_to_end(number)
    if len(_positions) > _MAX_STATES:
        _positions.popitem(last=False)
    return position


def _plain(given: Facts) -> Facts:
    """The same facts, in case they are of a user's subclass."""
    return Facts(**{each.name: getattr(given, each.name) for each in dataclasses.fields(Facts)})
