"""Encodes messages as msgpack or JSON frames, and decodes them.

A client's frame is first unpacked within limits and only then matched to a type, because a typed
decoder recurses without bound through a field that it is skipping.
"""

import re
from collections.abc import Iterator
from enum import StrEnum
from typing import Any, TypeVar, get_args

import msgpack
import msgspec

from plyhall_protocol.client import (  # noqa: F401
    accounts,
    conduct,
    replies,
    requests,
    status,
    tournaments,
)
from plyhall_protocol.errors import ErrorCode, RequestError
from plyhall_protocol.text import printable
from plyhall_protocol.types import OfferKind
from plyhall_protocol.version import VERSION

_Message = TypeVar("_Message", bound=msgspec.Struct)

DEFAULT_MAX_NESTING = 8
MAX_ITEMS = 1024
"""In one array or map. Unpacking allocates for what a frame declares, not for what it holds."""

_CONTAINERS = frozenset((dict, list))
_IDENTIFIER_MISMATCH = "Expected `str` matching regex '^[!-~]*\\\\Z'"
_PATTERN_MISMATCH = re.compile("Expected `str` matching regex '.*'")

encode = msgspec.msgpack.Encoder().encode


class WireFormat(StrEnum):
    """How a connection's messages are encoded. The value is the websocket's subprotocol."""

    MSGPACK = ""
    JSON = "plyhall.json"


ENCODERS = {WireFormat.MSGPACK: encode, WireFormat.JSON: msgspec.json.Encoder().encode}


class BadFrame(RequestError):
    """A frame that cannot be decoded into a message."""

    def __init__(self, code: ErrorCode, message: str, request_id: str = "") -> None:
        super().__init__(code, printable(message[:200]))
        self.request_id = request_id


def _tagged_subclasses(base: type[_Message]) -> Iterator[tuple[str, type[_Message]]]:
    for kind in base.__subclasses__():
        if isinstance(tag := kind.__struct_config__.tag, str):
            yield tag, kind
        yield from _tagged_subclasses(kind)


CLIENT_MESSAGES = dict(_tagged_subclasses(requests.ClientMessage))
SERVER_MESSAGES = dict(_tagged_subclasses(replies.ServerMessage))
_EVENT_TYPES = [kind.__struct_config__.tag for kind in get_args(replies.TableEvent)]
_OFFER_TYPES = ("offered", "declined", None)  # An open offer has no type.
_server_decoders = {tag: msgspec.msgpack.Decoder(kind) for tag, kind in SERVER_MESSAGES.items()}


class _Envelope(msgspec.Struct):
    type: str


_envelope_decoder = msgspec.msgpack.Decoder(_Envelope)


def decode_request(
    frame: bytes | str,
    max_nesting: int = DEFAULT_MAX_NESTING,
    wire_format: WireFormat = WireFormat.MSGPACK,
) -> requests.ClientMessage:
    """Raises `BadFrame`. Unknown fields are ignored, so that newer clients can add some."""
    fields = _parse_json(frame) if wire_format is WireFormat.JSON else _unpack(frame)
    _check_shape(fields, max_nesting)
    request_id = fields.get("id")
    request_id = printable(request_id[:64]) if isinstance(request_id, str) else ""
    tag = fields.get("type")
    if not isinstance(tag, str):
        raise BadFrame(ErrorCode.BAD_REQUEST, "no type given", request_id)
    if tag not in CLIENT_MESSAGES:
        cause = f"no request has the type {tag[:40]!r} on this server (plyhall {VERSION})"
        raise BadFrame(ErrorCode.UNKNOWN_REQUEST, cause, request_id)
    if tag == "hello":
        _check_protocol(fields.get("protocol"))
    try:
        return msgspec.convert(fields, CLIENT_MESSAGES[tag])
    except msgspec.ValidationError as error:
        cause = str(error).replace(_IDENTIFIER_MISMATCH, "Expected ASCII text without spaces")
        cause = _PATTERN_MISMATCH.sub("A character is not allowed", cause)
        raise BadFrame(ErrorCode.BAD_REQUEST, f"bad {tag}: {cause}", request_id) from None


def decode_reply(frame: bytes | str) -> replies.ServerMessage | None:
    """Drops events that a later version added; an unknown message is `None`. Raises `BadFrame`."""
    try:
        if isinstance(frame, str):
            raise ValueError("it is text")
        decoder = _server_decoders.get(_envelope_decoder.decode(frame).type)
        if decoder is None:
            return None
        try:
            return decoder.decode(frame)
        except msgspec.ValidationError:
            fields = msgspec.msgpack.decode(frame)
            for update in (fields, fields.get("state")):
                _drop_unknown_kinds(update)
            return decoder.decode(encode(fields))
    except (ValueError, RecursionError) as error:
        raise BadFrame(ErrorCode.BAD_FRAME, f"the server sent a bad frame: {error}") from None


def _drop_unknown_kinds(update: object) -> None:
    def is_unknown(item: object) -> bool:
        return isinstance(item, dict) and (
            ("type" in item and item["type"] not in _EVENT_TYPES)
            or (item.get("type") in _OFFER_TYPES and item.get("kind") not in get_args(OfferKind))
        )

    for name in ("events", "offers"):
        if isinstance(update, dict) and isinstance(update.get(name), list):
            update[name] = [item for item in update[name] if not is_unknown(item)]


def _check_protocol(protocol: object) -> None:
    """Runs before the rest of a hello is validated, as its fields may differ between versions."""
    if isinstance(protocol, int) and protocol != requests.PROTOCOL_VERSION:
        raise BadFrame(
            ErrorCode.VERSION,
            f"this server (plyhall {VERSION}) speaks protocol {requests.PROTOCOL_VERSION}, "
            f"not {protocol}; upgrade whichever end is older",
        )


def _unpack(frame: bytes | str) -> Any:
    if isinstance(frame, str):
        raise BadFrame(ErrorCode.BAD_FRAME, "send msgpack in binary frames, not text frames")
    try:
        return msgpack.unpackb(frame, max_array_len=MAX_ITEMS, max_map_len=MAX_ITEMS, max_ext_len=0)
    except ValueError as error:
        cause = str(error) or type(error).__name__
        raise BadFrame(ErrorCode.BAD_FRAME, f"the frame is not valid msgpack: {cause}") from None


def _parse_json(frame: bytes | str) -> Any:
    try:
        return msgspec.json.decode(frame)
    except RecursionError:
        raise BadFrame(ErrorCode.BAD_FRAME, "the frame nests too deeply") from None
    except ValueError as error:
        raise BadFrame(ErrorCode.BAD_FRAME, f"the frame is not valid JSON: {error}") from None


def _check_shape(fields: object, max_nesting: int) -> None:
    if not isinstance(fields, dict):
        raise BadFrame(ErrorCode.BAD_FRAME, "a frame must hold one map")
    if len(fields) <= MAX_ITEMS and _CONTAINERS.isdisjoint(map(type, fields.values())):
        return  # As most moves are.
    containers: list[Any] = [fields]
    for _ in range(max_nesting):
        if max(map(len, containers)) > MAX_ITEMS:
            raise BadFrame(ErrorCode.BAD_FRAME, f"an array or map has over {MAX_ITEMS} items")
        containers = [
            item
            for container in containers
            for item in (container.values() if isinstance(container, dict) else container)
            if type(item) in _CONTAINERS
        ]
        if not containers:
            return
    raise BadFrame(ErrorCode.BAD_FRAME, f"the frame nests deeper than {max_nesting} levels")
