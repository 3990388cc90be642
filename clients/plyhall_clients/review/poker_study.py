"""A person's way through a poker review, which goes by decisions and has no variations."""

from bisect import bisect_left
from functools import cached_property

from msgspec.structs import replace

from plyhall_clients.display import poker_review_text, poker_text
from plyhall_clients.display.bet_entry import BetEntry
from plyhall_clients.display.move_entry import MoveEntry
from plyhall_clients.display.poker_playback import plies_after
from plyhall_clients.errors import UserError
from plyhall_clients.review.source import ReviewSource
from plyhall_clients.review.study import Study
from plyhall_protocol.client.requests import MAX_MOVE_LENGTH
from plyhall_protocol.client.reviews import ReviewedMove
from plyhall_protocol.poker import DEALER, PokerTable


class PokerStudy(Study):
    """The position on show is the one before a decision, and the verdict is on that decision."""

    def __init__(self, source: ReviewSource) -> None:
        super().__init__(source)
        self.names = poker_text.distinct(self.outline.names)
        self._tried: ReviewedMove | None = None
        self._first_stop = plies_after(self.outline.moves, 0, 1)
        seats = [move.seat for move in self.outline.moves]
        own = self.outline.seat
        self.go_to(seats.index(own) if own is not None and own in seats else 0)

    @property
    def table(self) -> PokerTable | None:
        """As the player to act saw it. It is missing until the first `fetch`."""
        poker = self.position.board.poker
        return poker and replace(poker, viewer=self.outline.seat)

    @property
    def decision(self) -> ReviewedMove | None:
        """The verdict on the move made at the position on show, or on the last one tried there."""
        plies = self.shown.plies
        if self._tried or plies >= len(self.reviewed):
            return self._tried
        return None if self.reviewed[plies].seat == DEALER else self.reviewed[plies]

    @property
    def mistake(self) -> int | None:
        return self.place.plies if self.place.plies in self.marks else None

    @cached_property
    def situations(self) -> list[poker_review_text.Situation]:
        return poker_review_text.situations(self.outline.moves)

    def chances(self, seat: int) -> list[float]:
        return poker_review_text.chip_curve(super().chances(seat))

    def place_text(self) -> str:
        """The verdict on the decision on show, or else how the hand stands."""
        if move := self.decision:
            return f"{self.names[move.seat]}: {poker_review_text.verdict_text(move)}"
        if self.shown.plies == len(self.outline.moves):
            return self.outline.result
        if not (table := self.table):
            return ""
        results = (poker_text.event_sentence(event, self.names) for event in table.hand.result)
        return " ".join(results) or f"Hand {table.hand.number}."

    def retry_text(self) -> str:
        return "Choose another action."

    def new_entry(self) -> MoveEntry:
        if (table := self.table) and table.options:
            return BetEntry(self.position.board, table.options, table.hand.big_blind)
        return MoveEntry((), self.position.board, None)

    def go_to(self, plies: int) -> None:
        super().go_to(max(plies, self._first_stop))
        self._tried = None

    def go_to_move(self, number: int) -> None:
        """Goes to the first decision of the hand with this number."""
        start = bisect_left(self.situations, number, key=lambda each: each.hand)
        self.go_to(plies_after(self.outline.moves, start, 1))

    def back_to_game(self) -> None:
        super().back_to_game()
        self._tried = None

    def step(self, change: int, *, by_hand: bool = False) -> None:
        self.go_to(plies_after(self.outline.moves, self.place.plies, change, by_hand=by_hand))

    def next_mistake(self, seat: int | None = None) -> None:
        """The user's own come alone, if they made any."""
        own = any(self.reviewed[each].seat == self.outline.seat for each in self.marks)
        super().next_mistake(self.outline.seat if own else seat)

    def retry(self, *, advance: bool = False) -> None:
        """Asks for another action at this decision, or at the next mistake."""
        if advance:
            self.next_mistake()
        self._require_verdict()
        self.is_retrying, self._tried = True, None

    async def answer(self, text: str) -> ReviewedMove:
        """Judges another action. One that earns no mark ends the tries."""
        self._require_verdict()
        place = self.place
        tried = await self.source.try_move(place.plies, text[:MAX_MOVE_LENGTH])
        if place == self.place:
            self.is_retrying, self._tried = self.is_retrying and bool(tried.mark), tried
        return tried

    def _require_verdict(self) -> None:
        moves, plies = self.outline.moves, self.place.plies
        if plies == len(moves) or moves[plies].seat == DEALER:
            raise UserError("no player is to act here")
        if plies >= len(self.reviewed):
            raise UserError("the review has not come this far")
        if self.reviewed[plies].cost is None:
            raise UserError("this decision is not judged, as its cards were not shown")
