"""The colours, and whether the terminal can show them and Unicode."""

import os
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from rich.cells import cell_len
from rich.console import Console

from plyhall_protocol.types import Piece

# Each is one of the 256 standard colours, so 256-colour and true-colour terminals look alike.
LIGHT, DARK = "#ffd7af", "#d7af87"
LIGHT_MOVED, DARK_MOVED = "#d7d787", "#afaf5f"
FRAME, FRAME_MOVED, HOLE = "#005faf", "#0087d7", "#1c1c1c"
WOOD, WOOD_MOVED, GRAIN = "#af875f", "#afaf00", "#444444"
FELT, RAIL, LIGHT_POINT, DARK_POINT = "#5f875f", "#875f00", "#afaf87", "#875f5f"
SLATE, SLATE_HOME, SLATE_MOVED, BAIZE = "#3a3a3a", "#303030", "#5f5f00", "#005f00"
CHOSEN, CURSOR, ALERT, TARGET = "#87af87", "#87afd7", "#ff5f5f", "#005f00"
BLACK, WHITE, CAPTION, RED_SUIT, GOLD = "#000000", "#ffffff", "#875f00", "#d70000", "#ffaf00"
ACCENT, PALE, MUTED, GREY, WARNING = "#ffd787", "#c6c6c6", "#949494", "#808080", "#ff875f"

_NAMED_SEAT_COLOURS = {
    "white": WHITE,
    "black": BLACK,
    "red": "#ff5f5f",
    "yellow": "#ffd700",
    "green": "#00af5f",
    "blue": "#0087ff",
    "purple": "#af5fd7",
    "orange": "#ff8700",
}
_OTHER_SEAT_COLOURS = ("#af0000", "#005faf", "#008700", "#8700af", "#af5f00", "#008787")
_LIGHT_SEAT_COLOURS = ("#ff5f5f", "#5fafff", "#5fd75f", "#d787ff", "#ffaf5f", "#5fd7d7")
_LIGHTER = {BLACK: GREY} | dict(zip(_OTHER_SEAT_COLOURS, _LIGHT_SEAT_COLOURS, strict=True))


@dataclass(frozen=True)
class Theme:
    """Whether to draw with Unicode and with colour."""

    unicode: bool = True
    colour: bool = True

    @classmethod
    def detect(cls, *, ascii_only: bool) -> Self:
        """The terminal's theme. Colour needs 256 colours, as fewer cannot tell squares apart."""
        has_unicode = "utf" in (sys.stdout.encoding or "").lower()
        has_256_colours = Console(force_terminal=True).color_system in ("256", "truecolor")
        return cls(
            has_unicode and not ascii_only, has_256_colours and not os.environ.get("NO_COLOR")
        )

    def glyph(self, fancy: str, plain: str) -> str:
        return fancy if self.unicode else plain

    def symbol(self, piece: Piece) -> str:
        fits = self.unicode and cell_len(piece.symbol) == 1
        return piece.symbol if fits else piece.letter[:1]


def seat_colour(roles: Sequence[str], seat: int) -> str:
    role = roles[seat].lower() if 0 <= seat < len(roles) else ""
    return _NAMED_SEAT_COLOURS.get(role, _OTHER_SEAT_COLOURS[seat % len(_OTHER_SEAT_COLOURS)])


def lightened(colour: str) -> str:
    """A seat's colour, lightened if it would not show on the dark background."""
    return _LIGHTER.get(colour, colour)


def foreground_on(background: str) -> str:
    return WHITE if background in (BLACK, *_OTHER_SEAT_COLOURS) else BLACK
