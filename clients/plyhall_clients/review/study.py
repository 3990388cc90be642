"""A person's way through a review, which the full screen and `--plain` share."""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Literal, NamedTuple

from msgspec.structs import replace

from plyhall_clients.display import move_numbers, review_text
from plyhall_clients.display.formatting import moves_text
from plyhall_clients.display.move_entry import MoveEntry, entry_on
from plyhall_clients.errors import UserError
from plyhall_clients.net.remote_table import RemoteTable
from plyhall_clients.review import saving
from plyhall_clients.review.play_on import open_table
from plyhall_clients.review.source import ReviewSource
from plyhall_games.records.record import MARK_SYMBOLS
from plyhall_protocol.client import replies
from plyhall_protocol.client.requests import MAX_MOVE_LENGTH
from plyhall_protocol.client.reviews import (
    MAX_VARIATION_PLIES,
    BestLine,
    ReviewedMove,
    SeatSummary,
)
from plyhall_protocol.types import Board

BEST_LINES = 3
_NO_POSITION = replies.Exploration(board=Board())


class Place(NamedTuple):
    """A position: after `plies` of the game's moves, and then `depth` of the moves of `line`."""

    plies: int = 0
    line: tuple[str, ...] = ()
    depth: int = 0

    @property
    def variation(self) -> tuple[str, ...]:
        return self.line[: self.depth]


class Study:
    """The review so far, and the position being looked at.

    The methods that only change `place` return at once, and `fetch` then brings its board.
    """

    def __init__(self, source: ReviewSource) -> None:
        self.source = source
        self.outline = source.outline
        self.reviewed: list[ReviewedMove] = []
        self.summary: Sequence[SeatSummary] = ()
        self.place = self.shown = Place()
        self.position = _NO_POSITION
        """That of `shown`, which lags behind `place` during a `fetch`."""
        self.is_retrying = False
        """Whether the next move is a second try, so that the best one must not be shown."""
        self._focus: int | None = None

    async def load(self, on_progress: Callable[[], None]) -> None:
        async for part in self.source.parts(len(self.reviewed)):
            self.reviewed += part.moves
            self.summary = part.summary
            on_progress()

    async def fetch(self, lines: int = 0) -> None:
        place = self.place
        if lines or place != self.shown or self.position is _NO_POSITION:
            self.position = await self.source.explore(place.plies, place.variation, lines)
            self.shown = place
        else:
            self.position = replace(self.position, lines=())

    @property
    def marks(self) -> dict[int, str]:
        """`?!`, `?` or `??`, by the index of the move."""
        marked = enumerate(move.mark for move in self.reviewed)
        return {index: MARK_SYMBOLS[mark] for index, mark in marked if mark}

    @property
    def mistake(self) -> int | None:
        """The index of the marked move that is being looked at, from before it or after."""
        if self._focus is not None or self.place.line:
            return self._focus
        return self.place.plies - 1 if self.place.plies - 1 in self.marks else None

    @property
    def shown_moves(self) -> list[replies.Moved]:
        return [*self.outline.moves[: self.shown.plies], *self.position.moves]

    def chances(self, seat: int) -> list[float]:
        """A seat's winning chance at the start and after each move, as far as it is reviewed."""
        after = [move.chances[seat] for move in self.reviewed]
        return after[:1] + after

    def mistake_text(self, index: int) -> str:
        number = move_numbers.move_number(self.outline.moves, index)
        return review_text.mistake_text(self.reviewed[index], number, self.outline.roles)

    def place_text(self) -> str:
        return move_numbers.place_text(self.outline.moves, self.shown.plies)

    def retry_text(self) -> str:
        move = self.reviewed[self.place.plies]
        return f"Find a better move for {self.outline.roles[move.seat]} than {move.label}."

    def variation_text(self) -> str:
        labels, ending = (
            [move.label or move.move for move in self.position.moves],
            self.position.ending,
        )
        text = f"Variation: {moves_text(labels)}"
        return f"{text} ({ending})" if ending else text

    def new_entry(self) -> MoveEntry:
        position = self.position
        return entry_on(position.board, position.choices, position.to_move)

    def go_to(self, plies: int) -> None:
        self.place = Place(max(0, min(plies, len(self.outline.moves))))
        self.is_retrying, self._focus = False, None

    def go_to_move(self, number: int) -> None:
        """Goes to the position before a move, as a move list and the mistakes number them."""
        moves = self.outline.moves
        number_at = partial(move_numbers.move_number, moves)
        self.go_to(bisect_left(range(len(moves)), number, key=number_at))

    def back_to_game(self) -> None:
        """Leaves a variation or a second try, for the position at which it began."""
        self.place, self.is_retrying = Place(self.place.plies), False

    def step(self, change: int) -> None:
        """Goes along the variation, if there is one, and otherwise along the game."""
        plies, line, depth = self.place
        if line and depth + change >= 0:
            self.place = Place(plies, line, min(depth + change, len(line)))
        else:
            self.go_to(plies + depth + change)

    def next_mistake(self, seat: int | None = None) -> None:
        """Goes to the position before the next marked move, and after the last to the first."""
        marked = [index for index in self.marks if seat in (None, self.reviewed[index].seat)]
        if not marked:
            raise UserError("no mistake has been found" + ("" if self.summary else " so far"))
        first = self.place.plies if self._focus is None else self._focus + 1
        self._look_at(next((index for index in marked if index >= first), marked[0]))

    def show_line(self, kind: Literal["better", "punishment"]) -> None:
        """Begins the variation with the better move, or with the answer to the played one."""
        if (index := self.mistake) is None:
            raise UserError("go to a mistake first")
        move = self.reviewed[index]
        self._look_at(index)
        if kind == "better":
            self.place = Place(index, _moves_of(move.best), 1)
        else:
            line = (move.move, *_moves_of(move.reply))
            self.place = Place(index, line, min(2, len(line)))

    def retry(self, *, advance: bool = False) -> None:
        """Asks for a better move at this mistake, or else at the next, the user's own if any."""
        if advance or (index := self.mistake) is None:
            own = any(self.reviewed[each].seat == self.outline.seat for each in self.marks)
            self.next_mistake(self.outline.seat if own else None)
        else:
            self._look_at(index)
        self.is_retrying = True

    async def answer(self, text: str) -> ReviewedMove:
        """Judges a second try. A good one is made on the board."""
        plies = self.place.plies
        tried = await self.source.try_move(plies, text[:MAX_MOVE_LENGTH])
        if not tried.mark:
            self.is_retrying = False
            self.place = Place(plies, (tried.move, *_moves_of(tried.reply)), 1)
            await self.fetch()
        return tried

    async def play(self, text: str) -> None:
        """Makes any move on the board."""
        plies, moves = self.place.plies, (*self.place.variation, text[:MAX_MOVE_LENGTH])
        if len(moves) > MAX_VARIATION_PLIES:
            raise UserError(f"a variation has {MAX_VARIATION_PLIES} plies at most")
        self.position = await self.source.explore(plies, moves, 0)
        line = tuple(move.move for move in self.position.moves)
        self.place = self.shown = Place(plies, line, len(line))

    async def play_on(self) -> RemoteTable:
        """Opens a game against the AI from the position on the board."""
        connection = await self.source.connection()
        return await open_table(connection, self.outline, self.shown_moves, self.position.to_move)

    async def save(self, name: str = "") -> Path:
        if not self.summary:
            raise UserError("the review is not finished")
        return saving.save(await self.source.annotated_file(saving.format_in(name)), name)

    def _look_at(self, index: int) -> None:
        self.go_to(index)
        self._focus = index


def _moves_of(line: BestLine | None) -> tuple[str, ...]:
    return line.moves if line else ()
