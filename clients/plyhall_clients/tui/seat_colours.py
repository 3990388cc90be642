"""Marks each seat beside the board with the colour and piece that it has on the board."""

from collections.abc import Sequence

from rich.text import Text

from plyhall_clients.tui.theme import Theme, lightened, seat_colour
from plyhall_protocol.text import printable
from plyhall_protocol.types import Board, Piece


class SeatColours:
    """The badge, colour and order in which a table's seats are listed."""

    def __init__(self, roles: Sequence[str], theme: Theme) -> None:
        self.roles = roles
        self._theme = theme
        self._pieces: dict[int, Piece | None] = {}

    def observe(self, board: Board) -> None:
        """Records each seat's piece, if all its pieces were of one kind when first seen."""
        pieces = {cell.piece for cell in board.cells if cell.piece and board.surface != "cards"}
        for piece in pieces:
            if piece.seat not in self._pieces:
                is_alone = sum(each.seat == piece.seat for each in pieces) == 1
                self._pieces[piece.seat] = piece if is_alone else None

    def order(self, flipped: bool) -> Sequence[int]:
        """The seats from top to bottom: two as they sit at the board, more in order of play."""
        seats = range(len(self.roles))
        return seats[::-1] if len(seats) == 2 and not flipped else seats

    def badge(self, seat: int) -> Text:
        """One character wide: the seat's piece, or else its initial."""
        piece = self._pieces.get(seat)
        sign = self._theme.symbol(piece) if piece else self.roles[seat][:1]
        colour = lightened(seat_colour(self.roles, seat)) if self._theme.colour else ""
        return Text(printable(sign), f"bold {colour}")

    def role(self, seat: int, style: str) -> Text:
        """A seat's role, with its badge if there are over two seats or its piece is ambiguous."""
        name, badge = Text(printable(self.roles[seat]), style), self.badge(seat)
        is_plain = not (self._theme.colour and self._theme.unicode)
        needs_key = is_plain and self._pieces.get(seat) and badge.plain != name.plain
        return Text.assemble(name, " ", badge) if needs_key or len(self.roles) > 2 else name
