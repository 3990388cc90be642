"""Real servers for tests, and a client that speaks the protocol by hand."""

import asyncio
import contextlib
import itertools
import urllib.error
import urllib.request

import msgpack
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed

from plyhall.embedded.run_server import with_broker
from plyhall_ai.workers.local.pool import Pool
from plyhall_clients.net.connection import Connection
from plyhall_clients.net.credentials import Credentials
from plyhall_clients.net.endpoints import Endpoint, fixed_locator
from plyhall_clients.web import STATIC_FOLDER
from plyhall_protocol.mqtt.broker import Broker
from plyhall_server.common.limits import ServerLimits
from plyhall_server.server import ServerSettings, run_server

ME, OPEN, RANDOM = {"kind": "me"}, {"kind": "open"}, {"kind": "random"}
_request_ids = itertools.count()


def user(name):
    return {"kind": "user", "name": name}


def ai(level):
    return {"kind": "ai", "level": level}


def token_of(name):
    return name.lower().ljust(40, "#")


class Client:
    """A raw protocol client. Messages are plain dicts, so tests see what is on the wire."""

    def __init__(self, socket):
        self.socket = socket
        self.welcome = None
        self.heard = []
        self._unread = []

    async def send(self, type, **fields):
        await self.socket.send(msgpack.packb({"type": type, **fields}))

    async def until(self, type=None, where=lambda _: True, **fields):
        """The first unread message that fits. Those that do not stay unread."""
        fields |= {"type": type} if type else {}
        for index in itertools.count():
            if index == len(self._unread):
                message = msgpack.unpackb(await asyncio.wait_for(self.socket.recv(), 30))
                self._unread.append(message)
                self.heard.append(message)
            message = self._unread[index]
            if all(message.get(key) == value for key, value in fields.items()) and where(message):
                return self._unread.pop(index)
        raise AssertionError

    async def ask(self, type, id=None, **fields):
        request_id = id or f"r{next(_request_ids)}"
        await self.send(type, id=request_id, **fields)
        return await self.until(id=request_id)

    async def do(self, type, **fields):
        reply = await self.ask(type, **fields)
        assert reply["type"] != "error", reply
        return reply

    async def move(self, table, turn, move):
        """Sends a move, and returns its acknowledgement or the error."""
        await self.send("move", table=table, turn=turn, move=move)

        def answers(message):
            turns = [event.get("turn") for event in message.get("events", ())]
            return turn in (turns if message["type"] == "update" else [message.get("turn")])

        return await self.until(table=table, where=lambda m: m["type"] != "thinking" and answers(m))

    async def result(self, table):
        return (await self.until("update", table=table, status="over"))["result"]

    async def settle(self):
        """Makes sure that everything sent to this client so far is in `heard`."""
        await self.do("get_lobby")


async def open_client(url, name=None, *, options=None, **hello):
    client = Client(await connect(url, proxy=None, max_size=None, **(options or {})))
    identity = {"name": name, "token": token_of(name)} if name else {}
    with contextlib.suppress(ConnectionClosed):  # A full server says so without waiting.
        await client.send("hello", **{"protocol": 1, **identity, **hello})
    client.welcome = await client.until()
    return client


def library_connection(url, name=None, **options):
    credentials = Credentials(name=name, token=name and token_of(name))
    return Connection(fixed_locator(Endpoint(url, url)), credentials, **options)


def http_get(url, path):
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    try:
        with opener.open(url.replace("ws", "http", 1) + path, timeout=10) as response:
            return response.status, response.read().decode()
    except urllib.error.HTTPError as error:
        with error:
            return error.code, error.read().decode()


class LocalServer:
    """A server in this process, which can be restarted on the same database and port."""

    def __init__(self, folder):
        self.database = folder / "club.db"
        self.running = self.pool = None
        self._port = 0
        self._cleanup = contextlib.AsyncExitStack()
        self._clients = []

    async def start(self, *, workers=0, limits=None, broker=None, feed=None, **settings):
        await self._cleanup.aclose()
        self.pool = await self._cleanup.enter_async_context(Pool(workers, table_megabytes=4))
        settings = ServerSettings(
            str(self.database),
            STATIC_FOLDER,
            port=self._port,
            limits=ServerLimits(**(limits or {})),
            **settings,
        )
        serving = (
            with_broker(settings, self.pool, Broker.from_url(broker))
            if broker
            else run_server(settings, self.pool, feed)
        )
        self.running = await self._cleanup.enter_async_context(serving)
        self.url, self.services = self.running.local_url, self.running.services
        self._port = int(self.running.url.rpartition(":")[2])
        return self

    async def stop(self):
        await self._cleanup.aclose()

    async def close(self):
        for client in self._clients:
            client.socket.transport.abort()
        await self.stop()

    async def client(self, name=None, **hello):
        self._clients.append(await open_client(hello.pop("url", self.url), name, **hello))
        return self._clients[-1]

    async def operator(self, name=None):
        return await self.client(name, operator_key=self.running.operator_key)

    async def pair(self, game="chess", **settings):
        """Alice, Bob, and the table at which they have just sat down. The first turn is 1."""
        alice, bob = await self.client("alice"), await self.client("bob")
        table = (await alice.do("create", game=game, seats=[ME, user("bob")], **settings))["table"]
        await bob.do("join", table=table)
        return alice, bob, table


async def play_moves(players, table, moves, first_turn=1):
    """The players take turns in the order given. Returns the last acknowledgement."""
    for index, move in enumerate(moves.split()):
        reply = await players[index % len(players)].move(table, first_turn + index, move)
        assert reply["type"] == "update", reply
    return reply


def moves_in(update):
    return [event["move"] for event in update.get("events", ()) if event["type"] == "moved"]


class FaultyRelay:
    """A TCP relay that can delay, swallow or cut what passes through it."""

    def __init__(self, url, delay=0.0):
        self.swallow_up = self.swallow_down = False
        self.swallowed = asyncio.Event()
        self._port = int(url.rpartition(":")[2])
        self._delay = delay
        self._writers = []

    async def __aenter__(self):
        self._listener = await asyncio.start_server(self._serve, "127.0.0.1", 0)
        self.url = f"ws://127.0.0.1:{self._listener.sockets[0].getsockname()[1]}"
        return self

    async def __aexit__(self, *_):
        self._listener.close()
        self.cut()

    def cut(self):
        self.swallow_up = self.swallow_down = False
        for writer in self._writers:
            writer.transport.abort()

    async def _serve(self, near_reader, near_writer):
        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", self._port)
        self._writers += [near_writer, far_writer]
        await asyncio.gather(
            self._pump(near_reader, far_writer, "swallow_up"),
            self._pump(far_reader, near_writer, "swallow_down"),
            return_exceptions=True,
        )

    async def _pump(self, reader, writer, switch):
        while data := await reader.read(65536):
            if getattr(self, switch):
                self.swallowed.set()
                continue
            await asyncio.sleep(self._delay)
            writer.write(data)
        writer.close()
