"""The commands with which a player at a table mutes, blocks or reports another."""

from plyhall_clients.net.remote_table import RemoteTable
from plyhall_protocol.client import accounts, conduct, replies
from plyhall_protocol.errors import ErrorCode, RequestError

RELATIONS: dict[str, conduct.Relation] = {"mute": "mute", "block": "block", "unblock": "none"}
WORDS = (*RELATIONS, "report")

_OUTCOMES = {
    "mute": "You will not see what {} says.",
    "block": "You and {} cannot challenge or talk to each other, and no seek will pair you.",
    "none": "{} is neither muted nor blocked.",
}


def relation_text(name: str, relation: conduct.Relation) -> str:
    return _OUTCOMES[relation].format(name)


async def run_command(table: RemoteTable, word: str, rest: str) -> str:
    """Runs one of `WORDS`, and says what it did. Raises `RequestError`."""
    name, _, text = rest.strip().partition(" ")
    if word == "report":
        if not text:
            raise RequestError(ErrorCode.BAD_REQUEST, "type report, a name, and what happened")
        report = conduct.AddReport(name=name, text=text, table=table.id)
        await table.connection.request(report, replies.Done)
        return f"The organisers have your report about {name}."
    request = conduct.SetRelation(name=name or _only_opponent(table), relation=RELATIONS[word])
    await table.connection.request(request, accounts.OwnAccount)
    return relation_text(request.name, request.relation)


def _only_opponent(table: RemoteTable) -> str:
    me = table.connection.welcome.name
    names = [seat.name for seat in table.info.seats if seat.kind == "user" and seat.name != me]
    if len(names) != 1 or names[0] is None:
        raise RequestError(ErrorCode.BAD_REQUEST, "add the player's name")
    return names[0]
