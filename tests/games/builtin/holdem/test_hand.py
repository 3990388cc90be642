import random
from collections import Counter

import pytest

from plyhall_games.builtin.holdem import dealer, notation
from plyhall_games.builtin.holdem.pots import expected_payoffs, pots
from plyhall_games.core.errors import IllegalMove, InvalidMove, MalformedMove
from tests.support.holdem import played
from tests.support.pokerkit_hands import compare_hand

DEEP = [10_000] * 3
CHECKED_DOWN = ",check" * 9


def test_random_hands_agree_with_pokerkit():
    seen = sum(map(compare_hand, range(150)), Counter())
    assert min(seen["with side pots"], seen["with odd chips"], seen["closed by a short all-in"]) > 0


def test_heads_up_the_button_acts_first_only_before_the_flop():
    assert played([500, 500]).actor == 1
    assert played([500, 500], "call").actor == 0
    flop = played([500, 500], "call,check")
    assert (flop.actor, len(flop.board), flop.pot) == (0, 3, 200)


def test_a_raise_is_at_least_as_large_as_the_one_before():
    assert played(DEEP).raise_range == (200, 10_000)
    assert played(DEEP, "raise 350").raise_range == (600, 10_000)
    assert played(DEEP, "raise 350,call,call").raise_range == (100, 9_650)


def test_a_short_all_in_reopens_the_betting_only_for_those_who_have_not_acted():
    stacks = [400, 10_000, 10_000]
    assert played(stacks, "raise 300,all-in").raise_range == (600, 10_000)
    raiser = played(stacks, "raise 300,all-in,call")
    assert dealer.listed_moves(raiser) == [dealer.FOLD, dealer.CALL]
    with pytest.raises(IllegalMove, match="does not reopen"):
        notation.parse_bet(raiser, "all-in")


def test_short_all_ins_that_add_up_to_a_full_raise_reopen_the_betting():
    raiser = played([520, 10_000, 10_000, 400], "raise 300,all-in,all-in,call")
    assert raiser.raise_range == (720, 10_000)


def test_each_side_pot_goes_to_the_best_hand_that_paid_into_it():
    hand = played([300, 800, 2_000, 5_000], "all-in,call,call,call", ante=10)
    assert pots(hand) == [(1_200, (0, 1, 2, 3)), (1_500, (1, 2, 3)), (2_400, (2, 3))]
    assert hand.stacks == (1_200, 1_500, 2_400, 3_000)


def test_a_bet_that_nobody_calls_is_returned():
    hand = played(DEEP, "raise 5000,fold,fold")
    assert (hand.won, hand.payoffs, hand.shown) == ((0, 0, 250), (-50, -100, 150), ())


def test_the_odd_chip_goes_to_the_first_winner_on_the_buttons_left():
    hand = played(DEEP, "call,fold,check" + ",check" * 6, holes="4s5s AsKh AhKs", ante=1)
    assert hand.won == (0, 127, 126)


def test_a_beaten_hand_is_mucked_and_the_last_raiser_shows_first():
    assert played(DEEP, "call,call,check" + CHECKED_DOWN).shown == (0,)
    hand = played(DEEP, "call,call,check" + ",check" * 7 + ",bet 100,call,call")
    assert (hand.shown, hand.live) == ((1, 0), (0, 1))


def test_at_an_all_in_every_hand_is_shown_before_the_rest_of_the_board():
    hand = played([500, 900], "all-in,call")
    assert [(play.street, play.kind) for play in hand.plays[2:]] == [(0, "show"), (0, "show")]
    assert len(hand.board) == 5


def test_an_all_in_is_worth_its_equity_in_each_pot():
    hand = played([300, 1_000, 1_000], "call,call,check,check,check,check,all-in,all-in,call")
    # With one card to come, of 42: two Kings and two Queens.
    main, side = 900 / 42, 1_400 / 42
    assert expected_payoffs(hand) == pytest.approx(
        [38 * main - 300, 2 * main + 40 * side - 1_000, 2 * main + 2 * side - 1_000]
    )


def test_folded_cards_do_not_change_an_equity():
    bets = "fold,call,check,all-in,call"
    hands = (played(DEEP, bets, holes=f"AsAh KsKh {folded}") for folded in ("KcKd", "4s4h"))
    assert len({tuple(expected_payoffs(hand)) for hand in hands}) == 1


def test_an_all_in_on_the_river_has_no_luck_left():
    hand = played([500, 500], "call,check" + ",check" * 4 + ",all-in,call")
    assert expected_payoffs(hand) == [500, -500]


@pytest.mark.parametrize(
    ("typed", "move"),
    [
        *((each, "raise 1500") for each in ("Raise  to 1,500", "bet 1500", "1500", "r1500")),
        *((each, "raise 10000") for each in ("all-in", "ALL IN", "allin", "all-in 10,000")),
        *((each, "call") for each in ("c", " call 100 ")),
        ("F", "fold"),
    ],
)
def test_a_bet_is_read_as_people_type_it(typed, move):
    assert notation.move_text(notation.parse_bet(played(DEEP), typed)) == move


@pytest.mark.parametrize(
    ("bets", "typed", "error", "cause"),
    [
        ("", "raise 199", IllegalMove, "from 200 to 10000"),
        ("", "raise 10001", IllegalMove, "from 200 to 10000"),
        ("", "check", IllegalMove, "100 to call"),
        ("", "call 50", IllegalMove, "costs 100"),
        ("", "raise 2.5", MalformedMove, "fold or call or raise N"),
        ("", "raise " + "9" * 5_000, MalformedMove, "is not a move"),
        ("call,call", "fold", IllegalMove, "check instead"),
    ],
)
def test_a_wrong_bet_is_refused_with_its_cause(bets, typed, error, cause):
    with pytest.raises(error, match=cause):
        notation.parse_bet(played(DEEP, bets), typed)


@pytest.mark.parametrize("typed", ["check bet 1,500,c", "check, bet 1,500, c", "check;bet 1,500;c"])
def test_a_line_of_bets_is_split_at_its_commas_but_an_amount_is_not(typed):
    assert notation.split_moves(typed) == ["check", "bet 1,500", "c"]
    assert notation.split_moves("check all in") == ["check", "all in"]


def test_no_text_gives_an_illegal_bet_or_another_error():
    rng, hand = random.Random(0), played(DEEP, "raise 300")
    words = ["raise", "to", "all", "in", "-", "call", "0", "5", "00", ",", " ", "٣", "\0", "fold"]
    read = set()
    for _ in range(5_000):
        try:
            read.add(notation.parse_bet(hand, "".join(rng.choices(words, k=rng.randint(0, 4)))))
        except InvalidMove:
            continue
    assert {move.kind for move in read} == {"fold", "call", "raise"}
    assert all(500 <= move.amount <= 10_000 for move in read if move.kind == "raise")
