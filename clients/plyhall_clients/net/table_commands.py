"""The commands that are typed at a table, which the full screen and `--plain` share."""

from typing import get_args

from plyhall_clients.errors import UserError
from plyhall_clients.net import conduct
from plyhall_clients.net.remote_table import RemoteTable
from plyhall_protocol.client import replies, requests
from plyhall_protocol.client.tournaments import Berserk
from plyhall_protocol.types import OfferKind, TableInfo

HELP = {
    "hint": "ask for a move, in a casual game against the AI",
    "takeback": "ask to take your last move back",
    "draw": "offer a draw",
    "concede": "give up a single game, a gammon or a backgammon",
    "adjourn": "ask to stop the game until another day",
    "resume": "ask to go on with an adjourned game",
    "accept": "accept an offer",
    "decline": "decline an offer",
    "resign": "give up the game, or the whole of a match",
    "abort": "call off a game that has hardly begun",
    "berserk": "at the start: halve your clock, for an extra point",
    "sitout": "check or fold at each turn, until you give it again",
    "rematch": "play again, once the game is over",
    "review": "go through the mistakes, once the game is over",
    "save [FILE]": "save the game, by default in the current folder",
    "flip": "turn the board round",
    "say TEXT": "talk to the table",
    "mute [NAME]": "hide a player's chat, by default your opponent's",
    "block [NAME]": "mute, and also refuse challenges and seeks",
    "unblock [NAME]": "stop muting or blocking",
    "report NAME TEXT": "tell the organisers what happened",
}
"""How each command is written, and what it does."""

_ACTIONS: dict[str, type[requests.TableRequest]] = {
    "resign": requests.Resign,
    "abort": requests.Abort,
    "berserk": Berserk,
}
REQUEST_WORDS = (*get_args(OfferKind), "accept", "decline", *_ACTIONS, "say", *conduct.WORDS)
"""The commands that `send` takes."""


def word_of(usage: str) -> str:
    return usage.partition(" ")[0]


def split_command(line: str) -> tuple[str, str]:
    """A line's first word, which may follow a slash, and the rest."""
    word, _, rest = line.removeprefix("/").partition(" ")
    return word.lower(), rest.strip()


def is_allowed(word: str, table: RemoteTable) -> bool:
    """Whether to suggest a command: false only for one that the table never allows."""
    info, board = table.info, table.state.board
    match word:
        case "concede":
            return bool(info.concessions)
        case "draw" if info.concessions:
            return False  # Plain backgammon lists the offer only for programs that rely on it.
        case "berserk":
            return info.can_berserk
        case "hint":
            return not (info.tournament or info.rated) and is_solo(info)
        case "abort" | "rematch":
            return not info.tournament
        case "sitout":
            return bool(board and board.poker)
        case "flip":
            return bool(board and board.flips and not board.poker)
    kind = "adjourn" if word == "resume" else word
    return kind not in get_args(OfferKind) or kind in info.can_offer


def is_solo(info: TableInfo) -> bool:
    """Whether only one seat is a user's."""
    return sum(seat.kind == "user" for seat in info.seats) == 1


async def send(table: RemoteTable, word: str, rest: str = "") -> str | None:
    """Runs one of `REQUEST_WORDS`. It returns what it did, unless the table's events will tell."""
    match word:
        case _ if word in conduct.WORDS:
            return await conduct.run_command(table, word, rest)
        case _ if word in _ACTIONS:
            await table.act(_ACTIONS[word])
        case "say":
            await table.act(requests.Say, text=rest)
        case "accept" | "decline":
            if not (offers := table.offers_to_me()):
                raise UserError("nothing is on offer")
            await table.act(requests.Answer, kind=offers[-1], accept=word == "accept")
        case "draw" if table.info.concessions:
            raise UserError("this game has no draws; try concede")
        case _:
            await table.act(requests.Offer, kind=word)
    return None


async def hint(table: RemoteTable) -> replies.Analysis:
    return await table.connection.request(requests.Hint(table=table.id), replies.Analysis)


async def rematch(table: RemoteTable) -> RemoteTable:
    if not table.is_over:
        raise UserError("this game is not over yet")
    return await RemoteTable.open(table.connection, requests.Rematch(table=table.id, view=True))
