"""The form in which the blueprint, the search and the re-solver all give their strategies."""

from dataclasses import dataclass

from plyhall_ai.games.holdem.hands import Floats


@dataclass(frozen=True, slots=True)
class Strategy:
    """One decision, and those that follow it. Arrays have a row a move, and a column a bucket."""

    moves: tuple[int, ...]
    probabilities: Floats
    values: Floats
    """What each move gains over folding, as a share of the pot."""
    children: dict[int, "Strategy"]
    """By move. A decision that was not solved well enough is left out."""
    visits: int = 0
    """How many samples it rests on, if it was sampled."""
