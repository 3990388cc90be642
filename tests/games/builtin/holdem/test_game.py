import random
from itertools import pairwise

import pytest

from plyhall_games.builtin.holdem.observation import hand_from
from plyhall_games.catalog import load_game
from plyhall_games.checks.conformance import check_game
from plyhall_games.core.errors import GameError, IllegalMove, InvalidMove, UnknownGame
from plyhall_games.core.game import state_after
from plyhall_games.core.observations import observation_json, parse_observation
from tests.support.holdem import last_state, random_game

SIT_AND_GO = "holdem:mode=sit-and-go,players=6,stack=2000,level=2,ante=10"


@pytest.mark.parametrize("spec", ["holdem:players=6,hands=3,ante=10", SIT_AND_GO])
def test_it_conforms(spec):
    assert check_game(load_game(spec), playouts=3) > 50


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("players=7", "players must be from 2 to 6"),
        ("hands=0", "hands must be from 1 to 300"),
        ("stack=100", "stack must be from 101 to 100000 with a big blind of 100"),
        ("ante=-1", "ante must be from 0"),
        ("mode=cash", "fixed or sit-and-go"),
        ("mode=sit-and-go,hands=5", "leave out hands"),
        ("level=5", "leave out level"),
    ],
)
def test_options_that_cannot_be_played_are_refused(options, cause):
    with pytest.raises(UnknownGame, match=cause):
        load_game(f"holdem:{options}")


def test_stacks_are_reset_and_the_button_goes_round():
    game = load_game("holdem:players=3,hands=4")
    end = last_state(game, list(random_game(game, 0)))
    hands = [*end.earlier, end.hand]
    assert [hand.stakes.button for hand in hands] == [0, 1, 2, 0]
    assert {hand.stakes.stacks for hand in hands} == {(10_000,) * 3}
    assert game.utility(end) == tuple(sum(h.payoffs[seat] for h in hands) for seat in range(3))


def test_the_blinds_and_the_ante_rise_by_levels():
    structure = load_game(SIT_AND_GO).structure
    levels = [structure.blind_and_ante(number) for number in (1, 2, 3, 5, 7, 9, 500)]
    assert levels[:6] == [(100, 10), (100, 10), (150, 15), (200, 20), (300, 30), (400, 40)]
    assert levels[6] == (12_000, 12_000)


@pytest.mark.parametrize("seed", range(10))
def test_a_sit_and_go_carries_stacks_over_until_one_player_has_them_all(seed):
    game = load_game(SIT_AND_GO)
    end = last_state(game, list(random_game(game, seed)))
    for before, after in pairwise([*end.earlier, end.hand]):
        assert after.stakes.stacks == before.stacks
        payers = (each.stakes.blinds.index(each.stakes.big_blind) for each in (before, after))
        assert len(set(payers)) == 2
    assert sorted(end.chips) == [0, 0, 0, 0, 0, 12_000]
    places = [game.utility(end)[seat] for seat in (*end.out, end.chips.index(12_000))]
    assert places == pytest.approx([-1, -0.6, -0.2, 0.2, 0.6, 1])


@pytest.mark.parametrize("viewer", [0, 2, None])
def test_the_moves_that_a_viewer_saw_replay_to_what_it_observes(viewer):
    game = load_game("holdem:players=4,hands=12")
    replayed = game.initial_state()
    for state, move in random_game(game, 1):
        assert game.observation(replayed, viewer) == game.observation(state, viewer)
        seen = game.describe(state, move, viewer)
        replayed = game.successor(replayed, game.parse_move(replayed, seen))
    hands = [*replayed.earlier, replayed.hand]
    assert all(hand == hand.seen_by(viewer) for hand in hands)
    assert {"show", "muck", "fold"} <= {play.kind for hand in hands for play in hand.plays}


def test_a_hand_comes_back_from_json():
    game = load_game("holdem:hands=2")
    state, _ = list(random_game(game, 2))[-1]
    parsed = parse_observation(observation_json(game, state, 0))
    assert hand_from(parsed.hand).raise_range == state.hand.raise_range
    assert hand_from(parsed.last) == state.earlier[0].seen_by(0)


def test_a_player_who_resigns_in_the_lead_loses():
    game = load_game("holdem:hands=2")
    line = "deal 2 ?? deal 1 ?? deal 2 ?? deal 1 ?? raise 5000 raise 9900 all-in fold"
    state = state_after(game, None, game.split_moves(line))
    assert state.chips == (9_900, -9_900)
    assert game.forfeit(state, 0, "resignation") == [-100, 100]
    assert game.forfeit(state, 1, "resignation") == [10_000, -10_000]


@pytest.mark.parametrize(
    ("moves", "cause"),
    [
        (["deal 1 As"], "next comes deal 2"),
        (["deal 2 As", "deal 1 as"], "As is dealt twice"),
        (["deal 2 AsKs"], "wrong cards"),
        (["leave 1"], "out of turn"),
    ],
)
def test_a_wrong_deal_is_refused(moves, cause):
    with pytest.raises(IllegalMove, match=cause):
        state_after(load_game("holdem"), None, moves)


def test_damaged_moves_and_starts_raise_only_the_games_errors():
    game, rng = load_game("holdem:hands=1"), random.Random(0)
    start = '{"button":1,"stacks":[5,9],"blinds":[2,1],"antes":[0,0],"big_blind":2}'
    assert game.parse_position(start).hand.stacks == (3, 8)

    def damaged(text):
        place = rng.randrange(len(text))
        return (
            text[:place] + rng.choice(["", "0", "-", "?", " ", '"', "[", "s"]) + text[place + 1 :]
        )

    refused = 0
    for state, move in [step for seed in range(60) for step in random_game(game, seed)]:
        try:
            game.successor(state, game.parse_move(state, damaged(game.move_text(state, move))))
        except InvalidMove:
            refused += 1
        try:
            game.parse_position(damaged(start))
        except GameError:
            refused += 1
    assert refused > 500
