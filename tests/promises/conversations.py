"""Conversations as text, held over real websockets with nothing of ours but the server.

`alice > {...}` is sent on the connection called alice, and `alice < {...}` must then arrive on it.
What arrives may have more fields, and messages and events of other types may come between.

    "$name"                          any value at first, and that same value from then on
    "<text>", "<number>", "<list>"   any value of that kind
    null                             missing or null
    [..., "<any order>"]             these items, in any order
    [..., "<and more>"]              these items, in any order, among others
"""

import asyncio
import contextlib
import json
import math
import re

import msgpack
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed

from tests.support.servers import Client

_LINE = re.compile(r"(\S+) ([<>]) (.*)")
_WILDCARDS = {"<text>": str, "<number>": int | float, "<list>": list}
_EVENT_TYPES = ("moved", "took_back", "offered", "declined", "left", "said")
_SECONDS_OF_SILENCE = 1


def parse(text):
    """Each message's connection, direction and fields."""
    found = filter(None, map(_LINE.fullmatch, text.splitlines()))
    return [(line[1], line[2], json.loads(line[3])) for line in found if line[1] != "#"]


def fits(expected, actual, variables):
    if isinstance(expected, dict):
        if not isinstance(actual, dict):
            return False
        if isinstance(events := actual.get("events"), list):
            actual = actual | {"events": [each for each in events if each["type"] in _EVENT_TYPES]}
        return all(fits(value, actual.get(key), variables) for key, value in expected.items())
    if isinstance(expected, list):
        return isinstance(actual, list) and _list_fits(expected, actual, variables)
    if isinstance(expected, float) and isinstance(actual, int | float):
        return math.isclose(expected, actual, rel_tol=0, abs_tol=1e-4)
    if expected in _WILDCARDS:
        return isinstance(actual, _WILDCARDS[expected])
    if isinstance(expected, str) and expected.startswith("$"):
        return actual is not None and variables.setdefault(expected, actual) == actual
    return expected == actual and isinstance(expected, bool) == isinstance(actual, bool)


def _list_fits(expected, actual, variables):
    if expected[-1:] not in (["<any order>"], ["<and more>"]):
        pairs = zip(expected, actual, strict=False)
        return len(expected) == len(actual) and all(fits(*pair, variables) for pair in pairs)
    *items, rule = expected
    found = all(any(fits(item, each, variables) for each in actual) for item in items)
    return found and (rule == "<and more>" or len(items) == len(actual))


class Conversation:
    def __init__(self, server):
        self.clients = {}
        self.variables = {"$operator_key": server.running.operator_key}
        self._url = server.url

    async def __aenter__(self):
        return self

    async def __aexit__(self, *_):
        for client in self.clients.values():
            client.socket.transport.abort()

    async def hold(self, text):
        for name, direction, message in parse(text):
            if direction == ">":
                await self._send(name, message)
                continue
            which = {key: message.get(key) for key in ("type", "id", "finished")}
            actual = await self.clients[name].until(**which)
            assert fits(message, actual, self.variables), (
                f"{name} was promised\n{json.dumps(message)}\nand got\n{json.dumps(actual)}"
            )

    async def record(self, script, tidy):
        """The script with what arrives after each of its messages, as `tidy` rewrites that."""
        lines = []
        for line in script.splitlines():
            lines.append(line)
            for name, _, message in parse(line):
                await self._send(name, message)
                heard = await asyncio.gather(*map(_until_silence, self.clients.values()))
                for hearer, messages in zip(self.clients, heard, strict=True):
                    tidied = filter(None, (tidy(each, self.variables) for each in messages))
                    lines += [f"{hearer} < {json.dumps(each)}" for each in tidied]
        return "\n".join(lines) + "\n"

    async def _send(self, name, message):
        if name not in self.clients:
            self.clients[name] = Client(await connect(self._url, proxy=None, max_size=None))
        known = {key: self.variables.get(str(value), value) for key, value in message.items()}
        await self.clients[name].socket.send(msgpack.packb(known))


async def _until_silence(client):
    messages = []
    with contextlib.suppress(TimeoutError, ConnectionClosed):
        while True:
            frame = await asyncio.wait_for(client.socket.recv(), _SECONDS_OF_SILENCE)
            messages.append(msgpack.unpackb(frame))
    return messages
