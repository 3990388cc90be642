"""How a game looks, in terms that a client can draw without knowing the game."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Piece:
    seat: int
    letter: str
    """One ASCII character, which alone tells both the kind of piece and its owner."""
    symbol: str
    """The same for terminals with Unicode."""


@dataclass(frozen=True, slots=True)
class Cell:
    name: str
    column: int
    row: int
    """Row 0 is at the top, as the first seat sees the board."""
    step: str
    """The step of a move that choosing this cell enters."""
    piece: Piece | None = None
    dark: bool = False
    alert: bool = False
    """Draws the eye: a king in check, a winning line."""


@dataclass(frozen=True, slots=True)
class View:
    columns: tuple[str, ...] = ()
    """A label for each column; it may be empty."""
    rows: tuple[str, ...] = ()
    cells: tuple[Cell, ...] = ()
    notes: tuple[str, ...] = ()
    """Lines of text for whatever is not on a board."""
    flips: bool = False
    """Whether the second seat sees the board turned round."""


@dataclass(frozen=True, slots=True)
class MoveView:
    label: str
    """The move as players write it: `Nf3`."""
    steps: tuple[str, ...]
    """What a player chooses, one by one, to enter it: `g1`, `f3`."""
    cells: tuple[str, ...] = ()
    """The cells to highlight once it is made."""
