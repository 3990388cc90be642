"""The types of a game's review. A winning chance is an expected score, from 0 to 1.

A server stores `ReviewedMove` as it is, so a field may be added, with a default, but never changed.
"""

from typing import Annotated, Final, Literal, TypeAlias

from msgspec import Meta

from plyhall_protocol.types import Decision, Equity, Evaluation, WireStruct

MAX_BEST_LINES: Final = 5
MAX_VARIATION_PLIES: Final = 200

Mark: TypeAlias = Literal["inaccuracy", "mistake", "blunder"]
LineCount: TypeAlias = Annotated[int, Meta(ge=0, le=MAX_BEST_LINES)]


class BestLine(WireStruct, frozen=True):
    """The moves that the AI expects from a position, and where they leave one seat."""

    seat: int
    moves: tuple[str, ...]
    labels: tuple[str, ...]
    evaluation: Evaluation
    chance: float
    equity: Equity | None = None


class Option(WireStruct, frozen=True):
    """One of the moves that were open at a decision in poker."""

    move: str
    label: str
    value: float
    """The big blinds that it gains over folding."""
    frequency: float
    """How often the AI makes it with these cards, from 0 to 1."""


class ReviewedMove(WireStruct, frozen=True):
    """One ply of a review."""

    seat: int
    """-1 for chance."""
    move: str
    label: str
    chances: tuple[float, ...]
    """Each seat's winning chance after the move."""
    loss: float | None = None
    """The winning chance that the mover gave up. It is missing if the move was not a choice."""
    mark: Mark | None = None
    best: BestLine | None = None
    """From the position before the move."""
    reply: BestLine | None = None
    """From the position after it. After a mistake, this is the line that punishes it."""
    evaluation: Evaluation | None = None
    """Of this move, from the mover's side."""
    luck: float | None = None
    """What a move by chance added to the first seat's winning chance, and took from the other's."""
    cost: float | None = None
    """In poker, the big blinds given up. It is missing unless the viewer saw the mover's cards."""
    options: tuple[Option, ...] = ()
    equity_loss: float | None = None
    """What the mover gave up, as a share of the stake. Where it is known, it sets the mark."""
    decision: Decision | None = None
    """The error rate in which `equity_loss` counts, if any."""


class ErrorRate(WireStruct, frozen=True):
    """The equity that a seat gave up in its decisions of one kind."""

    decisions: int
    equity_loss: float

    @property
    def per_decision(self) -> float:
        """In thousandths of the stake, as it is usually quoted."""
        return 1000 * self.equity_loss / self.decisions


class SeatSummary(WireStruct, frozen=True):
    """How well one seat played."""

    accuracy: float
    """From 0 to 100."""
    inaccuracies: int = 0
    mistakes: int = 0
    blunders: int = 0
    luck: float | None = None
    """The winning chance that all the dice together gave it."""
    cost: float | None = None
    """In poker, the big blinds that it gave up in the decisions whose cards the viewer saw."""
    play_errors: ErrorRate | None = None
    cube_errors: ErrorRate | None = None

    @property
    def performance_rating(self) -> float | None:
        """PR: 500 times the equity given up for each decision of either kind."""
        rates = [rate for rate in (self.play_errors, self.cube_errors) if rate]
        decisions = sum(rate.decisions for rate in rates)
        return 500 * sum(rate.equity_loss for rate in rates) / decisions if rates else None
