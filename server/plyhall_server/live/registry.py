"""Everything live in one server: its tables, and the connections by user."""

import asyncio
import logging
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import partial

from plyhall_games.catalog import load_game
from plyhall_protocol.client.codec import encode
from plyhall_protocol.client.replies import Invitation, Notice, ServerMessage
from plyhall_protocol.errors import ErrorCode, RequestError
from plyhall_protocol.jobs.job import JobExecutor
from plyhall_server.common.connection import Peer
from plyhall_server.common.limits import ServerLimits
from plyhall_server.common.metrics import Metrics
from plyhall_server.common.pausable_clock import Stopwatch
from plyhall_server.live.actor import TableActor
from plyhall_server.live.feed import Feed
from plyhall_server.live.server_players import ServerPlayers
from plyhall_server.store.engine.committer import Write
from plyhall_server.store.queries import tables
from plyhall_server.store.store import Store
from plyhall_server.table import player_view
from plyhall_server.table.state import Table

logger = logging.getLogger(__name__)

_TABLES_OF_A_BUSY_SERVER = 100
_PAUSED = Notice(kind="paused", message="The server cannot save moves. Clocks stop until it can.")
_RESUMED = Notice(kind="resumed", message="The server saves moves again.")


class TableRegistry:
    def __init__(
        self,
        store: Store,
        runner: JobExecutor,
        limits: ServerLimits,
        metrics: Metrics,
        feed: Feed | None = None,
    ) -> None:
        self.store = store
        self.feed = feed
        self.limits = limits
        self.metrics = metrics
        self.house = ServerPlayers(runner, limits)
        self.uptime = Stopwatch(time.monotonic)
        self.hosts: dict[str, TableActor] = {}
        self.peers: set[Peer] = set()
        self.peers_by_user: dict[str, set[Peer]] = {}
        self.on_table_closed: Callable[[Table], None] = lambda _: None
        self.on_peer_left: Callable[[Peer], None] = lambda _: None
        self._hosts_by_user: defaultdict[str, set[TableActor]] = defaultdict(set)
        self._users_by_host: dict[TableActor, set[str]] = {}
        self._opening: dict[str, asyncio.Event] = {}
        self._promised: Counter[str] = Counter()
        self.is_stopping = False
        store.writer.on_health_change = self._on_store_health
        store.writer.is_busy = lambda: len(self.hosts) >= _TABLES_OF_A_BUSY_SERVER
        metrics.tables.set_function(lambda: len(self.hosts))
        metrics.ai_workers.set_function(lambda: runner.slots)
        metrics.ai_queue.set_function(lambda: runner.waiting)

    async def restore(self) -> None:
        """Brings back every table that was live when the last server stopped."""
        for table_id in await self.store.read(tables.live_ids):
            try:
                stored = await self.store.read(tables.load, table_id)
                assert stored is not None
                table = Table.replay(table_id, load_game(stored.setup.game), stored.events)
            except Exception as error:
                # Its log stays as it is, for a server that has the game or the right rules.
                logger.error("cannot restore table %s: %s", table_id, error)
                continue
            self._add(table).vigil.note_restart(time.time() - stored.last_stored)
        for host in list(self.hosts.values()):
            host.attend()

    def stop(self) -> None:
        self.is_stopping = True
        for host in self.hosts.values():
            host.retire()

    async def open_table(self, table: Table) -> None:
        """Stores a new table, and brings it to life even if its maker has gone meanwhile.

        The caller has checked that its id is unused, and goes on before any move there is told.
        """
        self._promised[table.setup.creator] += 1
        write = Write(*tables.opening_write(table), partial(self._on_opened, table))
        self._opening[table.id] = asyncio.Event()
        self.store.writer.submit(write)
        await self.finish_opening(table.id)
        if write.error:
            raise write.error

    async def finish_opening(self, table_id: str) -> None:
        """Until then a new table is not among the hosts, and may or may not be in the store."""
        if settled := self._opening.get(table_id):
            await settled.wait()

    def close_table(self, host: TableActor) -> None:
        table = host.table
        for peer in host.audience:
            peer.hosts.discard(host)
        del self.hosts[table.id]
        self._index(host, set())
        self.metrics.games_ended.inc()
        logger.debug("table %s ended: %s", table.id, table.ending and table.ending.reason)
        self.on_table_closed(table)

    def note_seats(self, host: TableActor) -> None:
        self._index(host, {seat.owner for seat in host.table.seats if seat.owner})

    def hosts_of(self, user: str | None) -> set[TableActor]:
        """The tables where a user sits, or is invited to."""
        return self._hosts_by_user.get(user or "", set())

    def check_room(self, peer: Peer) -> None:
        """Refuses one more table to a user who has too many. Invitations do not count."""
        assert peer.user is not None
        most = self.limits.tables_per_user
        if peer.operator or len(self.hosts_of(peer.user)) + self._promised[peer.user] < most:
            return
        seated = sum(
            any(seat.taken and seat.owner == peer.user for seat in host.table.seats)
            for host in self.hosts_of(peer.user)
        )
        if seated + self._promised[peer.user] >= most:
            raise RequestError(
                ErrorCode.LIMIT, f"you have {most} tables already; finish or abort one"
            )

    def enter(self, peer: Peer) -> None:
        self.peers.add(peer)
        if not self.store.writer.healthy:
            peer.send(_PAUSED)
        if peer.user:
            self.peers_by_user.setdefault(peer.user, set()).add(peer)
            if peer.operator:
                self.house.operators.add(peer.user)
            for host in self.hosts_of(peer.user):
                for owner, invitation in _invitations(host.table):
                    if owner == peer.user:
                        peer.send(invitation)

    def leave(self, peer: Peer) -> None:
        peer.is_open = False
        self.peers.discard(peer)
        if peer.user in self.peers_by_user:
            self.peers_by_user[peer.user].discard(peer)
            if not self.peers_by_user[peer.user]:
                del self.peers_by_user[peer.user]
        for host in list(peer.hosts):
            host.release(peer)
        self.on_peer_left(peer)

    def tell_user(self, user: str, message: ServerMessage) -> None:
        _tell(self.peers_by_user.get(user, ()), message)

    def tell_everyone(self, message: ServerMessage) -> None:
        _tell(self.peers, message)

    def _on_opened(self, table: Table, write: Write) -> None:
        self._opening.pop(table.id).set()
        creator = table.setup.creator
        self._promised[creator] -= 1
        if not self._promised[creator]:
            del self._promised[creator]
        if write.error:
            return
        host = self._add(table)
        host.tell_feed(after=0)
        if table.status == "over":
            self.close_table(host)
        elif not self.is_stopping:
            for owner, invitation in _invitations(table):
                self.tell_user(owner, invitation)
            host.attend()

    def _add(self, table: Table) -> TableActor:
        host = self.hosts[table.id] = TableActor(table, self)
        self.note_seats(host)
        return host

    def _index(self, host: TableActor, users: set[str]) -> None:
        for user in self._users_by_host.pop(host, set()):
            self._hosts_by_user[user].discard(host)
            if not self._hosts_by_user[user]:
                del self._hosts_by_user[user]
        for user in users:
            self._hosts_by_user[user].add(host)
        if users:
            self._users_by_host[host] = users

    def _on_store_health(self, healthy: bool) -> None:
        if healthy:
            self.uptime.release("outage")
        else:
            self.uptime.hold("outage")
        self.tell_everyone(_RESUMED if healthy else _PAUSED)
        for host in self.hosts.values():
            host.announce_clocks()


def _invitations(table: Table) -> Iterator[tuple[str, Invitation]]:
    for index, seat in enumerate(table.seats):
        if seat.owner and not seat.taken:
            info = player_view.info(table.id, table.setup, table.seats, table.game)
            yield seat.owner, Invitation(info=info, seat=index, rematch_of=table.setup.rematch_of)


def _tell(peers: Iterable[Peer], message: ServerMessage) -> None:
    frame = encode(message)
    for peer in peers:
        peer.send_frames(frame)
