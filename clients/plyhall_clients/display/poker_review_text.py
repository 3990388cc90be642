"""A poker review as text. web/static/poker/review_wording.js has the same wording."""

from collections.abc import Sequence
from typing import NamedTuple

from plyhall_clients.display.columns import aligned
from plyhall_clients.display.review_text import KINDS
from plyhall_games.records.record import MARK_SYMBOLS
from plyhall_protocol.client.replies import Moved
from plyhall_protocol.client.reviews import Option, ReviewedMove, SeatSummary
from plyhall_protocol.poker import FACE_DOWN


class Situation(NamedTuple):
    """Where a mover stood."""

    hand: int
    cards: Sequence[str]
    board: Sequence[str]

    def __str__(self) -> str:
        """`Hand 3, As Kd on 2c 7d 9c`."""
        board = f" on {' '.join(self.board)}" if self.board else ""
        return f"Hand {self.hand}, {' '.join(self.cards)}{board}"


def blinds(amount: float) -> str:
    return f"{amount:.1f} BB" if abs(amount) >= 1 or not amount else f"{amount:.2f} BB"


def verdict_text(move: ReviewedMove) -> str:
    """`call 300 was a mistake, and cost 3.2 BB.`"""
    if move.cost is None:
        return f"{move.label} is not judged."
    if move.mark:
        return f"{move.label} was {KINDS[move.mark]}, and cost {blinds(move.cost)}."
    return f"{move.label} cost {blinds(move.cost)}." if move.cost else f"{move.label} was sound."


def answer_text(answer: ReviewedMove) -> str:
    """The verdict on a second try."""
    if not answer.cost:
        return f"{answer.label} is sound."
    ending = KINDS[answer.mark] if answer.mark else "close enough"
    return f"{answer.label} costs {blinds(answer.cost)}: {ending}."


def costs(reviewed: Sequence[ReviewedMove]) -> dict[int, str]:
    """What to put after each costly move in a hand's history, such as `? -3.2 BB`, by its ply."""
    return {
        ply: f"{MARK_SYMBOLS[move.mark] if move.mark else ''} -{blinds(move.cost)}".strip()
        for ply, move in enumerate(reviewed, start=1)
        if move.cost
    }


def option_lines(move: ReviewedMove) -> list[str]:
    """A table of each option's value and how often the AI chooses it. `>` marks the one made."""
    rows = [
        [
            f"{'>' if each.move == move.move else ' '}{each.label}",
            f"{each.value:+.1f}" if round(each.value, 1) else "0.0",
            f"{each.frequency:.0%}",
        ]
        for each in sorted(move.options, key=_chips_put_in)
    ]
    return aligned([[" Option", "BB", "AI"], *rows], left={0}) if rows else []


def summary_text(summary: SeatSummary) -> str:
    return "no decision judged" if summary.cost is None else f"gave up {blinds(summary.cost)}"


def situations(moves: Sequence[Moved]) -> list[Situation]:
    """One for each move. Its cards include those that were shown later in the hand."""
    number, holes, board, found = 0, dict[int, list[str]](), list[str](), []
    for index, moved in enumerate(moves):
        kind, *words = moved.move.split()
        if kind == "deal" and not (index and moves[index - 1].move.startswith("deal ")):
            number, holes, board = number + 1, {}, []
        if kind == "deal" and words[1] != FACE_DOWN:
            holes.setdefault(int(words[0]) - 1, []).append(words[1])
        elif kind == "show":  # In place, since the hand's earlier situations share the list.
            holes.setdefault(int(words[0]) - 1, [])[:] = words[1][:2], words[1][2:]
        elif kind in ("flop", "turn", "river"):
            board = board + words
        found.append(Situation(number, holes.setdefault(moved.seat, []), board))
    return found


def chip_curve(shares: Sequence[float]) -> list[float]:
    """Stretches a seat's shares of the chips to fill a graph, with the start at half height."""
    swing = max((abs(share - shares[0]) for share in shares), default=0) or 1
    return [0.5 + (share - shares[0]) / swing / 2 for share in shares]


def _chips_put_in(option: Option) -> int:
    """Orders options as the buttons are: a fold, a check or call, and the raises by size."""
    kind, _, amount = option.move.partition(" ")
    return int(amount) if amount else -(kind == "fold")
