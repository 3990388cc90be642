"""Turns evaluations into chances: for the bar, the graph, and finding the worst mistakes."""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from rich.text import Text

from plyhall_clients.tui.look import ACCENT, WARNING, Look
from plyhall_protocol.parts import Evaluation

_MISTAKE, _BLUNDER, _MOST_MISTAKES = 0.12, 0.25, 6
_EIGHTHS = " ▁▂▃▄▅▆▇█"


class Opinion(NamedTuple):
    """Of one position."""

    standing: float
    """The first seat's expected score, from 0 to 1."""
    text: str = ""
    best: str | None = None
    """The label of the move that the AI would make."""


def standing_of(evaluation: Evaluation, seat: int) -> float:
    share = 1 / (1 + math.pow(10, max(-2000, min(-evaluation.score, 2000)) / 400))
    if evaluation.win_in is not None:
        share = 0.5 if evaluation.win_in == 0 else float(evaluation.win_in > 0)
    return 1 - share if seat else share


def verdict_text(evaluation: Evaluation, seat: int, roles: Sequence[str]) -> str:
    """From the first seat's side, as books give it, or naming the winner once that is proven."""
    if evaluation.win_in is None:
        return f"{(-evaluation.score if seat else evaluation.score) / 100:+.2f}"
    if evaluation.win_in == 0:
        return "drawn"
    winner = roles[(seat + (evaluation.win_in < 0)) % len(roles)]
    return f"{winner} wins in {(abs(evaluation.win_in) + 1) // 2}"


def worst_mistakes(
    opinions: Mapping[int, Opinion], moves: Sequence[tuple[int, str]]
) -> dict[int, str]:
    """`?` or `??` by the index of the move. `moves` gives each one's seat and label."""
    losses = {
        index: (before.standing - after.standing) * (-1 if seat else 1)
        for index, (seat, label) in enumerate(moves)
        if (before := opinions.get(index)) and (after := opinions.get(index + 1))
        if seat >= 0 and before.best != label
    }
    worst = sorted(losses, key=losses.__getitem__, reverse=True)[:_MOST_MISTAKES]
    return {
        i: "??" if losses[i] >= _BLUNDER else "?" for i in sorted(worst) if losses[i] >= _MISTAKE
    }


def graph(
    opinions: Mapping[int, Opinion],
    mistakes: Mapping[int, str],
    plies: int,
    current: int,
    size: tuple[int, int],
    look: Look,
) -> Text:
    """The first seat's standing as columns. The last row marks the mistakes and the position."""
    width, rows = max(size[0], 1), max(size[1] - 1, 1)
    shown = [column * (plies + 1) // width for column in range(width)]
    text = Text(no_wrap=True)
    for row in reversed(range(rows)):
        for ply in shown:
            height = opinions[ply].standing * rows if ply in opinions else 0
            eighths = max(0, min(round(8 * (height - row)), 8))
            bar = _EIGHTHS[eighths] if look.unicode else " _#"[(eighths + 2) // 4]
            is_even_line = bar == " " and row == rows // 2
            text.append(
                "_" if is_even_line else bar, ACCENT if ply == current else "dim" * is_even_line
            )
        text.append("\n")

    def column_of(ply: int) -> int:
        return min(width - 1, (2 * ply + 1) * width // (2 * (plies + 1)))

    signs = {column_of(index + 1): ("?", WARNING) for index in mistakes}
    signs[column_of(current)] = look.sign("▲", "^"), ACCENT
    for column in range(width):
        text.append(*signs.get(column, (" ", "")))
    return text
