"""What arrives over a websocket or from a broker."""

import functools
import json
import re

import msgpack
from msgspec import inspect

from plyhall_protocol.client import codec
from plyhall_protocol.client.requests import PROTOCOL_VERSION
from plyhall_protocol.jobs import remote
from plyhall_server.cluster.messages import Packet, decode_packet
from tests.fuzzing.campaign import Target
from tests.fuzzing.mutation import mutating_values

_TEXTS = ["word", "word" * 8, "http://localhost/"]


def targets():
    return [
        _target("requests", codec.CLIENT_MESSAGES.values(), codec.decode_request, codec.BadFrame),
        _json_target(),
        _target("replies", codec.SERVER_MESSAGES.values(), codec.decode_reply, codec.BadFrame),
        _target("reports", remote.Report.__args__, remote.decode_report, ValueError),
        _target("orders", remote.Order.__args__, remote.decode_order, ValueError),
        _packet_target(),
    ]


def _target(name, kinds, decode, refusal):
    samples = [msgpack.packb(_example(inspect.type_info(kind))) for kind in kinds]
    mutate = mutating_values(msgpack.unpackb, msgpack.packb)
    return Target(name, samples, decode, functools.partial(_send_on, decode), refusal, mutate)


def _json_target():
    kinds = codec.CLIENT_MESSAGES.values()
    samples = [_to_json(_example(inspect.type_info(kind))) for kind in kinds]
    decode = functools.partial(codec.decode_request, wire_format=codec.WireFormat.JSON)
    send_on = functools.partial(_send_on, codec.decode_request)
    mutate = mutating_values(json.loads, _to_json)
    return Target("json-requests", samples, decode, send_on, codec.BadFrame, mutate)


def _packet_target():
    samples = [codec.encode(Packet("node", 2, 3, b"body", has_more=True))]
    mutate = mutating_values(msgpack.unpackb, msgpack.packb)
    send_on = functools.partial(_send_on, decode_packet)
    return Target("packets", samples, decode_packet, send_on, ValueError, mutate)


def _to_json(value):
    return json.dumps(value, default=repr, skipkeys=True).encode()


def _send_on(decode, message):
    if message is not None:  # A reply of a type that this version does not know.
        frame = codec.encode(message)
        assert codec.encode(decode(frame)) == frame


def _example(kind):
    """A value with every field filled in, so that a new message needs no new sample."""
    match kind:
        case inspect.StructType():
            fields = {field.encode_name: _example(field.type) for field in kind.fields}
            if "base" in fields:
                for key in ("increment", "per_move", "moves", "period_moves", "delay"):
                    del fields[key]  # A clock is of one kind.
            if "protocol" in fields:
                fields["protocol"] = PROTOCOL_VERSION
            return fields | ({kind.tag_field: kind.tag} if kind.tag else {})
        case inspect.UnionType():
            return _example(kind.types[0])
        case inspect.LiteralType():
            return kind.values[0]
        case inspect.TupleType():
            return list(map(_example, kind.item_types))
        case inspect.CollectionType():
            return [_example(kind.item_type)]
        case inspect.DictType():
            return {"key": _example(kind.value_type)}
        case inspect.IntType():
            return max(2, kind.ge or 0)
        case inspect.StrType() if kind.pattern:
            return next(text for text in _TEXTS if re.search(kind.pattern, text))
    simple = {inspect.FloatType: 0.25, inspect.BoolType: True}
    return simple.get(type(kind), "word")
