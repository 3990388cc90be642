"""OpenSpiel's two checkers games in our notation. It makes each hop an action of its own."""

import random
from typing import Any

from benchmarks.opponents.greedy_marbles import steps_gained
from plyhall_games.builtin.chinese_checkers import star
from plyhall_games.catalog import load_game

Moves = dict[str, list[int]]
"""Each whole move, with the actions that make it."""

_CHECKERS = load_game("checkers")
_SQUARE_NUMBERS = {
    f"{'abcdefgh'[cell.column]}{8 - cell.row}": cell.name
    for cell in _CHECKERS.view(_CHECKERS.initial_state()).cells
}
_PLIES_TO_THEIR_DRAW = 40
_HOLE_NAMES = star.NAMES[::-1]  # Their first seat starts at the top.
_STOP = 726


def make(theirs: Any, actions: list[int]) -> None:
    for action in actions:
        theirs.apply_action(action)


def checkers_moves(theirs: Any) -> Moves:
    moves = {}
    for action in theirs.legal_actions():
        text = theirs.action_to_string(action)
        origin, target = _SQUARE_NUMBERS[text[:2]], _SQUARE_NUMBERS[text[2:]]
        if abs(int(text[1]) - int(text[3])) == 1:
            moves[f"{origin}-{target}"] = [action]
        elif (after := theirs.child(action)).current_player() == theirs.current_player():
            for rest, actions in checkers_moves(after).items():
                moves[f"{origin}x{rest}"] = [action, *actions]
        else:
            moves[f"{origin}x{target}"] = [action]
    return moves


def compare_checkers(pyspiel: Any, games: int) -> int:
    """Checks every move list and result, up to the first draw by either's rule. Counts plies."""
    their_game, chooser, plies = pyspiel.load_game("checkers"), random.Random(1), 0
    for _ in range(games):
        state, theirs, since_capture = _CHECKERS.initial_state(), their_game.new_initial_state(), 0
        while (legal := _CHECKERS.actions(state)) and since_capture < _PLIES_TO_THEIR_DRAW:
            moves = checkers_moves(theirs)
            assert sorted(legal) == sorted(moves), _CHECKERS.position_text(state)
            move = chooser.choice(legal)
            state = _CHECKERS.successor(state, move)
            make(theirs, moves[move])
            plies, since_capture = plies + 1, 0 if "x" in move else since_capture + 1
        if since_capture == _PLIES_TO_THEIR_DRAW:
            assert theirs.is_terminal()
        elif _CHECKERS.end_reason(state) != "threefold repetition":
            assert list(_CHECKERS.utility(state)) == theirs.returns()
    return plies


def marble_moves(theirs: Any) -> Moves:
    """Chains of hops are followed breadth first, so each pair of ends is met once."""
    moves, side_to_move = {}, theirs.current_player()
    chains = [(theirs, "", [])]
    for state, origin, earlier in chains:
        for action in state.legal_actions():
            if action == _STOP:
                continue
            first, _, target = state.action_to_string(action).partition(">")
            start = origin or _HOLE_NAMES[int(first[:-1])]
            move = f"{start}-{_HOLE_NAMES[int(target)]}"
            if move not in moves and move != f"{start}-{start}":
                moves[move] = [*earlier, action]
                if (
                    first.endswith("=")
                    and (after := state.child(action)).current_player() == side_to_move
                ):
                    chains.append((after, start, moves[move]))
                    moves[move] = [*moves[move], _STOP]
    return moves


def compare_chinese_checkers(pyspiel: Any, seats: int, games: int) -> int:
    """Checks every move list up to the first finish, where OpenSpiel stops. Counts plies.

    Each move is the best of a random dozen, since wholly random marbles never get home.
    """
    game, chooser, plies = load_game(f"chinese-checkers:players={seats}"), random.Random(seats), 0
    their_game = pyspiel.load_game("chinese_checkers", {"players": seats})
    for _ in range(games):
        state, theirs, finished = game.initial_state(), their_game.new_initial_state(), []
        while (legal := game.actions(state)) and not finished:
            moves, seat = marble_moves(theirs), game.player(state)
            assert (seat, sorted(legal)) == (theirs.current_player(), sorted(moves))
            dozen = chooser.choices(legal, k=12)
            _, move = max((steps_gained(move, seat, seats), move) for move in dozen)
            state, plies = game.successor(state, move), plies + 1
            make(theirs, moves[move])
            finished = [seat for seat in range(seats) if game.has_finished(state, seat)]
        # Only our rules let a seat finish with a stranger in its goal.
        owners = game.position(state).setup().owners
        goals = [star.CORNERS[star.goal_of(corner)] for corner in star.CORNERS_IN_PLAY[seats]]
        winners = [seat for seat in finished if {owners[hole] for hole in goals[seat]} == {seat}]
        assert winners == [seat for seat, gain in enumerate(theirs.returns()) if gain > 0]
    return plies
