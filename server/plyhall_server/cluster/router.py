"""The edge's side of forwarding: sends each move and request to the server that must answer it."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Final

from plyhall_protocol.client import conduct, requests
from plyhall_protocol.client import tournaments as tournament_messages
from plyhall_protocol.client.codec import encode
from plyhall_protocol.client.replies import Error, ServerMessage
from plyhall_protocol.errors import ErrorCode, RequestError
from plyhall_protocol.text import is_name, name_key
from plyhall_server.api.handlers.context import RequestContext, Services
from plyhall_server.api.handlers.join import check_watch_limit
from plyhall_server.api.router import Routed, Router, guarded
from plyhall_server.cluster.calls import settle
from plyhall_server.cluster.link import Link, OnAnswer
from plyhall_server.cluster.local_clients import LocalClient, LocalClients
from plyhall_server.cluster.messages import Answer, Forward
from plyhall_server.cluster.metrics import ClusterMetrics
from plyhall_server.cluster.network import Network
from plyhall_server.cluster.ownership import Ownership
from plyhall_server.cluster.subscriptions import READ_HEADER, FollowedTable, resubscribe
from plyhall_server.cluster.tasks import Tasks
from plyhall_server.common.ids import tournament_id
from plyhall_server.store.queries import claims, tournaments
from plyhall_server.tournaments.registry import no_such_tournament

_MOVE_DELAY_SECONDS: Final = 0.025
"""On a busy server a move waits this long for others, since each packet costs as much as a move."""
_MIN_CLIENTS_TO_DELAY_MOVES: Final = 100
_UNKNOWN_NODE_SECONDS: Final = 0.02


class ClusterRouter(Router):
    """Whatever a link loses is sent again, which the protocol makes harmless."""

    def __init__(
        self,
        services: Services,
        network: Network,
        ownership: Ownership,
        tasks: Tasks,
        metrics: ClusterMetrics,
    ) -> None:
        super().__init__(services)
        self._network = network
        self._ownership = ownership
        self._tasks = tasks
        self._metrics = metrics
        self._clients = LocalClients(services.presence, network)
        network.down_listeners.append(self._on_down)

    def forward_move(
        self, context: RequestContext, move: requests.Move, on_settled: Callable[[bool], None]
    ) -> bool:
        if move.table not in context.client.remote_table_ids:
            return False
        client = self._clients[context.client]
        followed = client.tables[move.table]
        if followed.repair or not followed.link:
            return False

        async def send_again() -> None:
            if reply := await self.answer(context, move):
                context.client.send(reply)
            on_settled(True)

        def on_answer(answer: Answer | None) -> None:
            if answer is None:
                self._tasks.start(send_again())
                return
            if answer.result:
                context.client.send_frame(answer.result)
            on_settled(answer.succeeded)

        is_busy = len(self._clients) >= _MIN_CLIENTS_TO_DELAY_MOVES
        self._send(followed.link, client, move, on_answer, _MOVE_DELAY_SECONDS if is_busy else 0)
        return True

    async def route(self, context: RequestContext, message: Routed) -> ServerMessage | None:
        while client := self._clients.get(context.client):
            if (link := await self._link_for(client, message)) is None:
                return await super().route(context, message)
            client.context = context
            if context.client in self._clients and await self._forward(link, client, message):
                break
        return None

    async def _link_for(self, client: LocalClient, message: Routed) -> Link | None:
        """The link to the server that must answer, once it is up, or `None` for this server."""
        if isinstance(message, requests.Rematch | conduct.AddReport):
            return None
        if table_id := getattr(message, "table", None):
            while (followed := client.tables.get(table_id)) and followed.repair:
                await asyncio.wait([followed.repair])
            if followed or isinstance(message, requests.Leave):
                return followed.link if followed else None
            return await self._link_to(partial(self._ownership.owner_of_table, table_id), table_id)
        if find_owner := self._owner_finder(client, message):
            return await self._link_to(find_owner, None)
        return None

    def _owner_finder(
        self, client: LocalClient, message: Routed
    ) -> Callable[[], Awaitable[str | None]] | None:
        """How to find the owner of the match or tournament that a request is about."""
        sender, ownership = client.connection, self._ownership
        match message:
            case requests.AddOpenings() | requests.StartMatch() | requests.StopMatch():
                if sender.user and not sender.guest:
                    return partial(ownership.claim, claims.matches_key(sender.user))
            case requests.GetMatch(match=name):
                user = name.partition("/")[0] if "/" in name else sender.user or ""
                if is_name(user):
                    return partial(ownership.owner_of, claims.matches_key(name_key(user)))
            case tournament_messages.CreateTournament(name=name):
                if sender.organiser or sender.operator:
                    return partial(ownership.claim, tournament_id(name))
            case _:
                if (named := getattr(message, "tournament", None)) is not None:
                    return partial(self._owner_of_tournament, named)
        return None

    async def _owner_of_tournament(self, name: str) -> str:
        key = tournament_id(name)
        if owner := await self._ownership.owner_of(key):
            return owner
        if not await self._services.store.look_up(tournaments.exists, key):
            raise no_such_tournament(name)
        return await self._ownership.claim(key)

    async def _link_to(
        self, find_owner: Callable[[], Awaitable[str | None]], table_id: str | None
    ) -> Link | None:
        network = self._network
        while True:
            try:
                owner = await find_owner()
            except RequestError as error:
                if error.code == ErrorCode.UNAVAILABLE:
                    continue  # Play pauses in an outage, and each attempt waits for some seconds.
                raise
            if owner is None or owner == network.node:
                await self._ownership.settle(table_id)
                return None
            if (link := network.links.get(owner)) is None:
                network.on_doubt()
                await asyncio.sleep(_UNKNOWN_NODE_SECONDS)
            elif link.is_up:
                return link
            else:
                await network.changed()

    async def _forward(
        self, link: Link, client: LocalClient, message: Routed, *, resumes: bool = False
    ) -> Answer | None:
        """Sends the client the owner's reply. It returns `None` if the link goes down first."""
        answered: asyncio.Future[Answer | None] = asyncio.Future()

        def on_answer(answer: Answer | None) -> None:
            # It is done here and not by the task, or later updates would overtake the reply.
            if answer and resumes and not answer.succeeded:
                client.connection.close()  # It then asks for itself, and is told what is wrong.
            elif answer and answer.result and client.connection in self._clients:
                if answer.succeeded:
                    self._remember(link, client, message, answer.result)
                client.connection.send_frame(answer.result)
            settle(answered)(answer)

        match message:
            case requests.Join() if not client.connection.lag:
                client.connection.measure_lag()
            case requests.Watch(table=str(table_id)):
                check_watch_limit(client.connection, table_id, self._services.limits)
            case requests.Leave(table=table_id, seat=None):
                del client.tables[table_id]
            case requests.Leave(table=table_id, seat=seat):
                client.tables.remove(table_id, seat)
        self._send(link, client, message, on_answer, resumes=resumes)
        return await answered

    def _send(
        self,
        link: Link,
        client: LocalClient,
        message: Routed,
        on_answer: OnAnswer,
        delay: float = 0,
        *,
        resumes: bool = False,
    ) -> None:
        self._metrics.forwarded.inc()
        call, lag = link.expect_answer(on_answer), client.connection.lag + delay
        link.send(Forward(call, client.number, encode(message), lag, resumes), delay)

    def _remember(self, link: Link, client: LocalClient, request: Routed, reply: bytes) -> None:
        match request:
            case requests.Join() | requests.Watch():
                client.tables.add(link, request, READ_HEADER[client.connection.wire_format](reply))
            case requests.StartMatch():
                client.match_link = link
            case tournament_messages.GetTournament(follow=True, tournament=name):
                client.tournaments[tournament_id(name)] = link, name

    def _on_down(self, link: Link) -> None:
        if self._services.tables.is_stopping:
            return
        for client in self._clients.values():
            for table_id, followed in client.tables.items():
                if followed.link is link:
                    if followed.repair:
                        followed.repair.cancel()
                    followed.link = None
                    followed.repair = self._tasks.start(self._repair(client, table_id, followed))
            for key, (owner, name) in list(client.tournaments.items()):
                if owner is link:
                    del client.tournaments[key]
                    client.connection.send(tournament_messages.TournamentChanged(tournament=name))
            if client.match_link is link:
                client.connection.close()  # A runner resumes its match whenever it reconnects.

    async def _repair(self, client: LocalClient, table_id: str, followed: FollowedTable) -> None:
        """Subscribes again at the table's owner, which sends the events that the client lacks."""
        context, find_owner = client.context, partial(self._ownership.owner_of_table, table_id)
        assert context is not None
        link = followed.link = await self._link_to(find_owner, table_id)
        for seat, subscription in list(followed.by_seat.items()):
            renewal = subscription.renewal()
            if link:
                answer = await self._forward(link, client, renewal, resumes=True)
                if answer and answer.result:
                    continue
            elif isinstance(reply := await guarded(renewal, resubscribe(context, renewal)), Error):
                client.connection.close()
            elif reply:
                client.connection.send(reply)
            client.tables.remove(table_id, seat)
        followed.repair = None
