import contextlib
import random

import numpy as np
import pytest

from ai.training.holdem import deals, train
from benchmarks.holdem.river import exploitability
from plyhall_ai.games.holdem.betting import ALL_IN, CALL, FOLD, BetSizes, Betting
from plyhall_ai.games.holdem.blueprint import BLUEPRINTS, FOLDER, Blueprint
from plyhall_ai.games.holdem.card_abstraction import bucket_table, hand_classes
from plyhall_ai.games.holdem.dealers import RangeDealer
from plyhall_ai.games.holdem.hands import HAND_CARDS, hand_index
from plyhall_ai.games.holdem.range_notation import parse_range
from plyhall_ai.games.holdem.resolver import Resolver
from plyhall_ai.games.holdem.sampled_cfr import SampledCfr
from plyhall_ai.games.holdem.search import RIVER_SIZES
from plyhall_ai.games.holdem.situation import compact_move
from plyhall_ai.games.holdem.translation import translate
from plyhall_games.builtin.holdem import dealer
from plyhall_games.builtin.holdem.cards import parse_cards
from plyhall_games.builtin.holdem.evaluator import equities, hand_rank
from plyhall_games.builtin.holdem.hand import Stakes, seats_after

RIVER = parse_cards("Ks 8d 5c 3h 2s")
NUTS_OR_AIR = {0: parse_range("AA, 7c6c, 7d6d, 7h6h, 7s6s, 7c6d, 7d6c"), 1: parse_range("QQ")}
ONLY_ALL_IN = BetSizes([], [], [], [])


def held(text):
    return hand_index(parse_cards(text))


def solved(root, board, ranges, sizes, iterations, line=()):
    solver = Resolver(root, board, ranges, sizes, line)
    for _ in range(iterations):
        solver.iterate()
    return solver


def test_hands_are_numbered_in_the_order_of_their_table():
    assert [hand_index(cards) for cards in HAND_CARDS.tolist()] == list(range(1326))


@pytest.mark.parametrize("seats", range(2, 7))
def test_the_compact_betting_follows_the_rules_and_pays_as_they_do(seats):
    rng = random.Random(seats)
    for _ in range(150):
        stacks = tuple(rng.randrange(101, 3000) for _ in range(seats))
        blinds = (100, 50) if seats == 2 else (50, 100, 0, 0, 0, 0)[:seats]
        hand, betting = dealer.new_hand(Stakes(seats - 1, stacks, blinds, (0,) * seats, 100)), None
        while hand.stage != "over":
            move = rng.choice(dealer.listed_moves(hand))
            if hand.stage == "betting":
                real = Betting.of_hand(hand)
                if betting and betting.mover is not None:
                    assert (betting.mover, betting.street) == (hand.actor, hand.street)
                betting = real.after(compact_move(real, move))
            hand = dealer.after(hand, move)
        is_shown = len(hand.board) == 5
        ranks = [hand_rank(cards + hand.board) if is_shown else 0 for cards in hand.holes]
        gains = [betting.net_gain(seat, ranks) for seat in seats_after(seats - 1, stacks)]
        assert gains == pytest.approx(hand.payoffs, abs=seats)


def test_a_draw_and_a_made_hand_of_like_strength_are_told_apart():
    classes = hand_classes(parse_cards("Kh 7h 2c"))
    (draw_level, draw_band), (pair_level, pair_band) = (
        divmod(int(classes[held(text)]), 4) for text in ("5h4h", "3s3d")
    )
    assert abs(draw_level - pair_level) <= 5
    assert (draw_band, pair_band) == (3, 0)


def test_the_resolver_bluffs_and_calls_as_theory_says():
    """With a pot-sized bet, a third of the bets are bluffs, and half of them are called."""
    strategy = solved(
        Betting.on_river(100, 100, 1), RIVER, NUTS_OR_AIR, ONLY_ALL_IN, 400
    ).strategy()
    bets = strategy.probabilities[strategy.moves.index(100)]
    assert bets @ NUTS_OR_AIR[0] == pytest.approx(9, abs=0.1)
    answer = strategy.children[100]
    assert answer.probabilities[answer.moves.index(CALL), held("QsQd")] == pytest.approx(
        0.5, abs=0.02
    )
    assert strategy.values[strategy.moves.index(100), held("AsAd")] == pytest.approx(1.5, abs=0.02)


def test_sampled_cfr_finds_the_same_equilibrium():
    root = Betting.on_river(100, 100, 1)
    solver = SampledCfr(
        root, ONLY_ALL_IN, bucket_table(8, 1, 64), kept_street=3, megabytes=1, visits_to_grow=1
    )
    solver.run(RangeDealer(RIVER, NUTS_OR_AIR, seed=1), 200_000)
    strategy, buckets = solver.strategy(0), hand_classes(RIVER) // 4
    assert strategy.probabilities[1, buckets] @ NUTS_OR_AIR[0] == pytest.approx(9, abs=0.3)
    assert strategy.children[100].probabilities[1, buckets[held("QsQd")]] == pytest.approx(
        0.5, abs=0.05
    )


def test_an_independent_best_response_agrees_on_a_river_with_an_odd_bet():
    board, root = parse_cards("Qh Jh 7h 7c 2d"), Betting.on_river(1000, 3000, 100)
    ranges = [parse_range("any"), parse_range("22+, A2+, K9+:0.5")]
    solver = solved(root, board, dict(enumerate(ranges)), RIVER_SIZES, 200, line=(CALL, 1500))
    strategy = solver.strategy()
    assert 1500 in strategy.children[CALL].moves
    found = exploitability(strategy, root, board, ranges)
    assert found < 0.005
    assert solver.exploitability() == pytest.approx(found, abs=1e-4)


def test_calling_all_in_on_the_turn_is_worth_the_equity():
    board, betting = parse_cards("Kh 7h 2c 3d"), Betting.at_start(2, 300, 100)
    for _ in range(4):
        betting = betting.after(CALL)
    ranges = {0: parse_range("KsQd"), 1: parse_range("Ah9h")}
    facing = solved(betting.after(200), board, ranges, BetSizes([], [], [], []), 5).strategy()
    equity, _ = equities([parse_cards("Ah9h"), parse_cards("KsQd")], board)
    chips = 400 * facing.values[facing.moves.index(CALL), held("Ah9h")]
    assert chips == pytest.approx(equity * 600 - 200, abs=12)


@pytest.mark.parametrize(
    ("move", "expected"),
    [
        (300, {300: 1}),
        (250, {200: 3 / 7, 300: 4 / 7}),
        (400, {300: 1}),
        (2000, {}),
        (10_000, {10_000: 1}),
        (FOLD, {FOLD: 1}),
    ],
)
def test_an_odd_bet_is_translated_or_left_to_the_search(move, expected):
    root = Betting.at_start(2, 10_000, 100)
    moves = root.moves(BetSizes([(0.5, 1, ALL_IN)]))
    assert translate(move, root, moves, root) == pytest.approx(expected)


def test_training_that_is_stopped_and_resumed_gives_the_same_blueprint(tmp_path):
    pool = deals.deal_from(parse_cards("Kh 7h 2c"), 200, np.random.default_rng(0))
    blueprint, files = Blueprint(2, 14), []
    for name, stops in (("whole", [200_000]), ("resumed", [100_000, 200_000])):
        for iterations in stops:
            solver = train.new_solver(blueprint, megabytes=20)
            train.train(solver, pool, iterations, tmp_path / f"{name}.npz")
        files.append(blueprint.save(solver.strategy(1000), tmp_path).read_bytes())
    assert files[0] == files[1]


def test_every_flop_is_counted_once():
    flops = deals.distinct_flops()
    assert (len(flops), sum(count for _, count in flops)) == (1755, 22_100)


@pytest.mark.parametrize("blueprint", BLUEPRINTS, ids=lambda each: each.name)
def test_a_shipped_blueprint_fits_its_trainer_and_opens_sensibly(blueprint):
    strategy, classes = blueprint.strategy, hand_classes(())
    assert strategy.moves == blueprint.root.moves(train.bet_sizes(blueprint))
    folds = strategy.probabilities[0, classes]
    assert folds[held("AsAd")] == folds[held("AsKs")] == 0
    assert folds[held("3s2d")] > 0.6
    least, most = (0.03, 0.45) if blueprint.seats == 2 else (0.72, 0.9)
    assert least < folds.mean() < most


def test_the_blueprints_are_small_enough_to_ship():
    assert sum(path.stat().st_size for path in FOLDER.iterdir()) <= 20 * 10**6


@pytest.mark.parametrize(
    ("text", "combinations"),
    [
        ("AA", 6),
        ("tt+", 30),
        ("99-66", 24),
        ("AK", 16),
        ("ATs+", 16),
        ("A5s - A2s", 16),
        ("T9s-65s", 20),
        ("KQo:0.5, KQs: 25%", 7),
        ("A10o\r\n7h6h;", 13),
        ("any, 32o:0", 1314),
    ],
)
def test_ranges_are_read_as_players_write_them(text, combinations):
    assert parse_range(text).sum() == combinations


@pytest.mark.parametrize("text", ["AX", "AAs", "AK-72", "AKs-AQo", "AK:2", "AK:nan", "AsAs", "As"])
def test_a_bad_range_is_refused(text):
    with pytest.raises(ValueError, match=r"is not a|cannot be"):
        parse_range(text)


def test_any_text_is_a_range_or_is_refused():
    rng, read = random.Random(0), 0
    for _ in range(5000):
        text = "".join(rng.choices("AAKKT9922sso+-:.,1 0%h♠", k=rng.randrange(9)))
        with contextlib.suppress(ValueError):
            weights = parse_range(text)
            assert ((weights >= 0) & (weights <= 1)).all()
            read += weights.any()
    assert read > 50
