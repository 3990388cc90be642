"""Three servers, each in a network namespace of its own, with their database and broker.

The caller must be in a new network namespace too (`unshare --net`), so that nothing here can be
reached from the machine. The database, the broker and the clients run in that one.
"""

import contextlib
import ctypes
import multiprocessing
import os
import signal
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Literal

from tests.support.services import Mosquitto, PostgreSQL

Route = Literal["database", "broker", "clients"]

ROUTES: tuple[Route, ...] = ("database", "broker", "clients")
HOSTS = {route: f"10.0.0.{number}" for number, route in enumerate(ROUTES, start=1)}
_NOBODYS_MAC = "02:00:00:00:00:01"
_CLONE_NEWNET = 0x40000000
_PORT = 8765

# A server is restarted hundreds of times, and a fork spares it a second of imports each time.
_processes = multiprocessing.get_context("forkserver")
_processes.set_forkserver_preload(
    [
        __name__,
        "plyhall.cli.main",
        "plyhall.cli.serve.command",
        "plyhall.embedded.run_server",
        "plyhall_ai.workers.remote.registry",
        "plyhall_server.cluster.node",
        "plyhall_server.store.engine.postgresql",
        "sqlalchemy.dialects.postgresql",
    ]
)


class Server:
    """`plyhall serve --cluster` behind three virtual cables, any of which can be cut."""

    def __init__(self, number: int, folder: Path, flags: list[str], *, is_fenced: bool) -> None:
        self.number = number
        self.url = f"ws://{self._address('clients', 2)}:{_PORT}"
        self._home, self._flags, self._is_fenced = folder / f"server-{number}", flags, is_fenced
        holder = ["unshare", "--net", "sh", "-c", "echo; read -r _"]  # It ends with this process.
        self._holder = subprocess.Popen(holder, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self._holder.stdout.readline()
        self._inside = ["nsenter", "--net", "--target", str(self._holder.pid)]
        _ip("link set lo up", self._inside)
        for route in ROUTES:
            cable, near, far = self._cable(route), self._address(route, 1), self._address(route, 2)
            _ip(f"link add {cable} type veth peer name {cable} netns {self._holder.pid}")
            _ip(f"address add {near}/24 dev {cable}\nlink set {cable} up")
            _ip(f"address add {far}/24 dev {cable}\nlink set {cable} up", self._inside)
            _ip(f"route add {HOSTS[route]} via {near}", self._inside)
        self.start()

    def start(self) -> None:
        arguments = self._holder.pid, self._home, self._flags, self._is_fenced
        self.process = _processes.Process(target=_serve, args=arguments)
        self.process.start()

    def signal(self, number: signal.Signals) -> None:
        os.kill(self.process.pid, number)

    def restart(self) -> None:
        self.process.join()
        self.start()

    def cut(self, route: Route) -> None:
        """Makes packets vanish both ways, with no error for either end, by misaddressing them."""
        for end, where in ((2, []), (1, self._inside)):
            neighbour = f"{self._address(route, end)} dev {self._cable(route)}"
            _ip(f"neighbour replace {neighbour} lladdr {_NOBODYS_MAC} nud permanent", where)

    def mend(self, route: Route) -> None:
        for end, where in ((2, []), (1, self._inside)):
            _ip(f"neighbour delete {self._address(route, end)} dev {self._cable(route)}", where)

    def close(self) -> None:
        self.process.kill()
        self.process.join()
        self._holder.communicate()

    def _cable(self, route: Route) -> str:
        return f"{route}{self.number}"

    def _address(self, route: Route, end: int) -> str:
        return f"10.{self.number}.{ROUTES.index(route)}.{end}"


@contextlib.contextmanager
def running_servers(
    folder: Path, database_url: str, broker: Mosquitto, *, is_fenced: bool = True
) -> Iterator[list[Server]]:
    flags = [
        *("--cluster", "--host=0.0.0.0", f"--port={_PORT}", "--workers=0"),
        f"--db={database_url.replace('127.0.0.1', HOSTS['database'])}",
        f"--broker={broker.url('server').replace('127.0.0.1', HOSTS['broker'])}",
    ]
    with contextlib.ExitStack() as cleanup:
        servers = (Server(number, folder, flags, is_fenced=is_fenced) for number in (1, 2, 3))
        yield [cleanup.enter_context(contextlib.closing(server)) for server in servers]


@contextlib.contextmanager
def running_services(folder: Path) -> Iterator[tuple[PostgreSQL, Mosquitto]]:
    _ip("link set lo up\n" + "\n".join(f"address add {host} dev lo" for host in HOSTS.values()))
    hosts = f"127.0.0.1,{HOSTS['database']}"
    with (
        PostgreSQL(hosts=hosts) as postgresql,
        Mosquitto(folder / "broker", host=HOSTS["broker"]) as broker,
    ):
        yield postgresql, broker


def _ip(commands: str, where: list[str] | None = None) -> None:
    subprocess.run([*(where or ()), "ip", "-batch", "-"], input=commands, text=True, check=True)


def _serve(namespace_of: int, home: Path, flags: list[str], is_fenced: bool) -> None:
    from plyhall.__main__ import main
    from plyhall_server.store.engine.fence import Fence

    if ctypes.CDLL(None).setns(os.open(f"/proc/{namespace_of}/ns/net", os.O_RDONLY), _CLONE_NEWNET):
        sys.exit("cannot enter the server's network namespace")
    log = os.open(f"{home}.log", os.O_WRONLY | os.O_CREAT | os.O_APPEND)
    os.dup2(log, 2)
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
    if not is_fenced:
        Fence.CHECK = "SELECT %s::text"  # It always finds a row.
    os.environ["PLYHALL_HOME"], sys.argv = str(home), ["plyhall", "serve", *flags]
    main()
