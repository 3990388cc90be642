"""How a game looks, in terms that a client can draw without knowing the game."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from plyhall_games.core.poker_view import PokerTable

Surface: TypeAlias = Literal["squares", "lines", "holes", "points", "cards"]
"""What the cells are drawn as.

- `squares`: a chequered board, or if every cell is dark, a frame with holes.
- `lines`: the crossings of a grid. A dark cell is a star point, and an alert stone is dead.
  An empty cell whose label is a seat's initial, in lower case, is that seat's territory.
- `holes`: a hexagonal board. Columns count half steps, so neighbours in a row are two apart.
  A dark cell is in a home.
- `points`: cells with the same `step` form one point, with its pieces stacked from the edge.
  Points are dark and light by turns. A cell in the middle row is a die, which shows its label.
  The one named `cube` is the doubling cube: it holds its owner's piece, and is alert when offered.
- `cards`: a row for each holder. A cell is a card, named by its label; a dark one lies face down.
"""


@dataclass(frozen=True, slots=True)
class Piece:
    """A piece, stone or card, as it is drawn."""

    seat: int
    letter: str
    """One ASCII character, which alone tells both the kind of piece and its owner."""
    symbol: str
    """The same for terminals with Unicode."""


@dataclass(frozen=True, slots=True)
class Cell:
    """One square, point or hole of a board."""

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
    label: str = ""
    """One or two characters, shown on the piece or in its place: the height of a tall stack."""


@dataclass(frozen=True, slots=True, kw_only=True)
class View:
    """A picture of a game: lines of text, and perhaps a board, which `grid_view` makes."""

    columns: tuple[str, ...] = ()
    """A label for each column; it may be empty."""
    rows: tuple[str, ...] = ()
    cells: tuple[Cell, ...] = ()
    notes: tuple[str, ...] = ()
    """Lines of text for whatever is not on a board."""
    flips: bool = False
    """Whether the second seat sees the board turned round."""
    surface: Surface = "squares"
    poker: PokerTable | None = None
    """A poker table, which a client that knows them draws in place of the cells and notes."""


@dataclass(frozen=True, slots=True, kw_only=True)
class MoveView:
    """How one move is shown and entered."""

    label: str
    """The move as players write it: `Nf3`."""
    steps: tuple[str, ...]
    """What a player chooses, one by one, to enter it: `g1`, `f3`."""
    cells: tuple[str, ...] = ()
    """The cells to highlight once it is made."""
    other_steps: tuple[tuple[str, ...], ...] = ()
    """Other ways to enter it. On `points`, steps come in pairs (from, to), in any order."""
