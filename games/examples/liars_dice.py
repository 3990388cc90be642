"""Liar's dice, a game of bluffing. Play it with: plyhall play liars_dice.py:dice=2"""

from dataclasses import replace
from typing import NamedTuple

from plyhall import CHANCE, Facts, Game, View

FACES = range(1, 7)
WILD = 6
LIAR = "liar"


class State(NamedTuple):
    rolled: tuple[int, ...] = ()
    """The first seat's dice, then the second's, and so on."""
    bids: tuple[int, ...] = ()
    """Each bid's place among all the bids, from the lowest."""
    is_called: bool = False


class Observation(NamedTuple):
    own: tuple[int, ...]
    bids: tuple[int, ...]
    shown: tuple[int, ...]
    """Every die, once a bid has been called."""


def count_and_face(bid):
    return bid // 6 + 1, bid % 6 + 1


def bid_text(bid):
    return "{}x{}".format(*count_and_face(bid))


class LiarsDice(Game):
    facts = Facts(
        name="liars-dice",
        title="Liar's dice",
        chance=True,
        hidden_information=True,
        bluffing=True,
        options={"dice": 1, "players": 2},
        rules="Each player sees only their own dice. In turn, bid that the table holds at least so "
        "many of a face, with sixes wild. Each bid needs a higher count, or the same count and a "
        "higher face. Or call the last bidder a liar: whichever of you is wrong loses.",
        move_help="2x5 bids two fives, and liar calls the last bid.",
    )

    def __init__(self, dice, players):
        if not (1 <= dice <= 6 and 2 <= players <= 6):
            raise ValueError("there are 2 to 6 players, with 1 to 6 dice each")
        self.dice, self.players = dice, players
        self.facts = replace(self.facts, seats=tuple(f"Player {n + 1}" for n in range(players)))

    def initial_state(self):
        return State()

    def player(self, state):
        is_rolling = len(state.rolled) < self.dice * self.players
        return CHANCE if is_rolling else len(state.bids) % self.players

    def actions(self, state):
        if self.player(state) == CHANCE:
            return FACES
        bids = range(6 * len(state.rolled))
        return [*bids[state.bids[-1] + 1 :], LIAR] if state.bids else bids

    def successor(self, state, action):
        if self.player(state) == CHANCE:
            return State((*state.rolled, action))
        if action == LIAR:
            return State(state.rolled, state.bids, is_called=True)
        return State(state.rolled, (*state.bids, action))

    def is_end(self, state):
        return state.is_called

    def utility(self, state):
        count, face = count_and_face(state.bids[-1])
        is_true = sum(die in (face, WILD) for die in state.rolled) >= count
        caller, bidder = self.player(state), (self.player(state) - 1) % self.players
        utilities = [0] * self.players
        utilities[caller], utilities[bidder] = (-1, 1) if is_true else (1, -1)
        return utilities

    def end_reason(self, state):
        return "a false bid" if self.utility(state)[self.player(state)] > 0 else "a true bid"

    def move_text(self, state, action):
        return str(action) if self.player(state) == CHANCE or action == LIAR else bid_text(action)

    def describe(self, state, action, seat):
        if self.player(state) == CHANCE and len(state.rolled) // self.dice != seat:
            return "?"
        return self.move_text(state, action)

    def observation(self, state, seat):
        own = () if seat is None else state.rolled[seat * self.dice : (seat + 1) * self.dice]
        return Observation(own, state.bids, state.rolled if state.is_called else ())

    def sample_state(self, observation, seat, rng):
        rolled = rng.choices(FACES, k=self.dice * self.players)
        if seat is not None:
            rolled[seat * self.dice : (seat + 1) * self.dice] = observation.own
        return State(tuple(rolled), observation.bids)

    def view(self, observation):
        lines = {
            "Your dice": map(str, sorted(observation.own)),
            "Bids": map(bid_text, observation.bids),
            "All the dice": map(str, observation.shown),
        }
        texts = {title: " ".join(words) for title, words in lines.items()}
        return View(notes=tuple(f"{title}: {text}" for title, text in texts.items() if text))
