"""A match's settings and book, as they are stored. These types outlive the wire's.

A field that the wire gains is added here with a default that means what older matches meant.
"""

from typing import Final

import msgspec

from plyhall_protocol.client import matches as wire
from plyhall_server.table.events import Adjudication, Stored, TimeControl

PLAN_FORMAT: Final = 1


class Entrant(Stored, frozen=True, kw_only=True):
    name: str
    kind: str
    level: int
    threads: int
    style: str | None = None
    depth: int | None = None
    nodes: int | None = None
    fingerprint: str = ""
    elo: int | None = None


class Sprt(Stored, frozen=True, kw_only=True):
    elo0: float
    elo1: float
    alpha: float
    beta: float


class Settings(Stored, frozen=True, kw_only=True):
    game: str
    entrants: tuple[Entrant, ...]
    games: int
    format: str
    rounds: int
    margin: float
    move_timeout: float = msgspec.field(name="patience")
    seed: int
    adjudication: Adjudication
    clock: TimeControl | None = None
    book: str = ""
    sprt: Sprt | None = None
    rated: bool = False
    mirror_dice: bool = False


class Opening(Stored, frozen=True, kw_only=True):
    position: str | None = None
    moves: tuple[str, ...] = ()


def encode_plan(settings: wire.MatchSettings, book: list[wire.Opening]) -> tuple[str, str]:
    return (
        msgspec.json.encode(msgspec.convert(settings, Settings, from_attributes=True)).decode(),
        msgspec.json.encode(msgspec.convert(book, list[Opening], from_attributes=True)).decode(),
    )


def decode_plan(settings: str, book: str) -> tuple[wire.MatchSettings, list[wire.Opening]]:
    stored_settings = msgspec.json.decode(settings, type=Settings)
    stored_book = msgspec.json.decode(book, type=list[Opening])
    return (
        msgspec.convert(stored_settings, wire.MatchSettings, from_attributes=True),
        msgspec.convert(stored_book, list[wire.Opening], from_attributes=True),
    )
