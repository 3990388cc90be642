"""Win probabilities from evaluations, for the evaluation bar, the graph and finding mistakes."""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from rich.text import Text

from plyhall_clients.tui.theme import ACCENT, WARNING, Theme
from plyhall_protocol.types import Evaluation

_MISTAKE, _BLUNDER, _MAX_MISTAKES = 0.12, 0.25, 6
_EIGHTHS = " ▁▂▃▄▅▆▇█"


class WinProbability(NamedTuple):
    """One seat's expected score, from 0 to 1."""

    seat: int
    expected_score: float


class PositionEval(NamedTuple):
    """The AI's evaluation of one position in a review."""

    probability: float
    """The first seat's in a two-seat game, and otherwise the mover's."""
    text: str = ""
    best: str | None = None
    """The label of the move that the AI would make."""
    seat: int | None = None
    """The seat to move."""


def from_evaluation(evaluation: Evaluation, seat: int, seats: int, scale: int) -> WinProbability:
    """The first seat's win probability in a two-seat game, and otherwise that of `seat`.

    A score of `scale` means odds of ten to one.
    """
    expected_score = 1 / (1 + math.pow(10, max(-5, min(-evaluation.score / max(scale, 1), 5))))
    if evaluation.win_in is not None:
        expected_score = 0.5 if evaluation.win_in == 0 else float(evaluation.win_in > 0)
    if seat and seats == 2:
        return WinProbability(0, 1 - expected_score)
    return WinProbability(seat, expected_score)


def worst_mistakes(
    evals: Mapping[int, PositionEval], moves: Sequence[tuple[int, str]], seats: int
) -> dict[int, str]:
    """`?` or `??` by the index of the move. `moves` gives each one's seat and label.

    A game with chance gets no marks, as a fall in the graph may be bad luck.
    """
    if any(seat < 0 for seat, _ in moves):
        return {}
    losses, next_turns = {}, dict[int, int]()
    for index, (seat, label) in reversed(list(enumerate(moves))):
        # With more than two seats, a position is evaluated only for its mover.
        evaluated = index + 1 if seats <= 2 else next_turns.get(seat, -1)
        next_turns[seat] = index
        before, after = evals.get(index), evals.get(evaluated)
        if before and after and before.best != label:
            loss = before.probability - after.probability
            losses[index] = -loss if seat and seats == 2 else loss
    worst = sorted(losses, key=losses.__getitem__, reverse=True)[:_MAX_MISTAKES]
    return {
        i: "??" if losses[i] >= _BLUNDER else "?" for i in sorted(worst) if losses[i] >= _MISTAKE
    }


def graph(
    probabilities: Mapping[int, float],
    mistakes: Mapping[int, str],
    plies: int,
    current: int,
    size: tuple[int, int],
    theme: Theme,
) -> Text:
    """A bar graph of one seat's win probability, above marks for mistakes and the current ply."""
    width, rows = max(size[0], 1), max(size[1] - 1, 1)
    shown = [column * (plies + 1) // width for column in range(width)]
    text = Text(no_wrap=True)
    for row in reversed(range(rows)):
        for ply in shown:
            height = probabilities.get(ply, 0) * rows
            eighths = max(0, min(round(8 * (height - row)), 8))
            bar = _EIGHTHS[eighths] if theme.unicode else " _#"[(eighths + 2) // 4]
            is_even_line = bar == " " and row == rows // 2
            style = ACCENT if ply == current else "dim" if is_even_line else ""
            text.append("_" if is_even_line else bar, style)
        text.append("\n")

    def column_of(ply: int) -> int:
        return min(width - 1, (2 * ply + 1) * width // (2 * (plies + 1)))

    annotations = {column_of(index + 1): ("?", WARNING) for index in mistakes}
    annotations[column_of(current)] = theme.glyph("▲", "^"), ACCENT
    for column in range(width):
        text.append(*annotations.get(column, (" ", "")))
    return text
