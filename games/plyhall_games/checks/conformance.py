"""The conformance suite: plays a game at random, and checks it against the rules interface."""

import math
import random
import time
from collections.abc import Hashable
from typing import Any

from plyhall_games.core.compiled_game import CompiledGame
from plyhall_games.core.errors import GameError
from plyhall_games.core.game import CHANCE, AnyGame
from plyhall_games.core.observations import observation_json, parse_observation
from plyhall_games.core.simultaneous import before_choices, defines, moves_seen, turns_at
from plyhall_games.core.view import MoveView, View
from plyhall_games.plugins.basic_checks import (
    BasicChecker,
    Nonconformance,
    are_numbers,
    is_hashable,
)
from plyhall_games.plugins.error_boundary import explain
from plyhall_games.plugins.watchdog import watchdog

__all__ = ["MAX_PLIES", "Nonconformance", "check_game"]

MAX_PLIES = 10_000


@watchdog()
def check_game(game: AnyGame, playouts: int = 20, seed: int = 0, seconds: float = math.inf) -> int:
    """Checks random playouts, and returns their number of states. Raises `Nonconformance`.

    No playout is begun after `seconds`.
    """
    checker, deadline, states = _Checker(game, random.Random(seed)), time.monotonic() + seconds, 0
    try:
        for _ in range(playouts):
            states += checker.play_one_game()
            if time.monotonic() > deadline:
                break
    except Nonconformance:
        raise
    except Exception as error:
        cause = str(error) if isinstance(error, GameError) else explain(error, None)
        raise checker.violation(cause) from error
    return states


class _Checker(BasicChecker):
    def __init__(self, game: AnyGame, rng: random.Random) -> None:
        super().__init__(game)
        self._rng = rng
        self._histories: dict[Hashable, Hashable] = {}
        self._observations: dict[Hashable, Hashable] = {}

    def play_one_game(self) -> int:
        game, self.moves = self.game, []
        state = game.initial_state()
        seen: dict[int | None, tuple[str, ...]] = dict.fromkeys((*self.seats, None), ())
        while True:
            self.check_state(state)
            self._check_views(state)
            self._check_notation(state)
            if game.is_end(state):
                self._require_text(game.end_reason(state), "end_reason()")
                return len(self.moves) + 1
            self.require(len(self.moves) < MAX_PLIES, f"no end after {MAX_PLIES} plies")
            self._check_actions(state, seen)
            action = self._rng.choice(game.actions(state))
            self._check_action(state, action)
            for seat in seen:
                seen[seat] += (game.describe(state, action, seat),)
                self._require_text(seen[seat][-1], "describe()")
            self.moves.append(game.move_text(state, action))
            state = game.successor(state, action)

    def _check_views(self, state: Hashable) -> None:
        for seat in (*self.seats, None):
            observation = self.game.observation(state, seat)
            self.require(is_hashable(observation), "an observation must be hashable")
            view = self.game.view(observation)
            self.require(isinstance(view, View), "view() must give a plyhall.View")
            are_lines = isinstance(view.notes, tuple | list) and {*map(type, view.notes)} <= {str}
            self.require(are_lines, "a view's notes must be a tuple of strings, one for each line")
            places = {(cell.column, cell.row) for cell in view.cells}
            on_board = all(x < len(view.columns) and y < len(view.rows) for x, y in places)
            self.require(on_board, "a cell of the view lies outside its columns and rows")
            self.require(len(places) == len(view.cells), "two cells of the view share a place")

    def _check_notation(self, state: Hashable) -> None:
        game = self.game
        if (text := game.position_text(state)) is not None:
            self.require(isinstance(text, str), "position_text() must give a string")
            read = game.parse_position(text)
            self.require(game.position_text(read) == text, f"{text!r} reads back as another")
            if not game.is_end(state):
                same_moves = list(game.actions(read)) == list(game.actions(state))
                self.require(same_moves, f"{text!r} reads back with other actions")

    def _check_actions(self, state: Hashable, seen: dict[int | None, tuple[str, ...]]) -> None:
        game = self.game
        actions, player = list(game.actions(state)), game.player(state)
        self.require(actions == list(game.actions(state)), "actions() changes from call to call")
        texts = tuple(game.move_text(state, action) for action in actions)
        for text in texts:
            self._require_text(text, "move_text()")
        self.require(len(set(texts)) == len(texts), "two actions are written alike")
        if player == CHANCE:
            return
        self.check_utilities(game.forfeit(state, player, "time"), "forfeit()")
        self._check_search_hints(state, actions)
        if game.facts.hidden_information:
            observation, past = game.observation(state, player), moves_seen(seen[player], state)
            self.require(
                self._histories.setdefault((player, observation), (past, texts)) == (past, texts),
                "states with one observation must have the same visible past and actions",
            )
            self.require(
                self._observations.setdefault((player, past), observation) == observation,
                "observation() shows a seat something that describe() never told it",
            )
            if defines(game, "sample_state") and before_choices(state) == state:
                self._check_samples(state)

    def _check_samples(self, state: Hashable) -> None:
        game = self.game
        for seat, turn in turns_at(game, state).items():
            text = observation_json(game, turn, seat)
            if (sample := game.sample_state(parse_observation(text), seat, self._rng)) is None:
                continue
            self.require(is_hashable(sample), "sample_state() must give a hashable state")
            is_alike = (
                not game.is_end(sample)
                and (alike := turns_at(game, sample).get(seat)) is not None
                and game.observation(alike, seat) == game.observation(turn, seat)
            )
            self.require(is_alike, "sample_state() gives a state that the seat can tell apart")
        if game.facts.bluffing:
            public = parse_observation(observation_json(game, state, None))
            if (sample := game.sample_state(public, None, self._rng)) is not None:
                is_alike = game.observation(sample, None) == game.observation(state, None)
                self.require(
                    is_alike, "sample_state() gives a state that a spectator can tell apart"
                )

    def _check_search_hints(self, state: Hashable, actions: list[Hashable]) -> None:
        """Checks the hints for a search, whose faults would only make a search weaker."""
        game, bound = self.game, self.game.facts.max_utility
        estimate = game.evaluate(state)
        numbers: list[Any] = list(estimate) if isinstance(estimate, tuple | list) else [estimate]
        is_valid = are_numbers(numbers) and (
            numbers == [estimate] or len(numbers) == len(self.seats)
        )
        self.require(is_valid, "evaluate() must give a number, or one for each seat")
        self.require(
            all(abs(number) <= bound for number in numbers),
            f"evaluate() gives {estimate}; scale it to within the facts' max_utility of {bound}",
        )
        are_legal = all(action in actions for action in game.noisy_actions(state))
        self.require(are_legal, "noisy_actions() gives an action that actions() does not")
        if defines(game, "move_priority"):
            priorities = [game.move_priority(state, action) for action in actions]
            self.require(are_numbers(priorities), "move_priority() must give a number")

    def _check_action(self, state: Hashable, action: Hashable) -> None:
        game = self.game
        text, before = game.move_text(state, action), repr(state)
        shown = game.move_view(state, action)
        self.require(isinstance(shown, MoveView), "move_view() must give a MoveView")
        for spelling in (text, shown.label):
            read = game.parse_move(state, spelling)
            self.require(read == action, f"the move {spelling!r} reads back as {read!r}")
        once = game.successor(state, action)
        self.require(repr(state) == before, "successor() changed the state that it was given")
        self.require(
            _compares_by_value(once) or once is game.successor(state, action),
            "equal states must compare equal: use a NamedTuple or @dataclass(frozen=True)",
        )
        same = once == game.successor(state, action)
        self.require(same, "successor() gives two answers; leave all randomness to CHANCE")
        if isinstance(game, CompiledGame):
            assert isinstance(state, bytes)
            self._check_position(game, state, text)

    def _check_position(self, game: CompiledGame, state: bytes, move: str) -> None:
        position = game.position(state)
        key = position.hash_key()
        position.play(move)
        self.require(position.hash_key() != key, f"{move} leaves the key as it was")
        if (text := game.position_text(position.snapshot())) is not None:
            afresh = game.position(game.parse_position(text)).hash_key()
            self.require(position.hash_key() == afresh, f"the key after {move} is not {text}'s")
        position.undo()
        restored = (position.snapshot(), position.hash_key()) == (state, key)
        self.require(restored, f"undoing {move} does not restore the position")

    def _require_text(self, text: object, source: str) -> None:
        is_line = isinstance(text, str) and text.isprintable() and text == text.strip() != ""
        self.require(is_line, f"{source} must give one line of text, not {text!r}")


def _compares_by_value(state: object) -> bool:
    return any("__eq__" in vars(each) for each in type(state).__mro__[:-1])
