"""Gathers the state of every server, for `plyhall status`."""

import asyncio
import contextlib
import time
from typing import NamedTuple

from msgspec.structs import replace

from plyhall_protocol.client.status import ServerStatus, Status
from plyhall_protocol.errors import RequestError
from plyhall_protocol.jobs.job import JobExecutor
from plyhall_protocol.types import WorkerStatus
from plyhall_protocol.version import VERSION
from plyhall_server.common.peers import Peers
from plyhall_server.live.presence import Presence
from plyhall_server.live.registry import TableRegistry
from plyhall_server.store.queries import nodes
from plyhall_server.store.store import Store

_DATABASE_SECONDS = 2.0
"""The status is wanted most in an outage, so it does not wait long for the leases."""


class _Report(NamedTuple):
    node: str | None
    server: ServerStatus
    workers: tuple[WorkerStatus, ...]


class StatusReporter:
    """Reports on this server, and asks the others for their reports."""

    def __init__(
        self,
        store: Store,
        tables: TableRegistry,
        presence: Presence,
        executor: JobExecutor,
        peers: Peers,
    ) -> None:
        self._store = store
        self._tables = tables
        self._presence = presence
        self._executor = executor
        self._started = time.time()
        self._reports = peers.procedure("status", self._report)

    async def gather(self) -> Status:
        reports, members = await asyncio.gather(self._reports.everywhere(), self._members())
        servers = {report.node: report.server for report in reports}
        for member in members:
            silent = ServerStatus(member.name, member.version, "unreachable", member.joined)
            known = servers.get(member.id, silent)
            servers[member.id] = replace(known, lease_seconds=member.seconds_left)
        # Every server lists a remote worker, and counts only the jobs that it gave it.
        workers: dict[str, WorkerStatus] = {}
        for worker in (worker for report in reports for worker in report.workers):
            busy = workers[worker.name].busy if worker.name in workers else 0
            workers[worker.name] = replace(worker, busy=busy + worker.busy)
        return Status(
            servers=tuple(sorted(servers.values(), key=lambda server: server.name)),
            workers=tuple(workers[name] for name in sorted(workers)),
        )

    async def _members(self) -> list[nodes.Member]:
        if self._store.node and self._store.writer.healthy:
            with contextlib.suppress(TimeoutError, RequestError):
                async with asyncio.timeout(_DATABASE_SECONDS):
                    return await self._store.look_up(nodes.members)
        return []

    async def _report(self) -> _Report:
        name, outages = nodes.own_name(), self._presence.outages
        server = ServerStatus(
            name,
            VERSION,
            "no database" if "database" in outages else "no broker" if outages else "ok",
            self._started,
            connections=len(self._presence.clients),
            tables=len(self._tables),
            waiting_writes=self._store.writer.waiting,
            waiting_jobs=self._executor.waiting,
        )
        return _Report(self._store.node, server, self._executor.worker_statuses(name))
