"""The messages with which players and organisers deal with bad conduct.

docs/reference/protocol-accounts.md describes each.
"""

from typing import Annotated, Final, Literal, TypeAlias

from msgspec import Meta

from plyhall_protocol.client.replies import ServerMessage
from plyhall_protocol.client.requests import Request
from plyhall_protocol.types import Identifier, Positive, Text, WireStruct

MAX_SANCTION_DAYS: Final = 3_650

Relation: TypeAlias = Literal["mute", "block", "none"]
SanctionKind: TypeAlias = Literal["silence", "ban"]


class SetRelation(Request, frozen=True, kw_only=True, tag="set_relation"):
    """Mutes or blocks another player, or stops doing so."""

    name: Text
    relation: Relation


class AddReport(Request, frozen=True, kw_only=True, tag="add_report"):
    name: Text
    text: Text
    table: Identifier | None = None


class GetReports(Request, frozen=True, kw_only=True, tag="get_reports"):
    closed: bool = False
    page: Positive = 1


class CloseReport(Request, frozen=True, kw_only=True, tag="close_report"):
    report: Identifier


class AddSanction(Request, frozen=True, kw_only=True, tag="add_sanction"):
    name: Text
    kind: SanctionKind
    reason: Text = ""
    days: Annotated[float, Meta(gt=0, le=MAX_SANCTION_DAYS)] | None = None
    """Missing for a sanction that lasts until it is lifted."""


class LiftSanction(Request, frozen=True, kw_only=True, tag="lift_sanction"):
    name: Text
    kind: SanctionKind


class GetSanctions(Request, frozen=True, kw_only=True, tag="get_sanctions"):
    page: Positive = 1


class Report(WireStruct, frozen=True):
    """One player's complaint about another."""

    report: str
    created: float
    by: str
    name: str
    text: str
    table: str | None = None
    closed_by: str | None = None


class Reports(ServerMessage, frozen=True, kw_only=True, tag="reports"):
    reports: tuple[Report, ...]
    more: bool


class Sanction(WireStruct, frozen=True):
    """A silence or a ban that is in force."""

    name: str
    kind: str
    created: float
    by: str
    reason: str = ""
    until: float | None = None


class Sanctions(ServerMessage, frozen=True, kw_only=True, tag="sanctions"):
    sanctions: tuple[Sanction, ...]
    more: bool
