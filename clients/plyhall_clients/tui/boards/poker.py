"""Paints a poker table: the seats round it, their cards and bets, the board and the pots."""

import re
from collections.abc import Collection, Sequence
from typing import NamedTuple

from rich.cells import cell_len, set_cell_size

from plyhall_clients.display import poker_text
from plyhall_clients.tui import theme as colours
from plyhall_clients.tui.boards.canvas import Box, Canvas, CharStyle
from plyhall_clients.tui.boards.cards import card_face, card_outline
from plyhall_clients.tui.theme import Theme
from plyhall_protocol.poker import FACE_DOWN, PokerHand, PokerSeat

MIN_WIDTH, MIN_HEIGHT = 48, 17
_LARGE_WIDTH, _LARGE_HEIGHT, _MAX_WIDTH, _MAX_HEIGHT = 72, 30, 100, 34
_BOARD_CARDS = 5
_SQUARENESS = 3.2
_CARD_BACK, _DIMMED, _TO_ACT = "#870000", "#8a8a8a", "#87d7af"
# Where the seats go, clockwise from the viewer's: (-1 left to 1 right, -1 upper or 1 lower).
_PLACES = {
    2: ((0, 1), (0, -1)),
    3: ((0, 1), (-1, -1), (1, -1)),
    4: ((0, 1), (-1, -1), (0, -1), (1, -1)),
    5: ((0, 1), (-1, 1), (-1, -1), (1, -1), (1, 1)),
    6: ((0, 1), (-1, 1), (-1, -1), (0, -1), (1, -1), (1, 1)),
}


class Players(NamedTuple):
    """What the table shows of its players besides their chips."""

    names: Sequence[str] = ()
    near: int = 0
    """The seat at the bottom."""
    clocks: Sequence[str] = ()
    sitting_out: Collection[int] = ()


class PokerPainter:
    """Fills the room that it is given, which is at least `MIN_WIDTH` by `MIN_HEIGHT`."""

    def __init__(
        self, hand: PokerHand, players: Players, size: tuple[int, int], theme: Theme
    ) -> None:
        self._hand, self._players, self._theme = hand, players, theme
        self.width, self.height = min(size[0], _MAX_WIDTH), min(size[1], _MAX_HEIGHT)
        self._is_large = self.width >= _LARGE_WIDTH and self.height >= _LARGE_HEIGHT
        self._has_pictures = theme.unicode and theme.colour
        self._canvas = Canvas(self.width, self.height, colour=theme.colour)
        self._seat_width = 19 if self.width >= _LARGE_WIDTH else 15
        self._hole_height = 3 if self._is_large else 1

    def paint(self) -> Canvas:
        if self._theme.colour:
            self._paint_cloth()
        self._paint_middle()
        count = len(self._hand.seats)
        for index, (side, level) in enumerate(_PLACES[count]):
            self._paint_seat((self._players.near + index) % count, side, level)
        return self._canvas

    def _paint_cloth(self) -> None:
        """A rounded table in half blocks, so that a pixel is about as tall as it is wide."""
        radii = self.width / 2 - 2, self.height - 2 - self._hole_height

        def colour(x: int, half_row: int) -> str | None:
            offsets = abs(x + 0.5 - self.width / 2), abs(half_row + 0.5 - self.height)
            for inset, paint in ((2, colours.BAIZE), (0, colours.RAIL)):
                shares = (
                    offset / (radius - inset) for offset, radius in zip(offsets, radii, strict=True)
                )
                if sum(share**_SQUARENESS for share in shares) <= 1:
                    return paint
            return None

        for x, y in Box(0, 0, self.width, self.height).places():
            upper, lower = colour(x, 2 * y), colour(x, 2 * y + 1)
            if upper == lower or not self._theme.unicode:
                self._canvas.fill(Box(x, y, 1, 1), CharStyle(background=upper))
            else:
                letter, style = ("▀", CharStyle(upper, lower)) if upper else ("▄", CharStyle(lower))
                self._canvas.fill(Box(x, y, 1, 1), style, letter)

    def _paint_middle(self) -> None:
        hand, centre = self._hand, self.width // 2
        width, height = (7, 5) if self._is_large else (5, 3)
        left, top = centre - _BOARD_CARDS * width // 2, (self.height - height) // 2
        for index, card in enumerate(hand.board):
            self._paint_card(card, Box(left + index * width, top, width, height))
        style = CharStyle(colours.WHITE, emphasis="bold")
        self._canvas.write_centred(centre, top - 1, f"Pot {poker_text.pot_of(hand):,}", style)
        if len(hand.pots) > 1:
            main, *sides = (f"{pot.amount:,}" for pot in hand.pots)
            text = f"Main {main}, side {' + '.join(sides)}"
            self._canvas.write_centred(centre, top + height, text, CharStyle(colours.WHITE))

    def _paint_seat(self, index: int, side: int, level: int) -> None:
        width, height = self._seat_width, self._hole_height + 3
        left = (side + 1) * (self.width - width) // 2
        margin = (self.height - 8) // 5 if side else 0
        top = margin if level < 0 else self.height - height - margin
        plate = Box(left, top + self._hole_height, width, 2)
        self._paint_hole_cards(index, plate)
        self._paint_plate(index, plate)
        self._paint_caption(index, plate, self.width // 2 if (side, level) == (0, 1) else width)
        self._paint_chips(self._hand.seats[index], Box(left, top, width, height), side, level)

    def _paint_chips(self, seat: PokerSeat, place: Box, side: int, level: int) -> None:
        """A seat's bet or its winnings, on the side of its place that faces the middle."""
        if seat.won:
            text, style = f" {seat.won:+,} ", CharStyle(colours.BLACK, colours.GOLD, "bold")
        elif seat.bet:
            text = f"{self._theme.glyph('●', 'bet')} {seat.bet:,}"
            style = CharStyle(colours.ACCENT, emphasis="bold")
        else:
            return
        reach = 2 + (self.width - MIN_WIDTH) // 6
        starts = {
            -1: place.x + place.width + reach - len(text),
            0: place.centre[0] - len(text) // 2,
            1: place.x - reach,
        }
        y = place.y + place.height if level < 0 else place.y - 1
        self._canvas.write(starts[side], y, text, style)

    def _paint_hole_cards(self, index: int, plate: Box) -> None:
        seat, height = self._hand.seats[index], self._hole_height
        if seat.status == "folded" and FACE_DOWN in seat.cards:
            return
        left = plate.centre[0] - 5 * len(seat.cards) // 2 + (height == 1)
        for place, card in enumerate(seat.cards):
            box = Box(left + 5 * place, plate.y - height, 5, height)
            self._paint_card(card, box, is_folded=seat.status == "folded")

    def _paint_plate(self, index: int, plate: Box) -> None:
        hand, players, canvas = self._hand, self._players, self._canvas
        seat, is_to_act = hand.seats[index], hand.to_act == index
        style = CharStyle(colours.WHITE, colours.SLATE)
        if is_to_act or seat.won:
            style = CharStyle(colours.BLACK, _TO_ACT if is_to_act else colours.GOLD, "bold")
        elif seat.status in ("folded", "out"):
            style = CharStyle(colours.MUTED, colours.SLATE_HOME)
        if not self._theme.colour:
            style = CharStyle(emphasis="reverse" if is_to_act else "")
        canvas.fill(plate, style)
        name = players.names[index] if players.names else f"Seat {index + 1}"
        room = plate.width - (5 if hand.button == index else 2)
        pointer = self._theme.glyph("▶", ">") if is_to_act else " "
        canvas.write(plate.x, plate.y, pointer + set_cell_size(name, room), style)
        if hand.button == index:
            button = CharStyle(colours.BLACK, colours.WHITE, "bold")
            canvas.write(
                plate.x + plate.width - 3, plate.y, " D " if self._theme.colour else "(D)", button
            )
        if seat.status != "out":
            stack = f"{seat.stack + seat.won:,}"
            clock = players.clocks[index] if players.clocks else ""
            aside = clock or (f"{seat.total:+,}" if seat.total else "")
            canvas.write(
                plate.x + 1, plate.y + 1, stack, style._replace(emphasis=f"bold {style.emphasis}")
            )
            if len(stack + aside) < plate.width - 1:
                right = plate.x + plate.width - (len(stack + aside) < plate.width - 2)
                canvas.write(right - len(aside), plate.y + 1, aside, style)

    def _paint_caption(self, index: int, plate: Box, room: int) -> None:
        seat, sits_out = self._hand.seats[index], index in self._players.sitting_out
        tag = poker_text.seat_tag(seat, is_to_act=self._hand.to_act == index, sits_out=sits_out)
        whole = ": ".join(filter(None, [tag, seat.hand]))
        shorter = (seat.hand, re.split(", | to | of ", seat.hand)[0])
        if text := next((each for each in (whole, *shorter) if cell_len(each) <= room), ""):
            colour = (
                colours.WARNING
                if text == "All-in"
                else colours.WHITE
                if seat.hand
                else colours.PALE
            )
            padded = f" {text} " if len(text) + 2 <= room else text
            style = CharStyle(colour, colours.HOLE)
            self._canvas.write_centred(plate.centre[0], plate.y + 2, padded, style)

    def _paint_card(self, card: str, box: Box, *, is_folded: bool = False) -> None:
        winning, canvas = self._hand.winning_cards, self._canvas
        is_dimmed = is_folded or (winning and card not in winning)
        paper = _CARD_BACK if card == FACE_DOWN else _DIMMED if is_dimmed else colours.WHITE
        face, ink = card_face(card, self._theme)
        if card == FACE_DOWN:
            face, ink = self._theme.glyph("░░", "??"), colours.ALERT
        style = CharStyle(ink, paper, "bold")
        if box.height == 1:
            canvas.write(box.x, box.y, f" {face} " if self._theme.colour else f"[{face}]", style)
            return
        top, sides, bottom = card_outline(self._theme)
        for y, edge in enumerate([top, *[sides] * (box.height - 2), bottom], start=box.y):
            line = edge[0] + edge[1] * (box.width - 2) + edge[2]
            canvas.write(box.x, y, line, CharStyle(paper if self._has_pictures else colours.WHITE))
        canvas.fill(Box(box.x + 1, box.y + 1, box.width - 2, box.height - 2), style)
        if box.height > 3:
            canvas.write(box.x + 1, box.y + 1, face, style)
            canvas.write(box.x + box.width - 3, box.y + box.height - 2, face, style)
        else:
            canvas.write(box.x + 1, box.y + 1, "░░░" if face == "░░" else face, style)
