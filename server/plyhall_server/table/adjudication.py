"""Cuts a match game short once both players agree on how it will end."""

from collections.abc import Hashable

from plyhall_server.table import endings
from plyhall_server.table.events import Adjudication, Ended, Moved
from plyhall_server.table.state import Table


def adjudicate(table: Table, move: Moved, state: Hashable, terms: Adjudication) -> Ended | None:
    """`move`, which leads to `state`, has not been applied yet."""
    plies, game = len(table.plies) + 1, table.game
    if terms.max_plies is not None and plies >= terms.max_plies:
        # A draw would take away a place that has been earned.
        stayers = set(range(len(table.seats))) - {each.seat for each in table.departures}
        if not any(game.has_finished(state, seat) for seat in stayers):
            return endings.drawn(table, state, "move limit")
    if len(table.seats) != 2 or game.facts.hidden_information:
        return None  # Only two who see the same state can agree on its worth.
    if terms.win_score is not None and (scores := _scores(table, move, terms.win_plies)):
        for loser, sign in ((1, 1), (0, -1)):
            if all(sign * score >= terms.win_score for score in scores):
                utilities = game.forfeit(state, loser, "adjudication")
                return endings.decided(table, state, utilities, "adjudication")
    if terms.draw_score is not None and plies >= terms.draw_after:
        scores = _scores(table, move, terms.draw_plies)
        if scores and all(abs(score) <= terms.draw_score for score in scores):
            return endings.drawn(table, state, "adjudication")
    return None


def _scores(table: Table, latest: Moved, plies: int) -> list[int]:
    """The last scores, all for the first seat; none unless both seats gave one every time."""
    moves = [*table.moves(last=plies), latest][-plies:]
    scores = [
        -move.judgement.score if move.seat else move.judgement.score
        for move in moves
        if move.judgement
    ]
    return scores if len(scores) == plies and {move.seat for move in moves} == {0, 1} else []
