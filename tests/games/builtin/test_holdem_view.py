"""Hold'em's table, hand history and hand names, as a viewer is shown them."""

import random

import msgspec
import pytest

from plyhall_games.builtin.holdem.cards import parse_cards
from plyhall_games.builtin.holdem.hand_log import hand_log, hand_result
from plyhall_games.builtin.holdem.hand_names import hand_name
from plyhall_games.catalog import load_game
from plyhall_games.core.game import state_after
from plyhall_protocol.types import Board
from tests.support.holdem import played, random_game

DEAL = ["deal 2 Ks", "deal 1 As", "deal 2 Kh", "deal 1 Ah"]


def told(events):
    return [" ".join([str(each.seat), each.text, *each.cards]) for each in events]


def table(moves, seat=0, spec="holdem"):
    game = load_game(spec)
    return game.view(game.observation(state_after(game, None, moves), seat)).poker


@pytest.mark.parametrize(
    ("cards", "name"),
    [
        ("As Kd 9c 7h 2s", "ace high"),
        ("6s 6d 9c 7h 2s", "a pair of sixes"),
        ("Ks Kd 9c 9h 2s 2d Ac", "two pair, kings and nines"),
        ("7s 7d 7c Ah 2s", "three sevens"),
        ("As 2d 3c 4h 5s Kd", "a straight to the five"),
        ("As 5d 5c 4h 3s", "a pair of fives"),
        ("Qs 9s 7s 3s 2s Ad", "a flush, queen high"),
        ("2s 2d 2c Ah As", "twos full of aces"),
        ("Js Jd Jc Jh As", "four jacks"),
        ("As 2s 3s 4s 5s", "a straight flush to the five"),
        ("As Ks Qs Js Ts 9s", "a royal flush"),
    ],
)
def test_hands_have_their_usual_names(cards, name):
    assert hand_name(parse_cards(cards)) == name


def test_an_all_in_is_told_with_its_side_pot_and_its_uncalled_bet():
    hand = played([1000, 3000, 5000], "raise 5000,call,call")
    assert told(hand_log(hand)) == [
        "0 posts the small blind, 50",
        "1 posts the big blind, 100",
        "2 raises to 5,000, all-in",
        "0 calls 950, all-in",
        "1 calls 2,900, all-in",
        "2 takes back 2,000 uncalled",
        "2 shows Qs Qh",
        "0 shows As Ah",
        "1 shows Ks Kh",
        "-1 Flop 2c 7d 9c",
        "-1 Turn Td",
        "-1 River 3d",
    ]
    assert told(hand_result(hand)) == [
        "0 wins the main pot of 3,000 with a pair of aces",
        "1 wins the side pot of 4,000 with a pair of kings",
    ]


@pytest.mark.parametrize(
    ("holes", "result"),
    [
        ("9sAh 9hKs", ["0 wins 2,000 with a pair of nines, ace kicker"]),
        ("9sAh 9hAs", [f"{seat} splits the pot of 2,000 with a pair of nines" for seat in (0, 1)]),
    ],
)
def test_a_kicker_is_named_if_it_decides(holes, result):
    assert told(hand_result(played([1000, 1000], "all-in,call", holes))) == result


def test_the_usual_sizes_and_the_pot_odds():
    def sizes(moves):
        return {size.label: size.amount for size in table(moves).options.sizes}

    assert sizes(DEAL) == {"Min": 200, "2.5 BB": 250, "Pot": 300, "All-in": 10_000}
    flop = [*DEAL, "raise 300", "call", "flop 2c", "flop 7d", "flop 9c"]
    assert sizes(flop) == {
        "Min": 100,
        "1/3 pot": 200,
        "1/2 pot": 300,
        "3/4 pot": 450,
        "Pot": 600,
        "All-in": 9700,
    }
    facing = table([*flop, "raise 300"])
    assert (facing.options.call, facing.options.pot, facing.options.is_bet) == (300, 900, False)
    assert [(seat.action, seat.hand) for seat in facing.hand.seats] == [
        ("", "Pair of aces"),
        ("Bet", ""),
    ]


def test_a_short_stack_has_odds_only_on_what_it_can_win():
    first_hand = [*DEAL, "raise 8000", "raise 10000", "fold"]
    second_deal = ["deal 1 2s", "deal 2 3s", "deal 1 2h", "deal 2 3h", "all-in"]
    options = table([*first_hand, *second_deal], spec="holdem:mode=sit-and-go").options
    assert (options.call, options.pot, options.sizes) == (1900, 2100, ())


@pytest.mark.parametrize("seed", range(6))
def test_every_view_adds_up_keeps_secrets_and_links_to_its_moves(seed):
    length = "hands=6" if seed % 2 else "mode=sit-and-go,stack=1500,level=2,ante=10"
    game, rng, texts = load_game(f"holdem:players={2 + seed % 5},{length}"), random.Random(seed), []
    for state, move in random_game(game, seed):
        texts.append(game.move_text(state, move))
        after, viewer = game.successor(state, move), rng.choice([None, 0, 1])
        view = game.view(game.observation(after, viewer))
        hand = msgspec.convert(view, Board, from_attributes=True).poker.hand
        chips = sum(seat.stack + seat.bet for seat in hand.seats) + sum(p.amount for p in hand.pots)
        assert chips == sum(after.hand.stakes.stacks)
        for index, seat in enumerate(hand.seats):
            if index != viewer and index not in after.hand.shown:
                assert set(seat.cards) <= {"??"}
                assert not seat.hand
        for event in hand.log:
            if event.is_action:
                assert texts[event.ply - 1].split()[0] in event.text.replace("bet", "raise")
            elif event.cards:
                assert texts[event.ply - 1].endswith(event.cards[-1])


def test_a_sit_and_go_announces_the_place_of_a_player_who_is_out():
    spec = "holdem:mode=sit-and-go,players=3"
    moves = load_game(spec).split_moves(
        "deal 2 Ks deal 3 2c deal 1 As deal 2 Kh deal 3 7d deal 1 Ah all-in call fold "
        "show 1 AsAh show 2 KsKh flop 3c flop 8d flop 9h turn Js river 4d deal 1 2d"
    )
    result = ["0 wins 20,100 with a pair of aces", "1 is out, in third place"]
    assert told(table(moves[:-1], spec=spec).hand.result) == result
    assert told(table(moves, spec=spec).previous.result) == result
