"""Plays an ending of four pieces or fewer straight from the tablebase."""

from plyhall_ai.core.context import SearchContext
from plyhall_ai.core.scores import WIN_SCORE
from plyhall_ai.games.checkers.tablebase import MAX_PIECES, shipped_tablebase
from plyhall_games.builtin.checkers.position import CheckersPosition
from plyhall_protocol.jobs.job import SearchResult


def solve_root(context: SearchContext) -> SearchResult | None:
    """The best move; None with more pieces, or if a rule that the tablebase ignores may draw."""
    assert isinstance(context.state, bytes)
    actual, prober = CheckersPosition(context.state), _RootProber()
    if sum(map(len, actual.setup().pieces)) > MAX_PIECES:
        return None
    position = CheckersPosition(actual.setup()._replace(quiet_plies=0))  # Without its history.
    score, move = max((prober.score_of(position, move), move) for move in context.moves)
    plies = WIN_SCORE - abs(score) if score else 0
    if not score:
        draws = [move for move in context.moves if not prober.score_of(position, move)]
        line = [max(draws, key=lambda move: prober.share_of_losing_replies(position, move))]
    elif actual.may_be_drawn_within(plies):
        return None
    else:
        line = prober.line_from(position, move)
    win_in = plies if score > 0 else -plies
    spent = prober.nodes, context.control.elapsed()
    context.report(result := SearchResult(line[0], score, win_in, len(line), *spent, tuple(line)))
    return result


class _RootProber:
    """Scores moves by the tablebase, on the search's scale: a shorter win is higher."""

    def __init__(self) -> None:
        self.nodes = 0

    def score_of(self, position: CheckersPosition, move: str, ply: int = 1) -> int:
        self.nodes += 1
        position.play(move)
        replies, win_in = position.legal_moves(), shipped_tablebase().win_in(position)
        if not replies:
            score = WIN_SCORE - ply
        elif win_in is None:  # The table leaves out positions with a capture to make.
            score = -max(self.score_of(position, reply, ply + 1) for reply in replies)
        else:
            score = win_in and (WIN_SCORE - ply - abs(win_in)) * (1 if win_in < 0 else -1)
        position.undo()
        return score

    def share_of_losing_replies(self, position: CheckersPosition, move: str) -> float:
        position.play(move)
        losses = [self.score_of(position, reply) < 0 for reply in position.legal_moves()]
        position.undo()
        return sum(losses) / len(losses)

    def line_from(self, position: CheckersPosition, move: str) -> list[str]:
        position.play(move)
        line = [move]
        while moves := position.legal_moves():
            line.append(max(moves, key=lambda move: self.score_of(position, move)))
            position.play(line[-1])
        return line
