"""Connects a review to game records: a record to review, and a review to write into one."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from plyhall_games.core.game import AnyGame, state_after
from plyhall_games.records.record import Annotation, Ply, Record, Step
from plyhall_protocol.client.reviews import ReviewedMove
from plyhall_protocol.jobs.job import Job
from plyhall_server.review.accuracy import seat_summary
from plyhall_server.review.positions import FinishedGame, PlayedMove

_EARLIER_VERDICT = re.compile(
    r"\b\w{1,12}: the (?:(?:winning chance|equity) falls from|cost is) .{1,200}? was better\."
)
"""The comment that an earlier review left, which the next one replaces."""


def finished_game(rules: AnyGame, record: Record, steps: Sequence[Step]) -> FinishedGame:
    """`steps` are those of the record's replay."""
    states = [state_after(rules, record.start), *(step.state for step in steps)]

    def move_at(index: int) -> PlayedMove:
        seat, ply = steps[index].seat, record.moves[index]
        has_left = any(each.seat == seat and each.ply <= index for each in record.departures)
        return PlayedMove(seat, ply.move, ply.book or has_left)

    def job_after(plies: int, seat: int) -> Job:
        position, moves = record.start, list[str]()
        for state, ply in zip(states, record.moves[:plies], strict=False):
            if ply.position is not None:  # Our rules refuse the move, so begin again after it.
                position, moves = ply.position, []
            elif rules.facts.hidden_information:
                moves.append(rules.describe(state, rules.parse_move(state, ply.move), seat))
            else:
                moves.append(ply.move)
        return Job(record.game, position, tuple(moves), affinity_key="review", seat=seat)

    return FinishedGame(rules, len(steps), move_at, states.__getitem__, job_after)


def annotated(record: Record, moves: Sequence[ReviewedMove]) -> Record:
    """The record with the review's evaluations in place of the players' own, and its marks."""
    plies = [_annotated_ply(*pair) for pair in zip(record.moves, moves, strict=True)]
    accuracy = [seat_summary(moves, seat).accuracy for seat in range(len(record.players))]
    return replace(record, moves=plies, accuracy=accuracy)


def _annotated_ply(ply: Ply, move: ReviewedMove) -> Ply:
    remark = _EARLIER_VERDICT.sub("", ply.comment or "").strip() or None
    ply = replace(
        ply, comment=remark, score=None, win_in=None, depth=None, line=(), annotation=None
    )
    if found := move.evaluation:
        ply.score, ply.win_in, ply.depth = found.score, found.win_in, found.depth
    if move.mark and move.best:
        comment = (
            f"{move.mark.capitalize()}: the {_damage(move)}. {move.best.labels[0]} was better."
        )
        reply = move.reply.moves if move.reply else ()
        ply.annotation = Annotation(move.mark, comment, move.best.moves, reply)
    return ply


def _damage(move: ReviewedMove) -> str:
    assert move.best
    if move.cost is not None:
        return f"cost is {move.cost:.2f} big blinds"
    if move.best.equity and move.equity_loss:
        before = move.best.equity.value
        return f"equity falls from {before:+.3f} to {before - move.equity_loss:+.3f}"
    return f"winning chance falls from {move.best.chance:.0%} to {move.chances[move.seat]:.0%}"
