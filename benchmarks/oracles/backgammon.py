"""Plays random games of backgammon here and in OpenSpiel, and checks that they agree throughout.

There a double takes two actions and one play has several, so the resulting positions are compared.
"""

import argparse
import random
import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

import pyspiel

from plyhall_games.builtin.backgammon.movegen import legal_plays
from plyhall_games.builtin.backgammon.notation import play_text
from plyhall_games.builtin.backgammon.state import BAR, State
from plyhall_games.catalog import load_game
from plyhall_games.core.game import CHANCE

_GAME = load_game("backgammon")
_THEIR_GAME = pyspiel.load_game("backgammon(scoring_type=full_scoring)")
_ROLL = re.compile(r"(O starts)?,? \(roll: (\d\d)\)")
_BARS_AND_OFFS = slice(192, 198)

Layout = tuple[tuple[int, ...], ...]


def _our_layout(state: State) -> Layout:
    white, black = state.side(0), state.side(1)
    return (*white[BAR - 1 : 0 : -1], white[BAR]), (*black[1:BAR], black[BAR])


def _their_layout(theirs: Any) -> Layout:
    bars = theirs.observation_tensor(0)[_BARS_AND_OFFS][::3]
    return tuple(
        (*(theirs.board(seat, point) for point in range(BAR - 1)), int(bars[seat]))
        for seat in (0, 1)
    )


def _ends_of_turn(theirs: Any) -> Iterator[Any]:
    children = (theirs.child(action) for action in theirs.legal_actions())
    for child in {str(child): child for child in children}.values():
        yield from _ends_of_turn(child) if child.is_player_node() else [child]


def _roll(theirs: Any, is_opening: bool, chooser: random.Random) -> str:
    (outcome,) = chooser.choices(*zip(*theirs.chance_outcomes(), strict=True))
    found = _ROLL.search(theirs.action_to_string(outcome))
    assert found
    theirs.apply_action(outcome)
    return "".join(sorted(found[2], reverse=not (is_opening and found[1])))


def agreed_result(chooser: random.Random) -> float:
    """White's points in one game."""
    state, theirs = _GAME.initial_state(), _THEIR_GAME.new_initial_state()
    while not _GAME.is_end(state):
        if _GAME.player(state) == CHANCE:
            state = _GAME.successor(state, _roll(theirs, state.is_opening, chooser))
            continue
        assert theirs.current_player() == state.seat
        plays = legal_plays(state.own, state.other, state.dice)
        ours = [State(play.other, play.own, 1 - state.seat) for play in plays]
        ends = {str(each).partition("Turn")[0]: each for each in _ends_of_turn(theirs)}
        options = {_their_layout(each): each for each in ends.values()}
        assert sorted(map(_our_layout, ours)) == sorted(options), _GAME.position_text(state)
        state = _GAME.successor(state, play_text(state, chooser.choice(plays)))
        theirs = options[_our_layout(state)]
    points = _GAME.utility(state)[0]
    assert theirs.is_terminal() and theirs.returns()[0] == points, _GAME.position_text(state)
    return points


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=2000)
    games, chooser = parser.parse_args().games, random.Random(1)
    results = Counter(abs(agreed_result(chooser)) for _ in range(games))
    print(f"{games} games agree; by the points won: {dict(sorted(results.items()))}")


if __name__ == "__main__":
    main()
