"""The messages about accounts, sign-in links and players' pages.

docs/reference/protocol-accounts.md describes each.
"""

from typing import Annotated, Final, Literal, TypeAlias

from msgspec import Meta

from plyhall_protocol.client.replies import ServerMessage
from plyhall_protocol.client.requests import Label, LinkSecret, RatedName, Request
from plyhall_protocol.types import Identifier, TableSummary, Text, WireStruct

MAX_LINK_DAYS: Final = 365
MAX_LINK_USES: Final = 10_000
MAX_QR_CHARACTERS: Final = 300

LinkKind: TypeAlias = Literal["sign-in", "sign-up"]


class Register(Request, frozen=True, kw_only=True, tag="register"):
    """Gives a guest a name of their own. The guest's token and games pass to it."""

    name: Text
    password: Text | None = None
    display_name: Text | None = None


class GetAccount(Request, frozen=True, kw_only=True, tag="get_account"):
    pass


class SetPassword(Request, frozen=True, kw_only=True, tag="set_password"):
    password: Text
    old_password: Text | None = None


class SetDisplayName(Request, frozen=True, kw_only=True, tag="set_display_name"):
    display_name: Text
    """Empty to have none."""


class AddApiToken(Request, frozen=True, kw_only=True, tag="add_api_token"):
    """Adds a token that can play as the sender, but cannot change the account."""

    token: Text
    label: Label = ""


class SignOut(Request, frozen=True, kw_only=True, tag="sign_out"):
    token_id: Identifier | None = None
    """Missing for this connection's own token."""


class AddLink(Request, frozen=True, kw_only=True, tag="add_link"):
    kind: LinkKind
    secret: LinkSecret
    """Chosen by the client, so that a lost answer loses no link."""
    name: Text | None = None
    """Whom a sign-in link is for, if not the sender."""
    uses: Annotated[int, Meta(ge=1, le=MAX_LINK_USES)] = 1
    """How many people may use a sign-up link."""
    days: Annotated[float, Meta(gt=0, le=MAX_LINK_DAYS)] | None = None


class RevokeSignUpLinks(Request, frozen=True, kw_only=True, tag="revoke_sign_up_links"):
    pass


class SetOrganiser(Request, frozen=True, kw_only=True, tag="set_organiser"):
    name: Text
    organiser: bool


class GetProfile(Request, frozen=True, kw_only=True, tag="get_profile"):
    name: RatedName


class GetMyGames(Request, frozen=True, kw_only=True, tag="get_my_games"):
    pass


class GetQrCode(Request, frozen=True, kw_only=True, tag="get_qr_code"):
    url: Annotated[str, Meta(max_length=MAX_QR_CHARACTERS, pattern=r"^https?://[!-~]+\Z")]


class TokenInfo(WireStruct, frozen=True):
    """One of an account's tokens: a device that is signed in, or an API token."""

    token_id: str
    created: float
    label: str = ""
    api: bool = False
    current: bool = False


class OwnAccount(ServerMessage, frozen=True, kw_only=True, tag="account"):
    """What only an account's holder is told of it."""

    name: str
    display_name: str | None = None
    guest: bool = False
    organiser: bool = False
    has_password: bool = False
    may_reset_password: bool = False
    """This device came by an organiser's link, so `set_password` needs no old password."""
    silenced: bool = False
    tokens: tuple[TokenInfo, ...] = ()
    muted: tuple[str, ...] = ()
    blocked: tuple[str, ...] = ()


class Link(ServerMessage, frozen=True, kw_only=True, tag="link"):
    path: str
    """What follows the page's address."""
    expires: float


class RatingHistory(WireStruct, frozen=True):
    """A player's rating at one game, and how it got there."""

    game: str
    rating: float
    deviation: float
    games: int
    history: tuple[tuple[float, float], ...] = ()
    """Unix times and ratings, oldest first, from games at even steps through the career."""


class Profile(ServerMessage, frozen=True, kw_only=True, tag="profile"):
    """What anyone may know of a player. `get_games` lists the games."""

    name: str
    display_name: str | None = None
    created: float | None = None
    """Missing for a rated player without an account, such as the AI."""
    guest: bool = False
    organiser: bool = False
    online: bool = False
    ratings: tuple[RatingHistory, ...] = ()


class MyGame(WireStruct, frozen=True):
    summary: TableSummary
    seat: int
    my_turn: bool = False
    """Whether the table waits for this player: to move, take a seat, or agree to resume."""
    seconds_left: float | None = None
    """On this player's clock."""


class MyGames(ServerMessage, frozen=True, kw_only=True, tag="my_games"):
    games: tuple[MyGame, ...]


class QrCode(ServerMessage, frozen=True, kw_only=True, tag="qr_code"):
    rows: tuple[str, ...]
    """`1` is a dark square and `0` a light one. The light border is included."""
