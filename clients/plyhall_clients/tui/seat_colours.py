"""Tells the seats apart beside the board in the way that they are told apart on it."""

from collections.abc import Sequence

from rich.text import Text

from plyhall_clients.tui.theme import Look, on_screen, side_colour
from plyhall_protocol.text import printable
from plyhall_protocol.types import Board, Piece


class Sides:
    def __init__(self, roles: Sequence[str], look: Look) -> None:
        self.roles = roles
        self._look = look
        self._pieces: dict[int, Piece | None] = {}

    def learn(self, board: Board) -> None:
        """A seat is known by its pieces, once they have been seen to be all of one kind."""
        pieces = {cell.piece for cell in board.cells if cell.piece and board.surface != "cards"}
        for piece in pieces:
            if piece.seat not in self._pieces:
                is_alone = sum(each.seat == piece.seat for each in pieces) == 1
                self._pieces[piece.seat] = piece if is_alone else None

    def order(self, flipped: bool) -> Sequence[int]:
        """Two are listed on the sides of the board where they began; more, in order of play."""
        seats = range(len(self.roles))
        return seats[::-1] if len(seats) == 2 and not flipped else seats

    def badge(self, seat: int) -> Text:
        """One character wide: the seat's piece, or else its initial."""
        piece = self._pieces.get(seat)
        sign = self._look.symbol(piece) if piece else self.roles[seat][:1]
        colour = on_screen(side_colour(self.roles, seat)) if self._look.colour else ""
        return Text(printable(sign), f"bold {colour}")

    def role(self, seat: int, style: str) -> Text:
        """Of two seats, only one whose piece could be mistaken needs its badge."""
        name, badge = Text(printable(self.roles[seat]), style), self.badge(seat)
        is_plain = not (self._look.colour and self._look.unicode)
        needs_key = is_plain and self._pieces.get(seat) and badge.plain != name.plain
        return Text.assemble(name, " ", badge) if needs_key or len(self.roles) > 2 else name
