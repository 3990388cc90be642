"""Tells a live table's subscribers, and the public feed, what has happened at it."""

import logging
from functools import partial

from msgspec.structs import replace

from plyhall_games.core.marking import without_marks
from plyhall_protocol.client.replies import Update
from plyhall_server.live import older_bots
from plyhall_server.live.feed import FEED_READER, Feed
from plyhall_server.live.flag_timer import FlagTimer
from plyhall_server.live.subscribers import Subscribers
from plyhall_server.table import player_view
from plyhall_server.table.events import ClockSet, Event, Moved, SeatTaken, SeatVacated, Submitted
from plyhall_server.table.hidden_information import Viewer
from plyhall_server.table.state import Table

logger = logging.getLogger(__name__)


class Broadcaster:
    """Makes each viewer's update, and sends it. `after` is the last sequence already announced."""

    __slots__ = ("_feed", "_subscribers", "_table", "_timer", "rating_changes")

    def __init__(
        self, table: Table, subscribers: Subscribers, timer: FlagTimer, feed: Feed | None
    ) -> None:
        self._table, self._subscribers, self._timer, self._feed = table, subscribers, timer, feed
        self.rating_changes: tuple[float, ...] | None = None

    @property
    def bars_marks(self) -> bool:
        return older_bots.bar_marks(self._table, self._subscribers.viewer_of)

    def update(
        self, viewer: Viewer, after: int, *, with_info: bool = False, request_id: str = ""
    ) -> Update:
        update = player_view.update(
            self._table,
            viewer,
            after=self._subscribers.sequence_sent(viewer.seat, after),
            now=self._timer.clock.now(),
            paused=self._timer.is_paused,
            with_info=with_info,
            rating_changes=self.rating_changes,
            request_id=request_id,
        )
        # A person keeps them, and is told why one is refused.
        if update.legal and not viewer.view and self.bars_marks:
            return replace(update, legal=tuple(without_marks(self._table.game, update.legal)))
        return update

    def announce_clocks(self) -> None:
        self._subscribers.publish_events(self.update, self._table.sequence, None)

    def announce_events(self, events: list[Event], after: int, had_begun: bool) -> None:
        """Follows one commit, whose events the table has applied."""
        first = events[0]
        if isinstance(first, Submitted):
            self._subscribers.publish(partial(self._news_of_choice, first.moved.seat, after))
            return
        are_moves = isinstance(first, Moved) and isinstance(events[-1], Moved)
        next_mover = self._table.mover if are_moves and not self._table.round else None
        # A berserker's seat may now have a time control of its own.
        changes_info = isinstance(first, (SeatTaken, SeatVacated)) or (
            isinstance(first, ClockSet) and first.berserk
        )
        update_for = partial(self.update, with_info=True) if changes_info else self.update
        self._subscribers.publish_events(update_for, after, next_mover)
        if self._feed:
            self.publish_to_feed(after if had_begun else 0)

    def publish_to_feed(self, after: int) -> None:
        table, feed = self._table, self._feed
        if feed is None or table.setup.private or table.status == "waiting":
            return
        if table.ending and table.ending.scores is None and not after:
            return  # It was aborted before the feed had announced it.
        try:
            feed.publish(self.update(FEED_READER, after, with_info=True), len(table.plies))
        except Exception:
            logger.exception("table %s cannot be put on the feed", table.id)

    def _news_of_choice(self, seat: int, after: int, viewer: Viewer) -> Update | None:
        """Another seat's program is told nothing, or it might take this for a second turn."""
        is_wanted = (
            viewer.view or viewer.seat is None or (viewer.seat == seat and not viewer.turns_only)
        )
        return self.update(viewer, after) if is_wanted else None
