"""Shows a hand at a pace that a person can follow, although the AI acts at once.

web/static/poker/playback.js does the same for the page.
"""

import math
from collections import deque
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from plyhall_protocol.client.replies import Moved
from plyhall_protocol.poker import DEALER, PokerHand, PokerTable

MAX_DELAY_SECONDS = 7.0
SHARE_OF_CLOCK = 0.05
"""The most of a player's clock that catching up with the game may cost."""
_ACTION_SECONDS, _STREET_SECONDS, _WIN_SECONDS, _SHOWDOWN_SECONDS = 0.55, 1.1, 1.4, 3.5
_MAX_WAITING = 40
_CARDS_BEFORE_STREET = (0, 3, 4)


class _Frame(NamedTuple):
    poker: PokerTable
    seconds: float


class Playback:
    """The table on show, and those that wait their turn. It is told the time."""

    def __init__(self, first: PokerTable) -> None:
        self._frames = deque([_Frame(first, 0)], _MAX_WAITING)
        self._shown_at = self._due_at = -math.inf

    @property
    def shown(self) -> PokerTable:
        return self._frames[0].poker

    @property
    def is_behind(self) -> bool:
        return len(self._frames) > 1

    def add(self, poker: PokerTable, due_at: float) -> None:
        """It will be on show by `due_at`, however much waits before it."""
        last = self._frames[-1]
        if _moment(last.poker.hand) == _moment(poker.hand):
            self._frames[-1] = last._replace(poker=poker)
        else:
            self._frames.extend(_frames_between(last.poker, poker))
            self._due_at = due_at

    def skip(self) -> None:
        self._due_at = -math.inf

    def advance(self, now: float) -> float | None:
        """Shows what is due, and returns the seconds until it should be called again."""
        while self.is_behind:
            if now < self._due_at and (seconds := self._frames[0].seconds):
                natural = sum(frame.seconds for frame in self._frames) - self._frames[-1].seconds
                haste = min(1, (self._due_at - self._shown_at) / natural)
                if (wait := self._shown_at + seconds * haste - now) > 0:
                    return wait
            self._frames.popleft()
            self._shown_at = now
        return None


def plies_after(moves: Sequence[Moved], plies: int, change: int, *, by_hand: bool = False) -> int:
    """Where some steps lead. Each ends before a decision, or at the end of a hand."""
    is_hole_card = [moved.move.startswith("deal ") for moved in moves]
    stops = [
        index
        for index in range(1, len(moves))
        if is_hole_card[index] > is_hole_card[index - 1]
        or (not by_hand and moves[index].seat != DEALER)
    ]
    stops.append(len(moves))
    if change > 0:
        return (
            [stop for stop in stops if stop > plies][:change][-1] if plies < len(moves) else plies
        )
    return ([stop for stop in stops if stop < plies][change:] or [min(stops[0], plies)])[0]


def _moment(hand: PokerHand) -> tuple[int, int, bool]:
    return hand.number, len(hand.log), bool(hand.result)


def _frames_between(before: PokerTable, after: PokerTable) -> Iterator[_Frame]:
    previous = after.previous
    if previous and _moment(before.hand) < _moment(previous):
        yield from _ending(PokerTable(previous, before.previous, after.viewer))
    yield from _ending(after) if after.hand.result else [_Frame(after, _ACTION_SECONDS)]


def _ending(poker: PokerTable) -> Iterator[_Frame]:
    """After an all-in, the board is dealt street by street before the winner is named."""
    hand = poker.hand
    streets = [index for index, event in enumerate(hand.log) if event.seat == DEALER]
    unsettled = tuple(replace(seat, won=0, hand="", total=None) for seat in hand.seats)
    for street in range(len(streets) - hand.runout, len(streets)):
        board, log = hand.board[: _CARDS_BEFORE_STREET[street]], hand.log[: streets[street]]
        earlier = replace(hand, board=board, log=log, seats=unsettled, result=(), winning_cards=())
        yield _Frame(replace(poker, hand=earlier), _STREET_SECONDS)
    yield _Frame(poker, _SHOWDOWN_SECONDS if hand.winning_cards else _WIN_SECONDS)
