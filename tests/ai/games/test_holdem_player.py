import os
import random
import subprocess
import sys
import time

import numpy as np
import pytest
from msgspec.structs import replace

from benchmarks.holdem import local_best_response, matches, opponents, table
from plyhall_ai.engine.engine import Engine
from plyhall_ai.games.holdem.hands import hand_index
from plyhall_ai.games.holdem.range_notation import parse_range
from plyhall_ai.search.imperfect_info.jobs import as_seen_by_mover
from plyhall_games.builtin.holdem import dealer, notation
from plyhall_games.builtin.holdem.cards import parse_cards
from plyhall_games.builtin.holdem.hand import RIVER, Stakes
from plyhall_games.catalog import load_game
from plyhall_games.core.game import CHANCE
from plyhall_games.core.observations import observation_json
from plyhall_protocol.jobs.job import Job, JobFailed, SearchLimits
from tests.support.holdem import played
from tests.support.paths import CHECKOUT

QUICK = SearchLimits(depth=1)
TO_THE_TURN = "raise 250, call, flop Kh, flop 7h, flop 2c, check, check, turn 3d"


def heads_up(own, other, moves, **fields):
    """A job for seat 2, the big blind."""
    deals = [f"deal 2 {own[:2]}", f"deal 1 {other[:2]}", f"deal 2 {own[2:]}", f"deal 1 {other[2:]}"]
    return as_seen_by_mover(Job("holdem", moves=(*deals, *moves.split(", ")), **fields))


def share_of_hands(policy, *kinds):
    return sum(row.mean() for move, row in policy.items() if move.kind in kinds)


def random_stakes(rng, seats):
    """With short blinds, antes and straddles, as a hand history may have."""
    stacks = tuple(int(10 ** rng.uniform(1.3, 5.3)) for _ in range(seats))
    blinds = [100, 50] if seats == 2 else [50, 100, rng.choice([0, 0, 200]), 0, 0, 0][:seats]
    return Stakes(seats - 1, stacks, tuple(blinds), (rng.choice([0, 0, 25]),) * seats, 100)


@pytest.mark.parametrize("seats", range(2, 7))
def test_its_move_is_legal_at_any_depth_and_after_any_bets(seats):
    spec, rng, engine, turns = f"holdem:hands=1,players={seats}", random.Random(seats), Engine(), 0
    game = load_game(spec)
    while turns < 25:
        state = game.parse_position(notation.stakes_text(random_stakes(rng, seats)))
        while not game.is_end(state):
            seat, move = game.player(state), rng.choice(game.actions(state))
            if seat != CHANCE:
                if seat == 0 or rng.random() < 0.2:
                    seen, level = observation_json(game, state, seat), rng.choice([1, 2, 8])
                    job = Job(spec, limits=QUICK, seat=seat, observation=seen, level=level)
                    game.parse_move(state, engine.search(job).move)
                    turns += 1
                limits = game.raise_range(state)
                odd = (
                    f"raise {int(limits[0] * (limits[1] / limits[0]) ** rng.random() ** 3)}"
                    if limits
                    else "call"
                )
                move = game.parse_move(state, rng.choices(["call", odd, "fold"], [7, 2, 1])[0])
            state = game.successor(state, move)


def test_it_sees_only_its_own_cards():
    jobs = [
        heads_up("KsQd", other, f"{TO_THE_TURN}, check, raise 333", limits=QUICK, multi_pv=9)
        for other in ("AsAd", "5s4d")
    ]
    assert jobs[0] == jobs[1]
    first, second = (Engine().search(job).lines for job in jobs)
    assert first == second
    assert sum(line.probability for line in first) == pytest.approx(1, abs=1e-3)


def test_it_cannot_move_for_a_seat_whose_cards_it_lacks():
    job = heads_up("KsQd", "AsAd", "raise 250")
    with pytest.raises(JobFailed, match="that seat's cards"):
        Engine().search(replace(job, moves=job.moves[:-1], observation=None, seat=None))


@pytest.mark.parametrize(("cards", "move"), [("KsKd", "call"), ("9s8c", "fold")])
def test_it_calls_a_shove_with_the_nuts_and_folds_nothing(cards, move):
    job = heads_up(cards, "AsAd", f"{TO_THE_TURN}, check, all-in", limits=SearchLimits(depth=8))
    assert Engine().search(job).move == move


def test_a_tables_list_of_moves_does_not_limit_its_sizes_but_a_few_candidates_do():
    job, engine = heads_up("AsAd", "5s4d", "raise 300", multi_pv=9), Engine()
    listed = ("fold", "call", "raise 500", "raise 600", "raise 900", "raise 10000")
    assert engine.search(replace(job, candidates=listed)).lines == engine.search(job).lines
    assert engine.search(replace(job, candidates=("raise 777",))).move == "raise 777"


def test_it_keeps_to_its_time_even_if_it_must_solve_the_whole_hand_again():
    moves = f"{TO_THE_TURN}, raise 111, raise 777, call, river 9s, raise 123, raise 1234"
    job, started = heads_up("KsQd", "AsAd", moves, limits=SearchLimits(0.3)), time.thread_time()
    assert Engine().search(job).nodes > 0
    assert time.thread_time() - started < 0.6


def test_push_or_fold_at_ten_blinds_is_near_the_known_equilibrium():
    """It shoves 58% of hands, and calls with 37%."""
    ai, hand = table.AI(depth=60), table.first_turn(2, big_blinds=10)
    opening = ai(hand)
    assert {move.kind for move in opening} == {"fold", "raise"}
    assert share_of_hands(opening, "raise") == pytest.approx(0.58, abs=0.04)
    answer = ai(dealer.after(hand, dealer.Move("raise", 1000)))
    assert share_of_hands(answer, "call") == pytest.approx(0.37, abs=0.04)


def test_a_short_stack_among_deep_ones_is_called_by_its_price():
    policy = table.AI(depth=10)(played([10_000, 10_000, 250], "all-in,fold"))
    assert share_of_hands(policy, "call") > 0.8


@pytest.mark.parametrize(
    ("bets", "least", "most"), [("all-in", 0.02, 0.1), ("raise 250,call,all-in", 0.03, 0.2)]
)
def test_it_does_not_pay_off_a_huge_bet_that_it_would_never_make(bets, least, most):
    assert least < share_of_hands(table.AI(depth=20)(played([10_000] * 2, bets)), "call") < most


def test_large_antes_loosen_it():
    usual, rich = (table.AI(depth=8)(played([10_000] * 6, ante=ante)) for ante in (0, 100))
    assert share_of_hands(usual, "fold") > 0.8
    assert share_of_hands(rich, "fold") < 0.65


def test_no_move_is_valued_below_what_it_puts_in():
    job = heads_up("7s3c", "AsAd", f"{TO_THE_TURN}, check, raise 200", limits=QUICK, multi_pv=9)
    scores = {line.move: line.score for line in Engine().search(job).lines}
    assert scores["fold"] == 0
    assert scores["call"] >= -200


def test_with_no_time_it_solves_only_the_present_turn():
    moves = f"{TO_THE_TURN}, raise 111, raise 777, call, river 9s, raise 123, raise 1234"
    hurried, brief = (
        Engine().search(heads_up("KsQd", "AsAd", moves, limits=limits)).nodes
        for limits in (SearchLimits(0.001), QUICK)
    )
    assert 0 < hurried < brief / 3


def test_a_turn_is_solved_alike_however_many_threads_numpy_has():
    program = f"""
from {__name__} import *
job = heads_up("KsQd", "AsAd", TO_THE_TURN, limits=SearchLimits(depth=8), multi_pv=9)
print([(line.move, line.score) for line in Engine().search(job).lines])
"""
    one, two = (
        subprocess.check_output(
            [sys.executable, "-c", program],
            cwd=CHECKOUT,
            env=os.environ | {"OPENBLAS_NUM_THREADS": threads},
        )
        for threads in "12"
    )
    assert b"check" in one
    assert one == two


def test_a_timid_level_calls_one_chip_more():
    policy = table.AI(2, level=2)(played([2001, 10_000], "raise 2000,all-in"))
    assert policy[dealer.CALL][hand_index(parse_cards("Js9h"))] > 0.99


def test_weak_levels_are_loose_or_timid_but_raise_with_aces():
    hand, aces = table.first_turn(6), hand_index(parse_cards("AsAd"))
    loose, timid, sound = (table.AI(2, level)(hand) for level in (1, 2, 8))
    entering = [share_of_hands(policy, "call", "raise") for policy in (loose, timid, sound)]
    assert entering[0] > 2 * entering[2] and entering[1] < 0.7 * entering[2]
    assert share_of_hands(loose, "call") > 3 * share_of_hands(loose, "raise")
    assert min(policy[dealer.Move("raise", 250)][aces] for policy in (loose, timid)) > 0.9


def test_the_estimate_of_a_win_rate_agrees_with_plain_play():
    def bets_a_pair(hand):
        """It folds the rest to a bet, so the checked-down value alone would be far off."""
        call = dealer.CALL if hand.to_call else dealer.CHECK
        if hand.street != RIVER or not hand.raise_range:
            return {call: np.ones(1326)}
        is_pair = parse_range("22+")
        if hand.to_call:
            return {call: is_pair, dealer.FOLD: 1 - is_pair}
        return {dealer.Move("raise", 200): is_pair, call: 1 - is_pair}

    def bluffs(hand):
        if hand.street == RIVER and not hand.to_call:
            return {dealer.Move("raise", 100): np.ones(1326)}
        return opponents.always_call(hand)

    estimate, error = matches.win_rate(bluffs, bets_a_pair, 2, boards=8, seed=0)
    plain, plain_error = matches.win_rate(bluffs, bets_a_pair, 2, boards=400, seed=0, plain=True)
    assert error < plain_error < 10
    assert estimate == pytest.approx(plain, abs=error + plain_error)


def test_local_best_response_wins_the_blinds_from_a_player_who_always_folds():
    mean, error = local_best_response.measure(local_best_response.always_fold, 4, seed=0)
    assert (mean, error) == pytest.approx((750, 0), abs=0.1)
