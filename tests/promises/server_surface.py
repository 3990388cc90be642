"""All that a server shows to programs, one fact a line.

python -m tests.promises.server_surface    adds what is new to server_surface.txt
"""

import asyncio
import dataclasses
import json
import tempfile
from pathlib import Path
from typing import get_args

import msgspec
from msgspec import inspect

from plyhall_ai.workers.remote.metrics import RemoteWorkerMetrics
from plyhall_ai.workers.remote.registry import WorkerRegistry
from plyhall_games.catalog import known_games, load_game
from plyhall_protocol.client.codec import CLIENT_MESSAGES, SERVER_MESSAGES
from plyhall_protocol.client.features import Feature
from plyhall_protocol.client.requests import PROTOCOL_VERSION
from plyhall_protocol.errors import ErrorCode
from plyhall_protocol.jobs import remote
from plyhall_protocol.mqtt.broker import Broker
from plyhall_protocol.types import OfferKind
from plyhall_server.cluster import messages as cluster
from plyhall_server.cluster.metrics import ClusterMetrics
from plyhall_server.common.limits import ServerLimits
from plyhall_server.live.feed import Feed
from plyhall_server.store import match_plan, schema
from plyhall_server.table.events import Event
from plyhall_server.tournaments.core.events import Event as TournamentEvent
from tests.support.servers import LocalServer, http_get, play_moves

SNAPSHOT = Path(__file__).with_suffix(".txt")

_PLAIN = {
    inspect.StrType: "text",
    inspect.IntType: "integer",
    inspect.FloatType: "number",
    inspect.BoolType: "flag",
    inspect.DictType: "map",
}


async def surface(server):
    """`server` has not been started."""
    lines = [f"protocol {PROTOCOL_VERSION}", *(f"error {code}" for code in ErrorCode)]
    lines += [f"limit {field.name}" for field in dataclasses.fields(ServerLimits)]
    lines += [
        f"column {table.name}.{column.name}"
        for table in schema.metadata.tables.values()
        for column in table.columns
    ]
    lines += [f"feature {feature}" for feature in Feature]
    lines += [
        f"game {facts.name}:{option} (default {default})"
        for facts in built_in_games()
        for option, default in facts.options.items()
    ]
    # These are sent as arrays, between servers that are upgraded one at a time.
    lines += [
        f"cluster {kind.__name__}[{index}]: {field}"
        for kind in (cluster.Packet, cluster.Identity, *get_args(cluster.Message))
        for index, field in enumerate(kind.__struct_fields__)
    ]
    plans = {"match-settings": match_plan.Settings, "match-opening": match_plan.Opening}
    for family, kinds in [
        ("request", CLIENT_MESSAGES),
        ("reply", SERVER_MESSAGES),
        ("stored", _by_tag(Event) | plans),
        ("stored tournament", _by_tag(TournamentEvent)),
        ("worker", {"present": remote.Heartbeat, "wrong-version": remote.WrongVersion}),
    ]:
        for tag, kind in kinds.items():
            lines += _fields(f"{family} {tag}", inspect.type_info(kind))
    return set(lines + await _seen_from_outside(server))


def built_in_games():
    """Without those that tests and plugins register."""
    return [
        facts
        for facts in known_games()
        if type(load_game(facts.name)).__module__.startswith("plyhall_games.builtin.")
    ]


def _by_tag(base):
    return {kind.__struct_config__.tag: kind for kind in base.__subclasses__()}


def _fields(path, struct, note=""):
    """What a server reads names all that it needs in one line, as to need more would break it."""
    needed = sorted(field.encode_name for field in struct.fields if field.required)
    needs = f" that needs {', '.join(needed)}" if needed and not path.startswith("reply") else ""
    yield f"{path}: map{needs}{note}"
    for field in struct.fields:
        default = "" if field.required else msgspec.json.encode(field.default).decode()
        rule = f" (default {default})" if default else " (always)"
        yield from _values(f"{path}.{field.encode_name}", field.type, rule)


def _values(path, kind, note):
    match kind:
        case inspect.StructType() if kind.cls in SERVER_MESSAGES.values():
            yield f"{path}: {kind.tag}{note}"
        case inspect.StructType():
            yield from _fields(f"{path}({kind.tag})" if kind.tag else path, kind, note)
        case inspect.UnionType():
            for each in kind.types:
                yield from _values(path, each, note)
        case inspect.VarTupleType():
            yield from _values(f"{path}[]", kind.item_type, note)
        case inspect.TupleType():
            for index, each in enumerate(kind.item_types):
                yield from _values(f"{path}[{index}]", each, note)
        case inspect.LiteralType():
            yield from (f"{path}: {json.dumps(value)}{note}" for value in kind.values)
            # An older client skips an offer of an unknown kind, but fails on any other new value.
            if path.startswith("reply") and set(kind.values) != set(get_args(OfferKind)):
                yield f"{path}: one of {json.dumps(sorted(kind.values))}"
        case inspect.NoneType():
            pass
        case _:
            yield f"{path}: {_PLAIN[type(kind)]}{note}"


async def _seen_from_outside(server):
    broker, published = Broker.from_url("mqtt://127.0.0.1"), []

    def hear(delivery):
        return lambda topic, payload: published.append((delivery, topic, payload))

    await server.start(feed=Feed(hear("at most once"), hear("at least once")))
    alice, bob, table = await server.pair("go:size=13")
    published.clear()
    await play_moves([alice], table, "D4")
    await bob.do("resign", table=table)
    lines = [
        f"mqtt {broker.prefix}/{topic.replace(table, 'TABLE')} ({delivery}) has {key}"
        for delivery, topic, payload in published
        for key in json.loads(payload)
    ]
    topics = remote.DISCOVERY_TOPIC, remote.ALL_REPORTS_TOPIC
    lines += [f"mqtt {broker.prefix}/{topic}" for topic in topics]
    lines.append(f"mqtt {broker.prefix}/{remote.worker_topic('USER', 'ID', 'LEAF')}")

    unused = WorkerRegistry(server.pool, broker)
    server.services.metrics.add(RemoteWorkerMetrics(unused, unused.mqtt))
    ClusterMetrics(server.services.metrics)
    for route in ("/", "/healthz", "/metrics"):
        status, text = await asyncio.to_thread(http_get, server.url, route)
        lines.append(f"route GET {route}: {status}")
    for words in map(str.split, text.splitlines()):
        if words[1] == "TYPE" and words[2].startswith("plyhall_") and "_created" not in words[2]:
            lines.append(f"metric {words[2]}: {words[3]}")
        elif words[0].startswith("plyhall_") and "{" in words[0] and "_bucket" not in words[0]:
            lines.append(f"metric {words[0]}")
    return lines


def pinned():
    return set(SNAPSHOT.read_text().splitlines())


async def main():
    with tempfile.TemporaryDirectory() as folder:
        server = LocalServer(Path(folder))
        lines = await surface(server)
        await server.close()
    SNAPSHOT.touch()
    SNAPSHOT.write_text("".join(f"{line}\n" for line in sorted(lines | pinned())))


if __name__ == "__main__":
    asyncio.run(main())
