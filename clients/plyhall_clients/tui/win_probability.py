"""Turns evaluations into chances: for the bar, the graph, and finding the worst mistakes."""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from rich.text import Text

from plyhall_clients.tui.theme import ACCENT, WARNING, Look
from plyhall_protocol.types import Evaluation

_MISTAKE, _BLUNDER, _MAX_MISTAKES = 0.12, 0.25, 6
_EIGHTHS = " ▁▂▃▄▅▆▇█"


class Standing(NamedTuple):
    seat: int
    share: float
    """That seat's expected score, from 0 to 1."""


class Opinion(NamedTuple):
    """Of one position."""

    standing: float
    """An expected score, from 0 to 1: of two seats the first one's, and otherwise the mover's."""
    text: str = ""
    best: str | None = None
    """The label of the move that the AI would make."""
    seat: int | None = None
    """The mover."""


def standing_of(evaluation: Evaluation, seat: int, seats: int, scale: int) -> Standing:
    """Of two seats the first one's, and otherwise the thinker's. At `scale` it is ten to one."""
    share = 1 / (1 + math.pow(10, max(-5, min(-evaluation.score / max(scale, 1), 5))))
    if evaluation.win_in is not None:
        share = 0.5 if evaluation.win_in == 0 else float(evaluation.win_in > 0)
    return Standing(0, 1 - share) if seat and seats == 2 else Standing(seat, share)


def worst_mistakes(
    opinions: Mapping[int, Opinion], moves: Sequence[tuple[int, str]], seats: int
) -> dict[int, str]:
    """`?` or `??` by the index of the move. `moves` gives each one's seat and label.

    Where chance has a part there are none, as a fall in the graph may be bad luck.
    """
    if any(seat < 0 for seat, _ in moves):
        return {}
    losses, next_turns = {}, dict[int, int]()
    for index, (seat, label) in reversed(list(enumerate(moves))):
        # Among more than two, a position is judged only for its mover.
        judged = index + 1 if seats <= 2 else next_turns.get(seat, -1)
        next_turns[seat] = index
        before, after = opinions.get(index), opinions.get(judged)
        if before and after and before.best != label:
            losses[index] = (before.standing - after.standing) * (-1 if seat and seats == 2 else 1)
    worst = sorted(losses, key=losses.__getitem__, reverse=True)[:_MAX_MISTAKES]
    return {
        i: "??" if losses[i] >= _BLUNDER else "?" for i in sorted(worst) if losses[i] >= _MISTAKE
    }


def graph(
    standings: Mapping[int, float],
    mistakes: Mapping[int, str],
    plies: int,
    current: int,
    size: tuple[int, int],
    look: Look,
) -> Text:
    """One seat's standing as columns. The last row marks the mistakes and the position."""
    width, rows = max(size[0], 1), max(size[1] - 1, 1)
    shown = [column * (plies + 1) // width for column in range(width)]
    text = Text(no_wrap=True)
    for row in reversed(range(rows)):
        for ply in shown:
            height = standings.get(ply, 0) * rows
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
