"""Chess's facts, notation and view."""

from collections.abc import Hashable, Sequence

from plyhall_games.builtin.chess.fen import SQUARE_NAMES, START, format_fen, invalid_fen, parse_fen
from plyhall_games.builtin.chess.position import ChessPosition
from plyhall_games.core.compiled_game import CompiledGame
from plyhall_games.core.errors import IllegalMove
from plyhall_games.core.game import Facts
from plyhall_games.core.registry import register
from plyhall_games.core.view import Cell, MoveView, Piece, View

# Without the text-style selector after it, many terminals draw the black pawn as a wide emoji.
_SYMBOLS = [*"♙♘♗♖♕♔", "♟\N{VARIATION SELECTOR-15}", *"♞♝♜♛♚"]
_PIECES = {
    letter: Piece(int(letter.islower()), letter, symbol)
    for letter, symbol in zip("PNBRQKpnbrqk", _SYMBOLS, strict=True)
}
_CASTLING_BY_ROOK = {"e1h1": "e1g1", "e1a1": "e1c1", "e8h8": "e8g8", "e8a8": "e8c8"}
_INITIAL_STATE = ChessPosition(parse_fen(START)).snapshot()


@register
class Chess(CompiledGame):
    """Chess. Threefold repetition and the fifty-move rule draw at once, without a claim."""

    facts = Facts(
        name="chess",
        prominence=9,
        title="Chess",
        seats=("White", "Black"),
        rules="Attack the enemy king so that it cannot escape. Rooks slide straight, bishops "
        "diagonally and queens both ways; knights leap in an L; kings take one step; pawns step "
        "ahead and capture diagonally. Castling, en passant and promotion are as usual. Stalemate, "
        "a third repetition, fifty moves with no capture or pawn move, and too little material to "
        "mate each draw at once.",
        move_help="Write moves like e4, Nf3, O-O and e8=Q, or by their squares, like g1f3.",
    )

    def position(self, state: bytes) -> ChessPosition:
        return ChessPosition(state)

    def initial_state(self) -> bytes:
        return _INITIAL_STATE

    def end_reason(self, state: bytes) -> str:
        return self.position(state).end_reason()

    def forfeit(self, state: bytes, seat: int, reason: str) -> Sequence[float]:
        if reason == "time" and not self.position(state).can_mate(1 - seat):
            return (0, 0)
        return super().forfeit(state, seat, reason)

    def parse_move(self, state: bytes, text: str) -> str:
        legal = self.actions(state)
        text = text.strip()
        if text in legal:
            return text
        if not legal:
            raise IllegalMove("the game is over")
        if _CASTLING_BY_ROOK.get(text) in legal and self._letter_at(state, text[:2]) in "Kk":
            return _CASTLING_BY_ROOK[text]
        from plyhall_games.builtin.chess.san import to_uci  # Workers never need python-chess.

        return to_uci(self.position_text(state), text)

    def move_view(self, state: bytes, action: str) -> MoveView:
        from plyhall_games.builtin.chess.san import to_san

        squares = (action[:2], action[2:4])
        label = to_san(self.position_text(state), action)
        return MoveView(label=label, steps=(*squares, *action[4:]), cells=squares)

    def position_text(self, state: bytes) -> str:
        return format_fen(self.position(state).setup())

    def parse_position(self, text: str) -> bytes:
        position = ChessPosition(parse_fen(text))
        if position.can_capture_king():
            raise invalid_fen("the side that is not to move is in check")
        return position.snapshot()

    def view(self, observation: Hashable) -> View:
        assert isinstance(observation, bytes)
        position = self.position(observation)
        checked_king = "Kk"[position.seat_to_move()] if position.is_check() else None
        cells = tuple(
            Cell(
                name=SQUARE_NAMES[square],
                column=square % 8,
                row=7 - square // 8,
                step=SQUARE_NAMES[square],
                piece=_PIECES.get(letter),
                dark=(square + square // 8) % 2 == 0,
                alert=letter == checked_king,
            )
            for square, letter in enumerate(position.setup().squares)
        )
        return View(columns=tuple("abcdefgh"), rows=tuple("87654321"), cells=cells, flips=True)

    def _letter_at(self, state: bytes, square: str) -> str:
        return self.position(state).setup().squares[SQUARE_NAMES.index(square)]
