"""The searches for hidden games that are too large to solve."""

import random
from collections import Counter

import pytest
from msgspec.structs import replace

from plyhall.runtime import user_games
from plyhall_ai.core.control import SearchControl
from plyhall_ai.engine.engine import Engine
from plyhall_ai.players import sampled
from plyhall_ai.search.imperfect_info.jobs import as_seen_by_mover
from plyhall_ai.search.sampled.beliefs import belief_for
from plyhall_ai.search.sampled.simulator import Simulator
from plyhall_games.catalog import load_game
from plyhall_games.core.game import state_after
from plyhall_protocol.jobs.job import Job, JobFailed, SearchLimits
from tests.support.example_games import EXAMPLES, random_moves

HEARTS, DICE = ((EXAMPLES / name).read_text() for name in ("hearts.py", "liars_dice.py"))
SIGNAL = """
from plyhall import CHANCE, Facts, Game

class Signal(Game):
    "A hidden coin, a signal that is right nine times in ten, and a guess."
    facts = Facts(name="coin", seats=("A",), chance=True, hidden_information=True, zero_sum=False)
    def initial_state(self): return ()
    def player(self, state): return CHANCE if len(state) < 2 else 0
    def actions(self, state): return "HT"
    def probabilities(self, state):
        return {(): (.25, .75), ("H",): (.9, .1), ("T",): (.1, .9)}[state]
    def successor(self, state, action): return (*state, action)
    def is_end(self, state): return len(state) == 3
    def utility(self, state): return (state[0] == state[2],)
    def observation(self, state, seat): return state[1:]
    def describe(self, state, action, seat): return action if state else "?"
"""


@pytest.fixture
def spec_of(command):
    def spec_of(text, options="", *, own_sampler=True):
        text = text if own_sampler else text.replace("def sample_state", "def unused")
        return user_games.game_spec(command.write("game.py", text) + options)

    return spec_of


def job_after(spec, moves, nodes=3_000, **fields):
    return as_seen_by_mover(Job(spec, None, tuple(moves), SearchLimits(nodes=nodes), **fields))


def strategy(job, game=None):
    decision = sampled.search(game or load_game(job.game), job, SearchControl())
    assert not decision.is_fallback
    return {each.move: each.probability for each in decision.candidates}


def samples(job, count):
    simulator = Simulator(load_game(job.game), random.Random(1), SearchControl(), None)
    belief, simulator.nodes = belief_for(job, simulator), 10**9
    return [belief.sample() for _ in range(count)]


@pytest.mark.parametrize("own_sampler", [True, False])
@pytest.mark.parametrize("plies", [53, 75, 92])
def test_sampled_deals_fit_what_the_seat_saw_and_differ(spec_of, own_sampler, plies):
    game = load_game(spec := spec_of(HEARTS, own_sampler=own_sampler))
    moves = random_moves(game, random.Random(plies), plies)
    true, job = state_after(game, None, moves), job_after(spec, moves)
    drawn = samples(job, 40)
    assert {game.observation(each, job.seat) for each in drawn} == {
        game.observation(true, job.seat)
    }
    assert len(set(drawn)) > 3
    for start in range(0, len(true.played), 4):
        (_, led), *others = true.played[start : start + 4]
        void = [seat for seat, card in others if card[1] != led[1]]
        assert not [
            card
            for each in drawn
            for seat in void
            for card in each.hands[seat]
            if card[1] == led[1]
        ]


def test_the_default_sampler_follows_bayes_rule(spec_of):
    coins = Counter(state[0] for state in samples(job_after(spec_of(SIGNAL), "TH"), 3_000))
    assert coins["H"] / 3_000 == pytest.approx(0.25 * 0.9 / (0.25 * 0.9 + 0.75 * 0.1), abs=0.04)


@pytest.mark.parametrize("own_sampler", [True, False])
@pytest.mark.parametrize("name", ["hearts", "dice"])
def test_two_deals_that_look_alike_give_the_same_move_under_one_seed(spec_of, name, own_sampler):
    if name == "hearts":
        spec = spec_of(HEARTS, own_sampler=own_sampler)
        deal = list(load_game(spec).initial_state().stock)  # South has the two of clubs.
        other = [*deal[:6], deal[7], deal[6], *deal[8:]]  # North and East exchange a card.
        games = [*deal, "2C"], [*other, "2C"]
    else:
        spec = spec_of(DICE, ":dice=2,players=3", own_sampler=own_sampler)
        games = ["1", "2", "3", "3", "4", "5", "1x3"], ["6", "6", "3", "3", "1", "1", "1x3"]
    for seed in range(2):
        one, other = (Engine(1).search(job_after(spec, moves, 1_500, seed=seed)) for moves in games)
        assert replace(one, seconds=0) == replace(other, seconds=0)
        assert one.nodes >= 1_500 and not one.fallback


def test_it_gives_away_the_queen_of_spades(spec_of):
    game = load_game(spec := spec_of(HEARTS))
    clubs, diamonds, spades, hearts = (
        game.initial_state().stock[n : n + 13] for n in range(0, 52, 13)
    )
    hands = clubs[:7] + diamonds[:6], (*diamonds[6:], *hearts[:3], "2S", "3S", "QS")
    rest = [card for card in (*clubs, *spades, *hearts) if card not in hands[0] + hands[1]]
    deal = [card for cards in zip(*hands, rest[::2], rest[1::2], strict=True) for card in cards]
    assert strategy(job_after(spec, [*deal, "2C"], 25_000))["QS"] == 1


def test_a_bid_that_cannot_be_true_is_called_and_one_that_must_be_is_not(spec_of):
    spec = spec_of(DICE, ":dice=2")
    assert strategy(job_after(spec, ["1", "1", "2", "3", "3x5"], 8_000))["liar"] > 0.9
    assert strategy(job_after(spec, ["1", "1", "5", "5", "2x5"], 8_000))["liar"] == 0


def test_sampled_cfr_finds_the_mixture_of_a_simultaneous_move(command):
    name = command.write("biased.csv", ",left,right\nleft,3,-1\nright,-1,1\n")
    for seat in (0, 1):
        job = Job(user_games.game_spec(name), seat=seat, limits=SearchLimits(nodes=20_000))
        assert strategy(job)["left"] == pytest.approx(1 / 3, abs=0.07)


def test_a_choice_in_the_open_round_does_not_reach_the_search():
    game = load_game(spec := user_games.game_spec(str(EXAMPLES / "goofspiel.py")))
    limits = SearchLimits(nodes=2_000)
    one, other = (strategy(Job(spec, None, ("7", bid), limits, seat=1), game) for bid in "16")
    assert one == other


def test_a_repeated_matrix_is_played_by_the_equilibrium_of_one_round(command):
    spec = user_games.game_spec(f"{EXAMPLES / 'prisoners_dilemma.csv'}:rounds=500")
    result = Engine(1).search(Job(spec, moves=("cooperate",) * 600, seat=1))
    assert (result.move, result.score) == ("defect", 100)


def test_a_move_that_could_not_be_searched_is_a_marked_fallback(spec_of):
    game = load_game(spec := spec_of(HEARTS, own_sampler=False))
    job = replace(
        job_after(spec, random_moves(game, random.Random(1), 80)), limits=SearchLimits(1e-9)
    )
    result = Engine(1).search(replace(job, candidates=("2H", "3H")))
    assert result.fallback and result.move in ("2H", "3H")
    with pytest.raises(JobFailed, match="fits what this seat saw"):
        Engine(1).search(job)


def test_a_seat_that_withdrew_does_not_stop_the_search(spec_of):
    withdraws = """
    def withdrawal(self, state, seat):
        return 0 if not state.bids and self.player(state) != CHANCE else None
    def parse_move(self, state, text):
        return 0 if text == "1x1" else super().parse_move(state, text)
"""
    text = DICE.replace("if state.bids else bids", "if state.bids else bids[1:]") + withdraws
    job = job_after(spec_of(text, ":players=3", own_sampler=False), ["1", "2", "3", "1x1"])
    assert not Engine(1).search(job).fallback
