"""The rules of poker, against OpenSpiel's whole trees and against known payoffs."""

import pytest

from plyhall_games.catalog import load_game
from plyhall_games.core.errors import UnknownGame
from plyhall_games.core.game import CHANCE, state_after
from tests.support import needs


def played(spec, moves):
    game = load_game(spec)
    return game, state_after(game, None, moves.split())


@pytest.mark.parametrize(
    ("name", "theirs", "nodes", "information_sets"),
    [("kuhn", "kuhn_poker", 58, 12), ("leduc", "leduc_poker", 9457, 936)],
)
def test_a_hand_is_openspiels_node_for_node(name, theirs, nodes, information_sets):
    game, pairs = load_game(name).single, set()

    def walk(state, other):
        assert game.is_end(state) == other.is_terminal()
        if other.is_terminal():
            assert list(game.utility(state)) == other.returns()
            return 1
        seat = game.player(state)
        assert seat == other.current_player()
        if seat == CHANCE:
            chances = [chance for _, chance in other.chance_outcomes()]
            assert game.probabilities(state) == pytest.approx(chances)
        else:
            pairs.add((game.observation(state, seat), other.information_state_string()))
        moves = zip(game.actions(state), other.legal_actions(), strict=True)
        return 1 + sum(walk(game.successor(state, ours), other.child(its)) for ours, its in moves)

    start = needs.module("pyspiel").load_game(theirs).new_initial_state()
    assert walk(game.initial_state(), start) == nodes
    assert len(pairs) == information_sets
    assert [len(set(side)) for side in zip(*pairs, strict=True)] == [information_sets] * 2


@pytest.mark.parametrize(
    ("moves", "gain"),
    [
        *[(f"{card} {move} fold", 1) for card in "KJ" for move in ("bet", "stay")],
        *[("K bet call", 2), ("J bet call", -2), ("K stay call", 1), ("J stay call", -1)],
    ],
)
def test_king_jack_pays(moves, gain):
    game, state = played("king-jack:hands=1", moves)
    assert game.is_end(state)
    assert game.utility(state) == (gain, -gain)


def test_seats_alternate_and_chips_add_up():
    game, state = played("kuhn:hands=2", "K J bet call Q J")
    assert game.player(state) == 1
    game, state = played("kuhn:hands=2", "K J bet call Q J check bet fold")
    assert (game.utility(state), game.end_reason(state)) == ((3, -3), "more chips after 2 hands")


def test_the_view_tells_the_pot_the_chips_and_the_last_hand():
    game, state = played("leduc", "Ks Jh bet call Js check check Qh Kh bet")
    view = game.view(game.observation(state, 0))
    assert {view.rows[cell.row]: cell.label for cell in view.cells} == {"North": "?", "You": "Kh"}
    assert view.notes == (
        "Hand 2 of 10. First to act: North.",
        "Pot 4: You 1, North 3.",
        "Bets: bet",
        "Chips: You -3, North +3.",
        "Last hand: North won 3.",
        "Shown: You Ks, North Jh, Table Js.",
    )


def test_a_folded_hand_stays_face_down():
    game, state = played("kuhn:hands=1", "J K bet fold")
    view = game.view(game.observation(state, 1))
    assert [cell.label for cell in view.cells] == ["?", "K"]
    assert view.notes[-2:] == ("Last hand: You folded.", "South won 1.")


def test_leaving_loses_however_far_ahead():
    game, state = played("kuhn:hands=3", "K J bet call J K bet call")
    assert game.forfeit(state, 0, "resignation") == (-2, 2)
    assert game.forfeit(state, 1, "resignation") == (6, -6)


@pytest.mark.parametrize("hands", [0, -1, 1001])
def test_the_number_of_hands_is_bounded(hands):
    with pytest.raises(UnknownGame, match="from 1 to 1000"):
        load_game(f"kuhn:hands={hands}")
