"""What is public in a hand: all that the AI's strategy depends on, apart from its own cards."""

from typing import NamedTuple

from plyhall_ai.games.holdem.betting import CALL, FOLD, Betting
from plyhall_games.builtin.holdem import dealer
from plyhall_games.builtin.holdem.dealer import Move
from plyhall_games.builtin.holdem.hand import BOARD_SIZES, UNSEEN, Hand, Stakes


class Situation(NamedTuple):
    """A hand at a seat's turn."""

    stakes: Stakes
    board: tuple[int, ...]
    moves: tuple[int, ...]
    states: tuple[Betting, ...]
    """Before each move, and now."""

    @classmethod
    def of_hand(cls, hand: Hand) -> "Situation":
        replayed, board = dealer.new_hand(hand.stakes), iter(hand.board)
        moves, states = list[int](), list[Betting]()
        for play in (*hand.plays, None):
            while replayed.stage in ("holes", "board"):
                card = UNSEEN if replayed.stage == "holes" else next(board)
                replayed = dealer.after(replayed, dealer.dealing(replayed, card))
            states.append(Betting.of_hand(replayed))
            if play:
                move = Move(play.kind, play.amount if play.kind == "raise" else 0)
                moves.append(compact_move(states[-1], move))
                replayed = dealer.after(replayed, move)
        return cls(hand.stakes, hand.board, tuple(moves), tuple(states))

    @property
    def now(self) -> Betting:
        return self.states[-1]

    def board_at(self, index: int) -> tuple[int, ...]:
        return self.board[: BOARD_SIZES[self.states[index].street]]

    def line_from(self, index: int) -> tuple[int, ...]:
        """The moves from this one on, until the street ends or the seat's turn comes."""
        end, states = index, self.states
        while states[end].street == states[index].street and states[end].mover != self.now.mover:
            end += 1
        return self.moves[index:end] or self.moves[index : index + 1]


def compact_move(betting: Betting, move: Move) -> int:
    return FOLD if move.kind == "fold" else betting.effective(move.amount)


def real_move(hand: Hand, move: int) -> Move:
    """The nearest legal move. A raise that puts everyone else all-in is made as an all-in."""
    if move > CALL and (limits := hand.raise_range):
        least, most = limits
        covers_all = move >= Betting.of_hand(hand).all_in
        return Move("raise", most if covers_all else max(least, min(move, most)))
    if not hand.to_call:
        return dealer.CHECK
    return dealer.FOLD if move == FOLD else dealer.CALL
