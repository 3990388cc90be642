"""Tells the seats apart beside the board in the way that they are told apart on it."""

from collections.abc import Sequence

from rich.text import Text

from plyhall_clients.tui.look import Look, ink_on, side_colour
from plyhall_protocol.parts import Board, Piece
from plyhall_protocol.text import printable


class Sides:
    def __init__(self, roles: Sequence[str], look: Look) -> None:
        self.roles = roles
        self._look = look
        self._pieces: dict[int, Piece] = {}

    def learn(self, board: Board) -> None:
        """A seat is known by the first piece that it is seen to have."""
        for cell in board.cells:
            if cell.piece and board.surface != "cards":
                self._pieces.setdefault(cell.piece.seat, cell.piece)

    def order(self, flipped: bool) -> Sequence[int]:
        """Two are listed on the sides of the board where they began; more, in order of play."""
        seats = range(len(self.roles))
        return seats[::-1] if len(seats) == 2 and not flipped else seats

    def badge(self, seat: int) -> Text:
        """One character wide. Two seats need no more than their initials."""
        piece = self._pieces.get(seat) if len(self.roles) > 2 else None
        sign = self._look.symbol(piece) if piece else self.roles[seat][:1]
        body = side_colour(self.roles, seat)
        style = f"{ink_on(body)} on {body}" if self._look.colour else "reverse"
        return Text(printable(sign), style)

    def role(self, seat: int, style: str) -> Text:
        name = Text(printable(self.roles[seat]), style)
        return Text.assemble(name, " ", self.badge(seat)) if len(self.roles) > 2 else name
