"""A review as text. web/static/review/wording.js has the same wording."""

from collections.abc import Sequence

from plyhall_clients.display.formatting import moves_text, verdict_text
from plyhall_protocol.client.reviews import BestLine, ReviewedMove, SeatSummary

KINDS = {"inaccuracy": "an inaccuracy", "mistake": "a mistake", "blunder": "a blunder"}


def mistake_text(move: ReviewedMove, number: int, roles: Sequence[str]) -> str:
    """`Move 2: Ke7 was a blunder. Black's winning chance fell from 48% to 0%.`"""
    assert move.mark
    fall = f"{roles[move.seat]}'s {_fall_text(move, 'fell')}"
    return f"Move {number}: {move.label} was {KINDS[move.mark]}. {fall}."


def advice_lines(move: ReviewedMove) -> list[str]:
    """The better move and the punishment of the played one, each with what follows."""
    lines = (("Better", move.best), ("Punished by", move.reply))
    return [f"{title}: {moves_text(line.labels)}" for title, line in lines if line]


def answer_text(answer: ReviewedMove) -> str:
    """The verdict on a second try. A bad one does not give the best move away."""
    if answer.mark:
        reply = f" It is met by {moves_text(answer.reply.labels[:3])}." if answer.reply else ""
        fall = f"the {_fall_text(answer, 'falls')}"
        return f"{answer.label} is {KINDS[answer.mark]}: {fall}.{reply} Try another."
    if answer.best is None or not (answer.loss or answer.equity_loss):
        return f"{answer.label} is right: no move is better."
    return f"{answer.label} is good. The AI slightly prefers {answer.best.labels[0]}."


def line_text(line: BestLine, roles: Sequence[str]) -> str:
    """`+0.31 e4 e5 Nf3`."""
    return f"{worth_text(line, roles)}  {moves_text(line.labels)}"


def worth_text(line: BestLine, roles: Sequence[str]) -> str:
    """An equity is the mover's, as in a mistake's text. An evaluation is the first seat's."""
    if line.equity:
        return f"{line.equity.value:+z.3f}"
    return verdict_text(line.evaluation, line.seat, roles)


def summary_text(summary: SeatSummary) -> str:
    """`accuracy 84%, 2 inaccuracies, 1 mistake, 0 blunders`."""
    counts = (
        (summary.inaccuracies, "inaccuracy", "inaccuracies"),
        (summary.mistakes, "mistake", "mistakes"),
        (summary.blunders, "blunder", "blunders"),
    )
    parts = [f"{count} {one if count == 1 else many}" for count, one, many in counts]
    luck = [] if summary.luck is None else [f"luck {summary.luck:+z.0%}"]
    return ", ".join([f"accuracy {summary.accuracy:.0f}%", *parts, *luck])


def error_rates_text(summary: SeatSummary) -> str | None:
    """`Error rate 8.2 in 21 plays and 31.0 in 1 cube decision, PR 4.6`."""
    if summary.performance_rating is None:
        return None
    rates = (
        f"{rate.per_decision:.1f} in {rate.decisions} {kind}{'s' * (rate.decisions != 1)}"
        for kind, rate in (("play", summary.play_errors), ("cube decision", summary.cube_errors))
        if rate
    )
    return f"Error rate {' and '.join(rates)}, PR {summary.performance_rating:.1f}"


def _fall_text(move: ReviewedMove, verb: str) -> str:
    assert move.best
    if move.best.equity and move.equity_loss:
        before = move.best.equity.value
        return f"equity {verb} from {before:+.3f} to {before - move.equity_loss:+.3f}"
    after = abs(move.best.chance - (move.loss or 0))
    return f"winning chance {verb} from {move.best.chance:.0%} to {after:.0%}"
