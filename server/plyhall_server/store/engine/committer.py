"""Commits batches of writes, and waits out any outage. It blocks, so it has a thread to itself."""

import logging
import threading
import time
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, TypeAlias

import sqlalchemy as sa
from msgspec import Struct
from sqlalchemy.engine.interfaces import DBAPIConnection
from sqlalchemy.exc import DBAPIError

from plyhall_server.common.metrics import Metrics
from plyhall_server.store.engine.fence import Fence, NoLease
from plyhall_server.store.engine.rows import Kind, Row, statements
from plyhall_server.store.errors import cause_of, is_outage

logger = logging.getLogger(__name__)

Change: TypeAlias = Callable[[sa.Connection], Any]

_MIN_RETRY_SECONDS = 0.05
_MAX_RETRY_SECONDS = 1.0


class Write(Struct):
    """Rows to insert and a function to run, in one transaction."""

    change: Change | None
    """It runs once the rows are written, and may run more than once."""
    rows: Sequence[Row]
    on_settled: Callable[["Write"], None]
    result: Any = None
    """What `change` returned."""
    error: Exception | None = None


class Committer:
    """Owns the write connection, and retries a batch until the database takes it."""

    def __init__(
        self,
        engine: sa.Engine,
        metrics: Metrics,
        on_outage: Callable[[], object],
        fence: Fence | None,
    ) -> None:
        self.giving_up = threading.Event()
        """Any thread may set this, to end the wait for an outage."""
        self._engine = engine
        self._metrics = metrics
        self._on_outage = on_outage
        self._fence = fence
        self._connection: sa.Connection | None = None
        self._driver: DBAPIConnection | None = None
        self._outage: str | None = None
        self._longest_commit = 0.0
        metrics.longest_commit.set_function(lambda: self._longest_commit)

    def settle(self, batch: list[Write]) -> None:
        """Commits a batch. Each write then has its `result`, or else an `error`."""
        try:
            self._commit_with_retries(batch)
        except Exception as error:
            # The fault is in some write itself, and must not fail its neighbours.
            for write in batch:
                if len(batch) > 1 and not self.giving_up.is_set():
                    self.settle([write])
                else:
                    write.error = error

    def disconnect(self) -> None:
        if self._connection:
            self._connection.close()
            self._connection = self._driver = None

    def _commit_with_retries(self, batch: list[Write]) -> None:
        delay = _MIN_RETRY_SECONDS
        while True:
            try:
                self._commit(batch)
                break
            except (DBAPIError, NoLease) as error:
                if isinstance(error, DBAPIError) and not is_outage(error):
                    raise
                self._note_outage(cause_of(error) if isinstance(error, DBAPIError) else str(error))
                if self.giving_up.wait(delay):
                    raise
                delay = min(2 * delay, _MAX_RETRY_SECONDS)
        self._outage = None

    def _commit(self, batch: list[Write]) -> None:
        started = time.perf_counter()
        connection = self._connection = self._connection or self._connect()
        rows = [row for write in batch for row in write.rows]
        try:
            if changing := [write for write in batch if write.change]:
                with connection.begin():
                    if self._fence:
                        self._on_driver(connection, self._fence.check)
                        self._fence.lock(connection, (write.change for write in changing))
                    for statement in statements(rows, self._engine.dialect.paramstyle):
                        connection.exec_driver_sql(*statement)
                    for write in changing:
                        write.result = write.change and write.change(connection)
            else:
                self._on_driver(connection, partial(self._commit_rows, rows))
        except Exception:
            connection.invalidate()
            self.disconnect()
            raise
        seconds = time.perf_counter() - started
        self._metrics.commit_time.observe(seconds)
        self._longest_commit = max(self._longest_commit, seconds)

    def _connect(self) -> sa.Connection:
        connection = self._engine.connect()
        if self._fence:
            self._fence.configure(connection)
        return connection

    def _commit_rows(self, rows: list[Row], driver: DBAPIConnection) -> None:
        """Commits a batch that has only rows, on the driver. `rows.py` says what that saves."""
        if self._fence:
            if all(kind is Kind.EVENT for kind, _ in rows):
                self._fence.commit_events(driver, [values for _, values in rows])
                return
            self._fence.check(driver)
        for statement in statements(rows, self._engine.dialect.paramstyle):
            driver.cursor().execute(*statement)
        driver.commit()

    def _on_driver(
        self, connection: sa.Connection, work: Callable[[DBAPIConnection], None]
    ) -> None:
        """Runs work beneath SQLAlchemy, and wraps the driver's errors as SQLAlchemy would."""
        driver = self._driver = self._driver or connection.connection.dbapi_connection
        assert driver is not None
        try:
            work(driver)
        except NoLease:
            raise
        except Exception as error:
            driver_error = self._engine.dialect.loaded_dbapi.Error
            raise DBAPIError.instance(None, None, error, driver_error) from None

    def _note_outage(self, cause: str) -> None:
        self._on_outage()
        if cause != self._outage:
            self._outage = cause
            logger.error("the database cannot write: %s", cause)
