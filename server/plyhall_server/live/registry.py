"""The registry of the tables in play."""

import asyncio
import contextlib
import logging
from collections import Counter
from collections.abc import Callable, Collection, Iterator, Mapping, ValuesView
from functools import partial

from plyhall_protocol.client.replies import Invitation
from plyhall_protocol.errors import RequestError
from plyhall_server.common.connection import ClientConnection
from plyhall_server.common.cpu_quota import CpuShare
from plyhall_server.common.limits import ServerLimits
from plyhall_server.common.metrics import Metrics
from plyhall_server.common.pausable_clock import PausableClock
from plyhall_server.common.peers import Peers
from plyhall_server.common.uptime import StallFreeClock
from plyhall_server.live.actor import TableActor, TableServices
from plyhall_server.live.feed import Feed
from plyhall_server.live.live_table import LiveTable
from plyhall_server.live.loader import replay_unfinished
from plyhall_server.live.presence import Presence
from plyhall_server.live.restoring import read_unfinished
from plyhall_server.live.server_players import ServerPlayers
from plyhall_server.live.uptime_log import UptimeLog
from plyhall_server.store.engine.committer import Write
from plyhall_server.store.engine.fence import ScopedChange
from plyhall_server.store.queries import claims, tables
from plyhall_server.store.store import Store
from plyhall_server.table import player_view
from plyhall_server.table.renaming import Renaming
from plyhall_server.table.state import Table

logger = logging.getLogger(__name__)

_MIN_TABLES_TO_DELAY_COMMITS = 100
_LONG_STALL_SECONDS = 5.0


class TableRegistry(Mapping[str, LiveTable]):
    """Maps ids to live tables. It opens and restores them, and drops each when its game ends."""

    def __init__(
        self,
        store: Store,
        presence: Presence,
        server_players: ServerPlayers,
        limits: ServerLimits,
        metrics: Metrics,
        feed: Feed | None,
        peers: Peers,
    ) -> None:
        self.close_listeners: list[Callable[[Table], None]] = []
        self.is_stopping = False
        self._store = store
        self._presence = presence
        self._metrics = metrics
        self.stall_free_clock = StallFreeClock(self._on_stall)
        self.uptime = PausableClock(self.stall_free_clock.now)
        share = CpuShare()
        self._services = TableServices(
            writer=store.writer,
            limits=limits,
            uptime=self.uptime,
            server_players=server_players,
            feed=feed,
            share=share,
            replay=partial(replay_unfinished, store, share),
            on_unloadable=self._forget,
            on_seats_changed=self._index,
            on_closed=self._remove,
        )
        self._loading: set[asyncio.Task[None]] = set()
        self._actors: dict[str, TableActor] = {}
        self._actors_by_user: dict[str, set[TableActor]] = {}
        self._users_by_actor: dict[TableActor, set[str]] = {}
        self._opening: dict[str, asyncio.Event] = {}
        self._opening_by_user: Counter[str] = Counter()
        self._uptime_log = UptimeLog(
            store.writer,
            self.uptime.now,
            lambda: any(actor.table.allows_absence for actor in self._actors.values()),
        )
        self.rename = peers.procedure("rename", self._rename_here, waits=True).everywhere
        presence.outage_listeners.append(self._on_outage)
        presence.change_listeners.append(self._update_ignored)
        presence.connect_listeners.append(self._send_invitations)
        presence.disconnect_listeners.append(self._unsubscribe)
        metrics.tables.set_function(lambda: len(self))

    def __getitem__(self, table_id: str) -> LiveTable:
        return self._actors[table_id]

    def __iter__(self) -> Iterator[str]:
        return iter(self._actors)

    def __len__(self) -> int:
        return len(self._actors)

    def values(self) -> ValuesView[LiveTable]:
        return self._actors.values()

    def of_user(self, user: str | None) -> Collection[LiveTable]:
        """The tables that a user sits at or is invited to."""
        return self._actors_by_user.get(user or "", ())

    def opening_count(self, user: str) -> int:
        """How many of a user's new tables are still being stored."""
        return self._opening_by_user[user]

    async def is_in_play(self, table_id: str) -> bool:
        """Whether it is unfinished, on any server."""
        if table_id in self or not self._store.node:
            return table_id in self
        return bool(await self._store.look_up(claims.owners_of_tables, [table_id]))

    async def restore(self, keys: Collection[str] | None = None) -> int:
        """Registers and counts the unfinished tables: all, or those of the claims with these keys.

        It does not wait for users' games, which may hang: `finish_restoring` does.
        """
        restored, urgent = await read_unfinished(self._store, self._services.share, keys), []
        for each in restored:
            actor = self._add(each.table)
            actor.note_restart(each.idle_seconds, each.served_seconds)
            actor.advance()
            self._invite(each.table)
            if each.is_urgent and not each.table.is_loaded:
                urgent.append(actor)
        if urgent:
            self._loading.add(task := asyncio.create_task(self._load_all(urgent)))
            task.add_done_callback(self._loading.discard)
        return len(restored)

    async def finish_restoring(self) -> None:
        if self._loading:
            await asyncio.wait(self._loading)

    async def _load_all(self, actors: list[TableActor]) -> None:
        await asyncio.gather(*(actor.load() for actor in actors), return_exceptions=True)

    def excuse(self, client: ClientConnection, seconds: float) -> None:
        """Gives a player back the time in which their server was not heard, and a grace period."""
        for table_id in client.table_ids:
            self._actors[table_id].excuse(client, seconds)

    def stop(self) -> None:
        self.is_stopping = True
        self._uptime_log.close()
        self.stall_free_clock.close()
        for task in self._loading:
            task.cancel()
        for actor in self._actors.values():
            actor.close()

    async def open(self, table: Table) -> None:
        """Stores a new table and starts it, even if the caller is cancelled meanwhile.

        The caller must have checked that the id is unused. It resumes before any move is broadcast.
        If another server has opened a table with that id meanwhile, this one is dropped.
        """
        self._opening_by_user[table.setup.creator] += 1
        change, rows = tables.opening_write(table)
        if (node := self._store.node) and claims.shared_key(table.setup) is None:
            change = ScopedChange(partial(claims.claim_new_table, node=node, table=table))
        write = Write(change, rows, partial(self._on_stored, table))
        self._opening[table.id] = asyncio.Event()
        self._store.writer.submit(write)
        await self.finish_opening(table.id)
        if write.error:
            raise write.error

    async def finish_opening(self, table_id: str) -> None:
        """Waits for a table that is being stored: it is not registered, and may not be on disk."""
        if settled := self._opening.get(table_id):
            await settled.wait()

    async def _rename_here(self, renaming: Renaming) -> None:
        """Follows the commit that gave a guest's stored tables to a registered name."""
        for actor in list(self._actors_by_user.get(renaming.user, ())):
            with contextlib.suppress(RequestError):
                await actor.load()  # Or a load that began before the commit would undo this.
            if actor.table.id in self:
                renaming.apply(actor.table)
                self._index(actor)
                actor.publish(partial(actor.update, after=actor.table.sequence, with_info=True))

    def _on_stored(self, table: Table, write: Write) -> None:
        self._opening.pop(table.id).set()
        creator = table.setup.creator
        self._opening_by_user[creator] -= 1
        if not self._opening_by_user[creator]:
            del self._opening_by_user[creator]
        if write.error or write.result is False:
            return
        actor = self._add(table)
        actor.publish_to_feed(after=0)
        if table.status == "over":
            self._remove(actor)
        elif not self.is_stopping:
            self._invite(table)
            actor.advance()

    def _add(self, table: Table) -> TableActor:
        actor = self._actors[table.id] = TableActor(table, self._services)
        self._index(actor)
        self._store.writer.delays_commits = len(self) >= _MIN_TABLES_TO_DELAY_COMMITS
        return actor

    def _forget(self, actor: TableActor) -> None:
        del self._actors[actor.table.id]
        self._unindex(actor)
        self._store.writer.delays_commits = len(self) >= _MIN_TABLES_TO_DELAY_COMMITS

    def _remove(self, actor: TableActor) -> None:
        table = actor.table
        self._forget(actor)
        self._metrics.games_ended.inc()
        logger.debug("table %s ended: %s", table.id, table.ending and table.ending.reason)
        for listener in self.close_listeners:
            listener(table)

    def _index(self, actor: TableActor) -> None:
        self._unindex(actor)
        self._users_by_actor[actor] = {seat.owner for seat in actor.table.seats if seat.owner}
        for user in self._users_by_actor[actor]:
            self._actors_by_user.setdefault(user, set()).add(actor)

    def _unindex(self, actor: TableActor) -> None:
        for user in self._users_by_actor.pop(actor, ()):
            self._actors_by_user[user].discard(actor)
            if not self._actors_by_user[user]:
                del self._actors_by_user[user]

    def _invite(self, table: Table) -> None:
        for owner, invitation in _invitations(table):
            self._presence.send_to_user(owner, invitation)

    def _update_ignored(self, client: ClientConnection) -> None:
        for table_id in client.table_ids:
            self._actors[table_id].update_ignored(client)

    def _send_invitations(self, client: ClientConnection) -> None:
        for live in self.of_user(client.user):
            for owner, invitation in _invitations(live.table):
                if owner == client.user:
                    client.send(invitation)

    def _unsubscribe(self, client: ClientConnection) -> None:
        for table_id in list(client.table_ids):
            self._actors[table_id].unsubscribe(client)

    def _on_stall(self, seconds: float) -> None:
        self._metrics.stalled.inc(seconds)
        self._services.server_players.stalled_seconds += seconds
        if seconds >= _LONG_STALL_SECONDS:
            logger.warning("the server stood still for %.0f s; no clock was charged", seconds)
            for actor in list(self._actors.values()):
                actor.note_stall()

    def _on_outage(self) -> None:
        if self._presence.outages:
            self.uptime.pause("outage")
        else:
            self.uptime.resume("outage")
        for actor in self._actors.values():
            actor.announce_clocks()


def _invitations(table: Table) -> Iterator[tuple[str, Invitation]]:
    for index, seat in enumerate(table.seats):
        if seat.owner and not seat.taken:
            info = player_view.info(table.id, table.setup, table.seats, table.game)
            yield seat.owner, Invitation(info=info, seat=index, rematch_of=table.setup.rematch_of)
