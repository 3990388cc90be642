"""What the terminal can show, and the colours used where it can."""

import os
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from rich.cells import cell_len
from rich.console import Console

from plyhall_protocol.types import Piece

# Each is exactly one of the 256 standard colours, so that both depths of terminal look the same.
LIGHT, DARK = "#ffd7af", "#d7af87"
LIGHT_MOVED, DARK_MOVED = "#d7d787", "#afaf5f"
FRAME, FRAME_MOVED, HOLE = "#005faf", "#0087d7", "#1c1c1c"
WOOD, WOOD_MOVED, GRAIN = "#af875f", "#afaf00", "#444444"
FELT, RAIL, LIGHT_POINT, DARK_POINT = "#5f875f", "#875f00", "#afaf87", "#875f5f"
SLATE, SLATE_HOME, SLATE_MOVED, BAIZE = "#3a3a3a", "#303030", "#5f5f00", "#005f00"
CHOSEN, CURSOR, ALERT, TARGET = "#87af87", "#87afd7", "#ff5f5f", "#005f00"
INK, PAPER, CAPTION, RED_SUIT, GOLD = "#000000", "#ffffff", "#875f00", "#d70000", "#ffaf00"
ACCENT, PALE, MUTED, GREY, WARNING = "#ffd787", "#c6c6c6", "#949494", "#808080", "#ff875f"

_NAMED_SIDES = {
    "white": PAPER,
    "black": INK,
    "red": "#ff5f5f",
    "yellow": "#ffd700",
    "green": "#00af5f",
    "blue": "#0087ff",
    "purple": "#af5fd7",
    "orange": "#ff8700",
}
_OTHER_SIDES = ("#af0000", "#005faf", "#008700", "#8700af", "#af5f00", "#008787")
_LIGHTER = {INK: GREY} | dict(
    zip(
        _OTHER_SIDES,
        ("#ff5f5f", "#5fafff", "#5fd75f", "#d787ff", "#ffaf5f", "#5fd7d7"),
        strict=True,
    )
)


@dataclass(frozen=True)
class Look:
    unicode: bool = True
    colour: bool = True

    @classmethod
    def detect(cls, *, ascii_only: bool) -> Self:
        """With 16 colours or fewer the squares could not be told apart, so marks do the work."""
        has_unicode = "utf" in (sys.stdout.encoding or "").lower()
        is_deep = Console(force_terminal=True).color_system in ("256", "truecolor")
        return cls(has_unicode and not ascii_only, is_deep and not os.environ.get("NO_COLOR"))

    def sign(self, fancy: str, plain: str) -> str:
        return fancy if self.unicode else plain

    def symbol(self, piece: Piece) -> str:
        fits = self.unicode and cell_len(piece.symbol) == 1
        return piece.symbol if fits else piece.letter[:1]


def side_colour(roles: Sequence[str], seat: int) -> str:
    role = roles[seat].lower() if 0 <= seat < len(roles) else ""
    return _NAMED_SIDES.get(role, _OTHER_SIDES[seat % len(_OTHER_SIDES)])


def on_screen(colour: str) -> str:
    """A side's colour, or one like it that shows on the dark screen."""
    return _LIGHTER.get(colour, colour)


def ink_on(ground: str) -> str:
    return PAPER if ground in (INK, *_OTHER_SIDES) else INK
