"""Adjudication: ends a match game at a move limit, or when both players' scores agree."""

from collections.abc import Hashable

from plyhall_server.table import endings
from plyhall_server.table.events import Adjudication, Ended, Moved
from plyhall_server.table.state import Table


def adjudicate(table: Table, move: Moved, state: Hashable, rules: Adjudication) -> Ended | None:
    """The ending, if one is due. `move` leads to `state`, and has not been applied yet."""
    plies, game = len(table.plies) + 1, table.game
    if rules.max_plies is not None and plies >= rules.max_plies:
        # A draw would take away a place that has been earned.
        remaining = set(range(len(table.seats))) - {each.seat for each in table.forfeits}
        if not any(game.has_finished(state, seat) for seat in remaining):
            return endings.drawn(table, state, "move limit")
    if len(table.seats) != 2 or game.facts.hidden_information:
        return None  # Scores are comparable only between two players who see the same state.
    if rules.win_score is not None and (scores := _scores(table, move, rules.win_plies)):
        for loser, sign in ((1, 1), (0, -1)):
            if all(sign * score >= rules.win_score for score in scores):
                utilities = game.forfeit(state, loser, "adjudication")
                return endings.decided(table, state, utilities, "adjudication")
    if rules.draw_score is not None and plies >= rules.draw_after:
        scores = _scores(table, move, rules.draw_plies)
        if scores and all(abs(score) <= rules.draw_score for score in scores):
            return endings.drawn(table, state, "adjudication")
    return None


def _scores(table: Table, latest: Moved, plies: int) -> list[int]:
    """The last scores, all for the first seat; none unless both seats gave one every time."""
    moves = [*table.moves(last=plies), latest][-plies:]
    scores = [
        -move.evaluation.score if move.seat else move.evaluation.score
        for move in moves
        if move.evaluation
    ]
    return scores if len(scores) == plies and {move.seat for move in moves} == {0, 1} else []
