import random
from itertools import combinations

import pytest
from phevaluator.evaluator import evaluate_cards

from plyhall_games.builtin.holdem.cards import DECK, cards_text, parse_cards
from plyhall_games.builtin.holdem.evaluator import (
    CATEGORIES,
    best_five,
    category,
    count_categories,
    equities,
    hand_rank,
)


@pytest.mark.parametrize("text", ["AsTd", "as 10d", "A♠, T♦", " AS\tTD\r\n"])
def test_cards_are_read_as_people_write_them(text):
    assert cards_text(parse_cards(text)) == "AsTd"


@pytest.mark.parametrize(("text", "cause"), [("AsA", "not a card"), ("AsAs", "As appears twice")])
def test_bad_cards_are_refused(text, cause):
    with pytest.raises(ValueError, match=cause):
        parse_cards(text)


def test_five_card_hands_fall_into_the_known_counts():
    assert count_categories(5) == [1302540, 1098240, 123552, 54912, 10200, 5108, 3744, 624, 40]


@pytest.mark.parametrize("deck", [DECK, range(28, 52), [*range(16), *range(48, 52)], DECK[::2]])
def test_hands_are_ordered_as_phevaluator_orders_them(deck):
    rng = random.Random(1)
    hands = [rng.sample(deck, rng.randint(5, 7)) for _ in range(5000)]
    pairs = sorted({(hand_rank(hand), -evaluate_cards(*hand)) for hand in hands})
    ours, theirs = zip(*pairs, strict=True)
    assert list(theirs) == sorted(set(theirs))
    assert len(set(ours)) == len(ours)


def test_the_best_five_of_a_wheel():
    five = best_five(parse_cards("As 2d 3c 4h 5s Kd Kc"))
    assert cards_text(five) == "As5s4h3c2d"
    assert CATEGORIES[category(hand_rank(five))] == "straight"


def test_equities_are_the_mean_over_every_turn_and_river():
    holes = [parse_cards(text) for text in ("AhKh", "AsKd", "7c7d")]
    board = parse_cards("Qh Jh 2c")
    runouts = list(combinations(set(DECK).difference(board, *holes), 2))
    expected = [0.0] * 3
    for runout in runouts:
        ranks = [evaluate_cards(*hole, *board, *runout) for hole in holes]
        for seat, rank in enumerate(ranks):
            expected[seat] += (rank == min(ranks)) / ranks.count(rank) / len(runouts)
    assert equities(holes, board) == pytest.approx(expected)


@pytest.mark.parametrize(
    "cards", [[0, 1, 2, 3], [0, 1, 2, 3, 3], [0, 1, 2, 3, 52], [-1, 1, 2, 3, 4]]
)
def test_an_impossible_hand_is_refused(cards):
    with pytest.raises(ValueError, match="card"):
        hand_rank(cards)
