"""Turns `--server`, `--as` and `--token` into a connection."""

import asyncio
import shlex
import socket
from dataclasses import dataclass, replace
from typing import Self
from urllib.parse import urlsplit

from plyhall.embedded.discovery import find_or_start, running_server
from plyhall.runtime.data_dir import Home, ServerRecord
from plyhall_clients.errors import CannotConnect
from plyhall_clients.net.connection import Connection
from plyhall_clients.net.credentials import Credentials
from plyhall_clients.net.endpoints import Endpoint, Locator, fixed_locator, server_urls

# A home's server may be at another port each time, yet it is one server with one set of names.
_HOME_SCOPE = "home"


@dataclass(frozen=True)
class ClientOptions:
    """Which server to connect to, and as whom."""

    server: str | None = None
    name: str | None = None
    token: str | None = None
    home: Home | None = None
    """A private server's home, in place of the user's own."""

    @property
    def has_own_name(self) -> bool:
        """Whether a name or a token was given. Otherwise the login name is used."""
        return bool(self.name or self.token)

    def connection(self, *, may_visit: bool = False, capacity: int = 1) -> Connection:
        tokens = (self.home or Home.find()).tokens
        credentials = Credentials(tokens, self.name, self.token, may_visit)
        return Connection(self.locator(), credentials, capacity=capacity)

    def as_operator_if_local(self) -> Self:
        """These options, with the operator's rights if `--server` names this home's own server."""
        home, urls = self.home or Home.find(), server_urls(self.server) if self.server else []
        is_own = len(urls) == 1 and _is_home_server(home, urls[0])
        return replace(self, server=None) if is_own else self

    def locator(self) -> Locator:
        home = self.home or Home.find()
        return _remote(home, server_urls(self.server)) if self.server else _HomeLocator(home)

    def rejoin_hint(self, table: str) -> str:
        given = {"--server": self.server, "--as": self.name}
        flags = "".join(f" {flag} {shlex.quote(value)}" for flag, value in given.items() if value)
        return f"To go back to this game: plyhall join {table}{flags}"


def operator_connection(*, may_start: bool = True, home: Home | None = None) -> Connection:
    """A nameless connection to the home's server, with the operator's rights."""
    return Connection(_HomeLocator(home or Home.find(), may_start=may_start), Credentials())


class _HomeLocator:
    """Finds the home's server for each connection attempt, starting it if allowed."""

    def __init__(self, home: Home, *, may_start: bool = True) -> None:
        self._home = home
        self._may_start = may_start
        self._is_first = True

    async def __call__(self) -> Endpoint:
        record = await asyncio.to_thread(self._find)
        if record is None:
            raise CannotConnect(f"no server is running in {self._home.path}")
        if self._is_first and not record.embedded:
            # An operator's server is waited for: an embedded one might have another database.
            self._may_start = False
        self._is_first = False
        return Endpoint(record.url, _HOME_SCOPE, record.operator_key, record.embedded)

    def _find(self) -> ServerRecord | None:
        if not self._may_start:
            return running_server(self._home)
        # Replace it only once, or clients of two versions would replace each other's for ever.
        return find_or_start(self._home, replace_outdated=self._is_first)


def _remote(home: Home, urls: list[str]) -> Locator:
    scope, *others = (_HOME_SCOPE if _is_home_server(home, url) else url for url in urls)
    return fixed_locator(
        Endpoint(urls[0], scope, alternatives=tuple(urls[1:]), other_scopes=tuple(others))
    )


def _is_home_server(home: Home, url: str) -> bool:
    record = home.read_record()
    if record is None or not home.has_server():
        return False
    asked = urlsplit(url)
    own = [urlsplit(each) for each in (record.url, record.public_url)]
    hosts = {"localhost", socket.gethostname().lower(), *(each.hostname for each in own)}
    return asked.hostname in hosts and asked.port in [each.port for each in own]
