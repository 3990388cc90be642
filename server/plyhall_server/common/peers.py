"""How the parts of a server reach the same parts of its cluster's other servers."""

import contextlib
from collections.abc import Awaitable, Callable
from functools import cached_property
from typing import Any, Generic, ParamSpec, TypeVar, get_type_hints

import msgspec

from plyhall_server.common.rate_limit import RateLimiter

_Arguments = ParamSpec("_Arguments")
_Result = TypeVar("_Result")


class Peers:
    """The other servers. A single server has none, and a cluster has a subclass."""

    def __init__(self) -> None:
        self.procedures: dict[str, Procedure[..., Any]] = {}

    def procedure(
        self, name: str, function: Callable[_Arguments, Awaitable[_Result]], *, waits: bool = False
    ) -> "Procedure[_Arguments, _Result]":
        """Offers a function to the other servers. Its annotations say how its values are encoded.

        A call leaves out any server that cannot be reached. If the procedure `waits`, it is tried
        again until that server answers or is gone, so it must be safe to run twice.
        """
        procedure = Procedure(self, name, function, waits)
        self.procedures[name] = procedure
        return procedure

    async def call(self, name: str, arguments: tuple[object, ...], *, waits: bool) -> list[bytes]:
        """Calls a procedure on each of the others, and returns their encoded results."""
        return []

    def lock(self, name: str) -> contextlib.AbstractAsyncContextManager[None]:
        """Keeps out the other servers, but not this one's other tasks."""
        return contextlib.nullcontext()

    def rate_limiter(self, name: str, capacity: float, period: float) -> RateLimiter:
        """A limiter whose buckets are also emptied by what is spent on the other servers."""
        return RateLimiter(capacity, period)


class Procedure(Generic[_Arguments, _Result]):
    """A function that every server has. Its arguments are positional, and it must not raise."""

    def __init__(
        self,
        peers: Peers,
        name: str,
        function: Callable[_Arguments, Awaitable[_Result]],
        waits: bool,
    ) -> None:
        self._peers = peers
        self._name = name
        self._function = function
        self._waits = waits

    async def everywhere(
        self, *args: _Arguments.args, **kwargs: _Arguments.kwargs
    ) -> list[_Result]:
        """Each server's result, with this one's first."""
        return [await self._function(*args, **kwargs), *await self.elsewhere(*args, **kwargs)]

    async def elsewhere(self, *args: _Arguments.args, **kwargs: _Arguments.kwargs) -> list[_Result]:
        """The other servers' results. On a single server it returns without waiting."""
        results = await self._peers.call(self._name, args, waits=self._waits)
        return [msgspec.msgpack.decode(each, type=self._types[-1]) for each in results]

    async def serve(self, arguments: tuple[object, ...]) -> bytes:
        """Runs another server's call."""
        function: Callable[..., Awaitable[_Result]] = self._function
        return msgspec.msgpack.encode(await function(*map(msgspec.convert, arguments, self._types)))

    @cached_property
    def _types(self) -> list[Any]:
        """Those of the parameters, and then that of the result."""
        return list(get_type_hints(self._function).values())
