"""Plays a game at random and checks that it keeps the promises of the rules interface."""

import math
import random
from collections.abc import Hashable

from plyhall_games.compiled_game import CompiledGame
from plyhall_games.game import CHANCE
from plyhall_games.registry import AnyGame

MAX_PLIES = 10_000


class Nonconformance(Exception):
    """A broken promise, with the moves that show it."""


def check_game(game: AnyGame, playouts: int = 20, seed: int = 0) -> int:
    """Returns how many states were checked. Raises `Nonconformance`."""
    checker = _Checker(game, random.Random(seed))
    return sum(checker.play_one_game() for _ in range(playouts))


class _Checker:
    def __init__(self, game: AnyGame, chooser: random.Random) -> None:
        self._game = game
        self._chooser = chooser
        self._seats = range(len(game.facts.seats))
        self._moves: list[str] = []
        self._pasts: dict[Hashable, Hashable] = {}

    def play_one_game(self) -> int:
        game, self._moves = self._game, []
        state = game.initial_state()
        seen: dict[int, tuple[str, ...]] = dict.fromkeys(self._seats, ())
        while not game.is_end(state):
            self._require(len(self._moves) < MAX_PLIES, f"no end after {MAX_PLIES} plies")
            self._check_state(state)
            self._check_turn(state, seen)
            action = self._chooser.choice(game.actions(state))
            self._check_action(state, action)
            for seat in self._seats:
                seen[seat] += (game.describe(state, action, seat),)
            self._moves.append(game.move_text(state, action))
            state = game.successor(state, action)
        self._check_state(state)
        self._check_utilities(list(game.utility(state)), "utility()")
        return len(self._moves) + 1

    def _check_state(self, state: Hashable) -> None:
        game = self._game
        self._require(_is_hashable(state), "a state must be hashable: use tuples, not lists")
        for seat in (*self._seats, None):
            observation = game.observation(state, seat)
            self._require(_is_hashable(observation), "an observation must be hashable")
            view = game.view(observation)
            places = {(cell.column, cell.row) for cell in view.cells}
            on_board = all(x < len(view.columns) and y < len(view.rows) for x, y in places)
            self._require(on_board, "a cell of the view lies outside its columns and rows")
            self._require(len(places) == len(view.cells), "two cells of the view share a place")
        if (text := game.position_text(state)) is not None:
            read = game.parse_position(text)
            self._require(game.position_text(read) == text, f"{text!r} reads back as another")
            if not game.is_end(state):
                same_moves = list(game.actions(read)) == list(game.actions(state))
                self._require(same_moves, f"{text!r} reads back with other actions")

    def _check_turn(self, state: Hashable, seen: dict[int, tuple[str, ...]]) -> None:
        game = self._game
        actions, player = list(game.actions(state)), game.player(state)
        self._require(bool(actions), "actions() is empty, yet is_end() is false")
        self._require(actions == list(game.actions(state)), "actions() changes from call to call")
        texts = tuple(game.move_text(state, action) for action in actions)
        self._require(len(set(texts)) == len(texts), "two actions are written alike")
        if player == CHANCE:
            self._require(game.facts.chance, "chance moves, but the facts do not say chance=True")
            odds = game.probabilities(state)
            sound = len(odds) == len(actions) and min(odds) > 0 and math.isclose(sum(odds), 1)
            self._require(sound, "probabilities() must give each action a share of 1")
            return
        self._require(player in self._seats, f"player() gives {player!r}, which is no seat")
        self._check_utilities(list(game.forfeit(state, player, "time")), "forfeit()")
        if game.facts.hidden_information:
            past = self._pasts.setdefault(
                (player, game.observation(state, player)), (seen[player], texts)
            )
            self._require(
                past == (seen[player], texts),
                "states with one observation must have the same visible past and actions",
            )

    def _check_action(self, state: Hashable, action: Hashable) -> None:
        game = self._game
        text, before = game.move_text(state, action), repr(state)
        for spelling in (text, game.move_view(state, action).label):
            read = game.parse_move(state, spelling)
            self._require(read == action, f"the move {spelling!r} reads back as {read!r}")
        same = game.successor(state, action) == game.successor(state, action)
        self._require(same, "successor() gives two answers; leave all randomness to CHANCE")
        self._require(repr(state) == before, "successor() changed the state that it was given")
        if isinstance(game, CompiledGame):
            assert isinstance(state, bytes)
            self._check_position(game, state, text)

    def _check_position(self, game: CompiledGame, state: bytes, move: str) -> None:
        position = game.position(state)
        key = position.hash_key()
        position.play(move)
        self._require(position.hash_key() != key, f"{move} leaves the key as it was")
        if (text := game.position_text(position.snapshot())) is not None:
            afresh = game.position(game.parse_position(text)).hash_key()
            self._require(position.hash_key() == afresh, f"the key after {move} is not {text}'s")
        position.undo()
        restored = (position.snapshot(), position.hash_key()) == (state, key)
        self._require(restored, f"undoing {move} does not restore the position")

    def _check_utilities(self, utilities: list[float], source: str) -> None:
        facts = self._game.facts
        self._require(len(utilities) == len(self._seats), f"{source} needs a number for each seat")
        bounded = all(abs(utility) <= facts.max_utility for utility in utilities)
        self._require(bounded, f"{source} gives {utilities}, beyond the facts' max_utility")
        balanced = not facts.zero_sum or math.isclose(sum(utilities), 0, abs_tol=1e-9)
        self._require(balanced, f"{source} gives {utilities}, but the facts say zero_sum")

    def _require(self, holds: bool, complaint: str) -> None:
        if not holds:
            where = f"after {' '.join(self._moves[-40:])}" if self._moves else "at the start"
            raise Nonconformance(f"{complaint} ({where})")


def _is_hashable(value: object) -> bool:
    try:
        hash(value)
    except TypeError:
        return False
    return True
