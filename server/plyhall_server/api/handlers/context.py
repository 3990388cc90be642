"""What a request handler is given."""

import asyncio
import contextlib
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Concatenate, ParamSpec, TypeVar

import sqlalchemy as sa

from plyhall_protocol.client.matches import Opening
from plyhall_protocol.client.replies import Update
from plyhall_protocol.client.requests import PagedRequest, Request
from plyhall_protocol.client.tournaments import Document
from plyhall_protocol.errors import ErrorCode, RequestError
from plyhall_protocol.jobs.job import JobExecutor
from plyhall_protocol.types import GameInfo
from plyhall_server.accounts.conduct import Conduct
from plyhall_server.accounts.name_list import find_user
from plyhall_server.accounts.passwords import Passwords
from plyhall_server.accounts.sign_in import SignIn
from plyhall_server.accounts.signed_in import SignedIn
from plyhall_server.api.process_metrics import ProcessMetrics
from plyhall_server.common.connection import ClientConnection
from plyhall_server.common.cpu_quota import CpuQuota, CpuShare
from plyhall_server.common.limits import ServerLimits
from plyhall_server.common.metrics import Metrics
from plyhall_server.common.peers import Peers
from plyhall_server.common.rate_limit import RateLimiter
from plyhall_server.live.ai_quota import AiQuota
from plyhall_server.live.archive import Archive, ArchivedTable
from plyhall_server.live.directory import Directory
from plyhall_server.live.live_table import LiveTable
from plyhall_server.live.presence import Presence
from plyhall_server.live.registry import TableRegistry
from plyhall_server.live.status import StatusReporter
from plyhall_server.live.table_quota import TableQuota
from plyhall_server.lobby.lobby import Lobby
from plyhall_server.matches.registry import MatchRegistry
from plyhall_server.review.stored import StoredReviews
from plyhall_server.store.queries.users import User
from plyhall_server.store.store import Store
from plyhall_server.table import player_view
from plyhall_server.table.hidden_information import Viewer
from plyhall_server.table.state import Table
from plyhall_server.tournaments.registry import TournamentRegistry

_Arguments = ParamSpec("_Arguments")
_Result = TypeVar("_Result")

_MAX_SECONDS_PER_SKIPPED_ROW = 1e-5


class Redirect(Exception):
    """A handler's way to have another request answer in place of its own, on whichever server."""

    def __init__(self, request: Request) -> None:
        self.request = request


@dataclass
class Services:
    """The parts of a server that handlers use."""

    limits: ServerLimits
    metrics: Metrics
    store: Store
    executor: JobExecutor
    presence: Presence
    ai_quota: AiQuota
    cpu_quota: CpuQuota
    peers: Peers
    tables: TableRegistry
    directory: Directory
    table_quota: TableQuota
    archive: Archive
    reviews: StoredReviews
    status: StatusReporter
    lobby: Lobby
    matches: MatchRegistry
    tournaments: TournamentRegistry
    sign_in: SignIn
    signed_in: SignedIn
    passwords: Passwords
    conduct: Conduct
    report_limiter: RateLimiter
    chat_limiter: RateLimiter
    entry_limiter: RateLimiter
    shut_down: Callable[[], None]
    games: tuple[GameInfo, ...]
    public_address: str | None = None
    web_url: str | None = None
    process_metrics: ProcessMetrics | None = None


@dataclass(slots=True)
class RequestContext:
    """The state of one connection that its requests share."""

    services: Services
    client: ClientConnection
    secret: str
    share: CpuShare
    staged_openings: list[Opening] = field(default_factory=list)
    staged_size: int = 0
    export: tuple[tuple[str, str], Document] | None = None
    """The tournament and format of the file that is being sent in parts, and all of it."""

    def idempotency_key(self, request: Request) -> str:
        """The key by which a table recognises a resend. Two users may choose the same id."""
        return f"{self.client.user} {request.id}" if request.id else ""

    async def scan(
        self,
        query: Callable[Concatenate[sa.Connection, _Arguments], _Result],
        *args: _Arguments.args,
        **kwargs: _Arguments.kwargs,
    ) -> _Result:
        """`Store.scan`, charged to the user, whose queries run one at a time."""
        async with self.share.reading():
            return await self.services.store.scan(self.share.timed(query), *args, **kwargs)

    async def read_page(self, query: Callable[..., _Result], request: PagedRequest) -> _Result:
        """Scans a numbered page and one row more. `query` takes `offset` and `count`.

        PostgreSQL skips rows in its own process, so the wait for it is charged too. That charge is
        bounded by the offset, since a wait may also be an outage or another user's doing.
        """
        offset = (request.page - 1) * request.page_size
        loop = asyncio.get_running_loop()

        def read(connection: sa.Connection) -> _Result:
            started, cpu_before = time.perf_counter(), time.thread_time()
            try:
                return query(connection, offset=offset, count=request.page_size + 1)
            finally:
                waited = time.perf_counter() - started - (time.thread_time() - cpu_before)
                charge = min(max(waited, 0), offset * _MAX_SECONDS_PER_SKIPPED_ROW)
                loop.call_soon_threadsafe(self.share.spend, charge)

        return await self.scan(read)

    async def change_accounts(
        self, users: Sequence[str], change: Callable[..., None], *args: object
    ) -> None:
        """Commits a change, and brings those users' connections into line with it."""

        async def commit() -> None:
            await self.services.store.write(change, *args)
            await self.services.signed_in.refresh(*users, keep=self.client)

        await self.services.signed_in.uninterrupted(commit())

    async def find_user_to_moderate(self, name: str) -> User:
        """An organiser has power over players, and only the operator over organisers."""
        self.client.require_organiser()
        user = await find_user(self.services.store, name)
        is_protected = user.organiser or user.key in self.services.presence.operators
        if is_protected and not self.client.operator:
            raise RequestError(
                ErrorCode.NOT_ALLOWED, f"only the operator may do that to {user.name}"
            )
        return user

    async def find_live(self, table_id: str) -> LiveTable | None:
        """Finds a table in play, with its log in memory."""
        if live := self.services.tables.get(table_id):
            await live.load()
        return self.services.tables.get(table_id)

    async def find_table(self, table_id: str) -> Table:
        """Finds a table, whether it is live or finished."""
        live = await self.find_live(table_id)
        return live.table if live else (await self.open_finished(table_id)).table

    async def open_finished(self, table_id: str) -> ArchivedTable:
        return await self.services.archive.open(table_id, self.share)

    async def finished_update(
        self, finished: ArchivedTable, viewer: Viewer, after: int, request_id: str = ""
    ) -> Update:
        viewer = viewer._replace(ignored=self.client.ignored)
        with contextlib.suppress(Exception):  # The update leaves out what a game cannot show.
            await self.share.run(player_view.prepare(finished.table, viewer, after))
        return finished.update(viewer, after, request_id)

    def own_seat(self, table: Table, wanted: int | None) -> int | None:
        """The user's seat at a table, taken or reserved, if they have one."""
        seats = table.seats_of(self.client.user) if self.client.user else []
        return next((seat for seat in seats if wanted in (None, seat)), None)
