"""The AI for hidden information: its equilibrium, its levels, its deadlines and its learning."""

import random
import threading
from collections import Counter

import pytest

from plyhall_ai.engine.engine import Engine, control_for
from plyhall_ai.players.imperfect_info import move_probabilities
from plyhall_ai.search.imperfect_info import background_solver
from plyhall_ai.search.imperfect_info.game_cache import cache_for
from plyhall_ai.search.imperfect_info.jobs import as_seen_by_mover
from plyhall_ai.search.imperfect_info.levels import LEVELS
from plyhall_ai.solving.equilibrium.zero_sum import TwoPlayerZeroSum
from plyhall_ai.solving.game_tree.expansion import expand
from plyhall_games.builtin.poker.hands import KuhnHand, LeducHand
from plyhall_games.catalog import load_game
from plyhall_games.core.errors import InvalidPosition
from plyhall_games.core.game import CHANCE, actions_by_text
from plyhall_protocol.jobs.job import Job, JobFailed, SearchLimits


def job_for(spec, moves, **fields):
    return as_seen_by_mover(Job(spec, moves=tuple(moves.split()), **fields))


def policy_of(spec, level):
    """Asks the AI about every information set, as a server would: by what the seat has seen."""
    game, policy = load_game(spec).single, {}

    def walk(state, moves):
        if game.is_end(state):
            return
        seat = game.player(state)
        if seat != CHANCE and (key := (seat, game.observation(state, seat))) not in policy:
            policy[key] = move_probabilities(job_for(spec, moves, level=level))
        for move, action in actions_by_text(game, state).items():
            walk(game.successor(state, action), f"{moves} {move}")

    walk(game.initial_state(), "")
    return policy


def exploitability(spec, level=8):
    zero_sum, policy = TwoPlayerZeroSum(expand(load_game(spec).single)), policy_of(spec, level)
    return (zero_sum.best_response(0, policy).value + zero_sum.best_response(1, policy).value) / 2


@pytest.mark.parametrize(
    ("spec", "moves", "move", "probability"),
    [
        ("king-jack", "K", "bet", 1),
        ("king-jack", "J", "bet", 1 / 3),
        ("king-jack", "J bet", "call", 2 / 3),
        ("king-jack", "K stay", "call", 1),
        ("king-jack", "K bet fold J", "bet", 1 / 3),
        ("kuhn", "K Q bet", "call", 1 / 3),
    ],
)
def test_it_plays_the_known_equilibrium(spec, moves, move, probability):
    assert move_probabilities(job_for(spec, moves))[move] == pytest.approx(probability, abs=0.01)


def test_the_guard_covers_the_richer_terminal_three_times_in_four():
    assert list(move_probabilities(job_for("checkpoints", "")).values()) == pytest.approx(
        [0.75, 0.25], 0.01
    )


def test_it_samples_its_strategy_by_the_seed():
    engine, bluff = Engine(1), lambda seed: job_for("king-jack", "J", seed=seed)
    moves = [engine.search(bluff(seed)).move for seed in range(600)]
    assert Counter(moves)["bet"] == pytest.approx(200, abs=35)
    assert [engine.search(bluff(seed)).move for seed in range(20)] == moves[:20]


def test_its_score_is_the_value_of_the_hand():
    assert Engine(1).search(job_for("kuhn", "J K bet")).score == 200
    assert Engine(1).search(job_for("kuhn", "K J bet")).score == -100


def test_leduc_at_full_strength_can_hardly_be_exploited():
    assert 0 <= exploitability("leduc") < 0.001


@pytest.mark.parametrize("spec", ["king-jack", "kuhn"])
def test_each_level_is_harder_to_exploit_than_the_last(spec):
    figures = [exploitability(spec, level) for level in LEVELS]
    assert figures == sorted(figures, reverse=True)
    assert figures[0] > 0.2 > 0.001 > figures[-1]


def test_a_deadline_is_met_and_the_solving_goes_on_at_the_next_job():
    may_begin = threading.Event()

    class HeldBack(LeducHand):
        def initial_state(self):
            may_begin.wait()
            return super().initial_state()

    def job():
        return control_for(Job("", limits=SearchLimits(0.004)))

    solver = background_solver.BackgroundSolver(HeldBack())
    assert solver.latest_snapshot(job(), None) is None
    may_begin.set()
    snapshots = []
    while not any(snapshots):
        snapshots.append(solver.latest_snapshot(job(), None))
    solver.close()
    assert snapshots[-1].values[0] == pytest.approx(-0.0856, abs=0.1)


def test_with_no_time_at_all_the_move_is_legal_and_marked(monkeypatch):
    monkeypatch.setattr(
        cache_for(load_game("leduc")), "solver", background_solver.BackgroundSolver(LeducHand())
    )
    job = job_for("leduc", "Ks Qh bet raise", limits=SearchLimits(seconds=1e-6))
    result = Engine(1).search(job)
    assert (result.move in ("fold", "call"), result.fallback) == (True, True)
    cache_for(load_game("leduc")).solver.close()


def test_a_game_that_is_too_large_is_not_solved(monkeypatch):
    monkeypatch.setattr(background_solver, "MAX_POSITIONS", 50)
    solver = background_solver.BackgroundSolver(KuhnHand())
    assert solver.latest_snapshot(control_for(Job("")), None) is None


@pytest.mark.parametrize(
    ("job", "cause"),
    [
        (Job("kuhn", moves=("K", "Q"), seat=0), "move 2 is nothing that this seat could have seen"),
        (Job("kuhn", moves=("?", "K"), seat=1), "not this seat's turn"),
        (Job("kuhn:hands=1", moves=("K", "?", "bet", "fold"), seat=0), "over"),
        (Job("kuhn", moves=("K", "?")), "needs a seat"),
    ],
)
def test_a_bad_job_is_refused_without_a_card_in_the_error(job, cause):
    with pytest.raises(JobFailed, match=cause) as failure:
        Engine(1).search(job)
    assert not {"K", "Q"} & set(str(failure.value))


def test_analysis_needs_the_deal_and_then_forgets_the_other_card():
    with pytest.raises(InvalidPosition, match=r"chance moves next.*J, Q"):
        job_for("kuhn", "K")
    assert job_for("kuhn", "K Q check") == job_for("kuhn", "J Q check")


def hands_against(spec, opponent, count):
    """The moves of so many hands, in which seat 0 plays at random."""
    game, rng, moves = load_game(spec), random.Random(1), []
    state = game.initial_state()
    while len(state.histories[0]) < count:
        actions = game.actions(state)
        is_theirs = game.player(state) == 1
        moves.append(opponent(state.hand, actions) if is_theirs else rng.choice(actions))
        state = game.successor(state, moves[-1])
    return " ".join(moves)


def always_call(hand, moves):
    return "call" if "call" in moves else "check"


def always_fold(hand, moves):
    return "fold" if "fold" in moves else "check"


def never_bluff(hand, moves):
    return "call" if "call" in moves else "bet" if hand.cards == ("K",) else "stay"


@pytest.mark.parametrize(
    ("spec", "opponent", "hands", "then", "answer"),
    [
        ("leduc:hands=99", always_call, 10, "Js Qh check check Ks", "check"),
        ("leduc:hands=99", always_call, 10, "Ks Qh", "bet"),
        ("leduc:hands=99", always_fold, 10, "Js Qh", "bet"),
        ("king-jack:hands=99", never_bluff, 41, "K bet", "fold"),
    ],
)
def test_exploit_learns_an_opponent(spec, opponent, hands, then, answer):
    moves = f"{hands_against(spec, opponent, hands)} {then}"
    assert move_probabilities(job_for(spec, moves, style="exploit"))[answer] == 1
    assert move_probabilities(job_for(spec, moves))[answer] < 0.99


def test_exploit_begins_with_the_equilibrium():
    assert move_probabilities(job_for("kuhn", "J Q", style="exploit")) == move_probabilities(
        job_for("kuhn", "J Q")
    )


def test_a_response_to_one_snapshot_is_not_given_for_the_next():
    cache, job = cache_for(load_game("kuhn")), job_for("kuhn", "K Q")
    snapshot = cache.solver.latest_snapshot(control_for(job), None)
    later = snapshot._replace(policy=dict(snapshot.policy))
    current_hand = cache.current_hand(0, job.moves, hands=1)
    assert cache.response(snapshot, current_hand) is snapshot.policy
    assert cache.response(later, current_hand) is later.policy
