"""The rules interface over one of OpenSpiel's games."""

import functools
import json
import random
from collections import Counter
from collections.abc import Hashable, Sequence
from typing import Any

import pyspiel

from plyhall_games.core.game import CHANCE, Facts, Game
from plyhall_games.core.observations import has_observation, observation_json
from plyhall_games.core.playouts import fast_playout
from plyhall_games.core.simultaneous import SimultaneousGame
from plyhall_games.core.view import View

_MAX_TEXT_LENGTH = 60
_MAX_RESAMPLES = 1_000
_SIMULTANEOUS = int(pyspiel.PlayerId.SIMULTANEOUS)
# `resample_from_infostate` depends only on what the player knows in these. In some others, such as
# gin_rummy, it returns the true state.
RESAMPLED_GAMES = ("euchre", "hearts", "kuhn_poker", "leduc_poker", "oh_hell", "universal_poker")


class State:
    """One of OpenSpiel's states, which is never changed. Its history is its identity."""

    __slots__ = ("raw", "texts")

    def __init__(self, raw: Any) -> None:
        self.raw = raw
        self.texts: dict[int, dict[int, str]] | None = None
        """For each player whose moves have been written: each action's text."""

    def __eq__(self, other: object) -> bool:
        return isinstance(other, State) and self.raw.history() == other.raw.history()

    def __hash__(self) -> int:
        return hash(tuple(self.raw.history()))

    def __repr__(self) -> str:
        return str(self.raw)

    def text_of(self, player: int, action: int) -> str:
        """OpenSpiel's text on one line, with the action's number if another is written alike."""
        self.texts = self.texts or {}
        if player not in self.texts:
            raw = self.raw
            legal = _outcomes(raw) if player == CHANCE else raw.legal_actions(player)
            texts = [_one_line(raw.action_to_string(player, each)) for each in legal]
            counts = Counter(texts)
            self.texts[player] = {
                each: text if text and counts[text] == 1 else f"{text}#{each}"
                for each, text in zip(legal, texts, strict=True)
            }
        return self.texts[player][action]


class _Rules(Game[State, Any]):
    """What sequential and simultaneous games have in common."""

    def __init__(self, spiel: Any, facts: Facts) -> None:
        self.spiel, self.facts = spiel, facts
        self._has_recall = spiel.get_type().provides_information_state_string

    def initial_state(self) -> State:
        return State(self.spiel.new_initial_state())

    def is_end(self, state: State) -> bool:
        is_terminal: bool = state.raw.is_terminal()
        return is_terminal

    def utility(self, state: State) -> Sequence[float]:
        returns: list[float] = state.raw.returns()
        return returns

    def probabilities(self, state: State) -> Sequence[float]:
        return [odds for _, odds in state.raw.chance_outcomes() if odds]

    def observation(self, state: State, seat: int | None) -> Hashable:
        """With hidden information, OpenSpiel's text. It has none for a spectator."""
        if not self.facts.hidden_information:
            return state
        return "" if seat is None else self._known_to(state.raw, seat)

    def view(self, observation: Hashable) -> View:
        lines = str(observation).expandtabs().rstrip().splitlines()
        return View(notes=tuple(lines or ["There is nothing to see."]))

    def split_moves(self, text: str) -> list[str]:
        """Moves are divided by semicolons, or if there are none, by spaces."""
        moves = text.split(";") if ";" in text else text.split()
        return [move.strip() for move in moves if move.strip()]

    def _known_to(self, raw: Any, seat: int) -> str:
        text: str = (raw.information_state_string if self._has_recall else raw.observation_string)(
            seat
        )
        return text

    def _news(self, before: Any, after: Any, seat: int | None) -> str:
        """The words that a move adds to what a seat knows. They can tell it nothing more."""
        if seat is None:
            return "?"
        old, new = (Counter(self._known_to(each, seat).split()) for each in (before, after))
        return _one_line(" ".join((new - old).elements())) or "?"


class SequentialRules(_Rules):
    """An action is OpenSpiel's number for it."""

    def player(self, state: State) -> int:
        player: int = state.raw.current_player()  # OpenSpiel's chance is -1 too.
        return player

    def actions(self, state: State) -> Sequence[int]:
        if self.facts.chance and state.raw.is_chance_node():
            return _outcomes(state.raw)
        legal: list[int] = state.raw.legal_actions()
        return legal

    def successor(self, state: State, action: int) -> State:
        return State(state.raw.child(action))

    def move_text(self, state: State, action: int) -> str:
        return state.text_of(state.raw.current_player(), action)

    def describe(self, state: State, action: int, seat: int | None) -> str:
        if not self.facts.hidden_information or seat == state.raw.current_player():
            return self.move_text(state, action)
        return self._news(state.raw, state.raw.child(action), seat)

    def sample_state(self, observation: Any, seat: int | None, rng: random.Random) -> State | None:
        if seat is None or not (history := getattr(observation, "example", None)):
            return None
        raw = _resampled(_replayed(self, history), seat, rng)
        return None if raw is None else State(raw)

    def fast_playout(self, state: State, rng: random.Random, max_plies: int) -> tuple[State, int]:
        """It changes one copy, where `successor` would make a copy for each move."""
        raw, plies, uniform = state.raw.clone(), 0, rng.random
        while plies < max_plies and (legal := raw.legal_actions()):
            if raw.is_chance_node():
                outcomes, odds = zip(*raw.chance_outcomes(), strict=True)
                raw.apply_action(rng.choices(outcomes, odds)[0])
            else:
                raw.apply_action(legal[int(uniform() * len(legal))])
            plies += 1
        return State(raw), plies

    def observation_json(self, state: State, seat: int | None) -> str:
        """The text, and if OpenSpiel can give one, an example of a history that fits it."""
        if not self.facts.hidden_information:
            return json.dumps(str(state))
        fields: dict[str, object] = {"text": self.observation(state, seat)}
        if (
            seat == state.raw.current_player()
            and self.spiel.get_type().short_name in RESAMPLED_GAMES
        ):
            example = _resampled(state.raw, seat, random.Random(0))
            fields["example"] = [] if example is None else example.history()
        return json.dumps(fields)

    def has_observation(self, state: State, seat: int, text: str) -> bool:
        return bool(json.loads(text)["text"] == self.observation(state, seat))


class SimultaneousRules(_Rules, SimultaneousGame[State, tuple[int, int]]):
    """An action is its player, and OpenSpiel's number for it."""

    def movers(self, state: State) -> Sequence[int]:
        if (player := state.raw.current_player()) != _SIMULTANEOUS:
            return (player,)
        return [seat for seat in range(len(self.facts.seats)) if state.raw.legal_actions(seat)]

    def actions_of(self, state: State, seat: int) -> Sequence[tuple[int, int]]:
        legal = _outcomes(state.raw) if seat == CHANCE else state.raw.legal_actions(seat)
        return [(seat, action) for action in legal]

    def joint_successor(self, state: State, actions: tuple[tuple[int, int], ...]) -> State:
        raw, chosen = state.raw.clone(), dict(actions)
        if raw.is_simultaneous_node():
            seats = range(len(self.facts.seats))
            raw.apply_actions([chosen.get(seat, pyspiel.INVALID_ACTION) for seat in seats])
        else:
            raw.apply_action(actions[0][1])
        return State(raw)

    def move_text(self, state: State, action: tuple[int, int]) -> str:
        return state.text_of(*action)

    def describe(self, state: State, action: tuple[int, int], seat: int | None) -> str:
        if not self.facts.hidden_information:
            return self.move_text(state, action)
        if state.raw.is_simultaneous_node():
            return "?"  # What a round shows depends on all its moves, so only the board has it.
        return self._news(state.raw, state.raw.child(action[1]), seat)


observation_json.register(SequentialRules, SequentialRules.observation_json)
fast_playout.register(SequentialRules, SequentialRules.fast_playout)
has_observation.register(SequentialRules, SequentialRules.has_observation)


def _outcomes(raw: Any) -> list[int]:
    return [outcome for outcome, odds in raw.chance_outcomes() if odds]


def _one_line(text: str) -> str:
    return " ".join(text.split())[:_MAX_TEXT_LENGTH].rstrip()


def _resampled(raw: Any, seat: int | None, rng: random.Random) -> Any:
    """In hearts, OpenSpiel may deal a seat too few cards, so each sample is played out first."""
    for _ in range(_MAX_RESAMPLES):
        sampler = pyspiel.UniformProbabilitySampler(rng.getrandbits(31), 0.0, 1.0)
        trial = (sample := raw.resample_from_infostate(seat, sampler)).clone()
        while legal := trial.legal_actions():
            trial.apply_action(legal[0])
        if trial.is_terminal():
            return sample
    return None


@functools.lru_cache(maxsize=1)
def _replayed(rules: _Rules, history: tuple[int, ...]) -> Any:
    raw = rules.spiel.new_initial_state()
    for action in history:
        raw.apply_action(action)
    return raw
