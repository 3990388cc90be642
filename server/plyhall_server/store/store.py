"""Runs queries off the event loop. The queries themselves are functions of a connection."""

import asyncio
import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Concatenate, ParamSpec, TypeVar

import sqlalchemy as sa
from sqlalchemy.exc import OperationalError

from plyhall_protocol.errors import Code, Refusal
from plyhall_server.metrics import Metrics
from plyhall_server.store.writer import Writer

logger = logging.getLogger(__name__)

_Arguments = ParamSpec("_Arguments")
_Result = TypeVar("_Result")


class Store:
    def __init__(self, engine: sa.Engine, metrics: Metrics) -> None:
        self.writer = Writer(engine, metrics)
        self._engine = engine
        self._readers = ThreadPoolExecutor(2, "plyhall-reader")

    async def read(
        self,
        query: Callable[Concatenate[sa.Connection, _Arguments], _Result],
        *args: _Arguments.args,
        **kwargs: _Arguments.kwargs,
    ) -> _Result:
        def run() -> _Result:
            with self._engine.connect() as connection:
                return query(connection, *args, **kwargs)

        try:
            return await asyncio.get_running_loop().run_in_executor(self._readers, run)
        except OperationalError as error:
            logger.error("the database cannot be read: %s", error.orig)
            raise Refusal(Code.UNAVAILABLE, "the server cannot read its database") from None

    async def write(
        self,
        change: Callable[Concatenate[sa.Connection, _Arguments], _Result],
        *args: _Arguments.args,
        **kwargs: _Arguments.kwargs,
    ) -> _Result:
        done = self.writer.write(lambda connection: change(connection, *args, **kwargs))
        result: _Result = await done
        return result

    async def close(self) -> None:
        await self.writer.close()
        self._readers.shutdown()
