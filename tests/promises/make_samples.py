"""Records a conversation and a database under samples/VERSION. A release's samples never change.

python -m tests.promises.make_samples
"""

import asyncio
import contextlib
import json
import random
import sqlite3
import tempfile
from pathlib import Path

from plyhall_games.catalog import known_games
from plyhall_protocol.version import VERSION
from tests.promises import sample_match
from tests.promises.conversations import Conversation
from tests.support.servers import ME, OPEN, LocalServer, ai, play_moves, token_of, user

HERE = Path(__file__).parent
PEOPLE = ("alice", "bob", "carol")

_FOR_PEOPLE = {"message", "title", "rules", "move_help", "version", "detail"}
_FIGURES = {"score_scale", "elo", "elo_low", "elo_high", "elo_error", "los", "llr"}
_TIMES = {"created", "seconds", "clock"}
_luck = random.Random(1)


def loosened(value, key=None):
    """Without what no release promises: wording, estimates, and the order of moves."""
    if isinstance(value, dict):
        if value.get("type") == "update":
            value = value | {key: value.get(key) for key in ("seat", "legal", "position")}
        return {key: loosened(each, key) for key, each in value.items()}
    if key in ("notes", "line"):
        return "<list>"
    if isinstance(value, list):
        order = ["<any order>"] if key in ("legal", "choices", "online") else []
        more = ["<and more>"] if key in ("can_offer", "variants") else []
        return [*map(loosened, value), *order, *more]
    if key in _FOR_PEOPLE:
        return "<text>"
    return "<number>" if key in _FIGURES and value is not None else value


def for_any_run(message, variables):
    """Ids become variables, and times become wildcards."""

    def generalised(value, key=None):
        if isinstance(value, dict):
            kept = {key: each for key, each in value.items() if key != "seconds"}  # It may be 0.
            return {key: generalised(each, key) for key, each in kept.items()}
        if isinstance(value, list):
            return [generalised(each, "clock" if key == "clocks" else None) for each in value]
        if key in ("table", "token") and value not in variables.values():
            variables[f"${key}{sum(name.startswith(f'${key}') for name in variables) + 1}"] = value
        if key in ("table", "token", "rematch_of"):
            return next(name for name, known in variables.items() if known == value)
        return "<number>" if key in _TIMES else value

    if message["type"] == "match_report" and not (message.get("id") or message["finished"]):
        return None  # Reports of progress come by the clock.
    tidied = loosened(generalised(message))
    if message["type"] == "analysis":
        tidied |= {"move": "<text>", "evaluation": {"score": "<number>"}}
    if message["type"] == "welcome":
        tidied["games"] = "<list>" if "name" in message else [*tidied["games"], "<and more>"]
    return tidied


def for_this_database(message, _):
    tidied = loosened(message)
    if tidied.pop("ticking", False):
        tidied["clocks"][tidied["to_move"]] = "<number>"
    if message["type"] == "welcome":
        return {"type": "welcome", "name": message.get("name")}
    return None if message["type"] == "invitation" else tidied


async def play_some(server, game, plies, *, seats, **terms):
    """Returns the latest update of a table at which people have made that many random moves."""
    players = [await server.client(name) for name in PEOPLE[:seats]]
    guests = map(user, PEOPLE[1:seats])
    table = (await players[0].do("create", game=game, seats=[ME, *guests], **terms))["table"]
    for player in players[1:]:
        await player.do("join", table=table)
    while True:
        update = await players[0].do("join", table=table)
        if update["status"] == "over" or ("to_move" in update and not plies):
            return update
        if "to_move" in update:
            mover, plies = players[update["to_move"]], plies - 1
            legal = (await mover.do("join", table=table))["legal"]
            await mover.move(table, update["turn"], _luck.choice(legal))


async def fill_with_games(server):
    alice = await server.client("alice")
    games = [(facts.name, len(facts.seats)) for facts in known_games()]
    for game, seats in [*games, ("go:komi=0.5,size=13", 2)]:
        rated = seats > 1
        finished = await play_some(server, game, 6, seats=seats, rated=rated)
        if finished["status"] != "over":
            await alice.do("resign", table=finished["table"])
        for plies in (12, 1, 0) if finished["status"] != "over" else (1, 0):
            if (await play_some(server, game, plies, seats=seats, rated=rated))["status"] != "over":
                break
    three = await play_some(server, "chinese-checkers:players=3", 4, seats=3)
    await alice.do("resign", table=three["table"])


async def fill_with_incidents(server):
    alice, bob, table = await server.pair(clock={"base": 600, "increment": 2}, private=True)
    await play_moves([alice, bob], table, "e4 e5 Nf3 Nc6 Bb5")
    await alice.do("offer", table=table, kind="takeback")
    await bob.do("answer", table=table, kind="takeback", accept=True)
    await alice.do("say", table=table, text="It's 100% caf\N{LATIN SMALL LETTER E WITH ACUTE}")
    await alice.do("offer", table=table, kind="draw")
    await bob.do("answer", table=table, kind="draw", accept=False)
    await bob.do("offer", table=table, kind="draw")

    ending = "4k3/8/8/8/8/8/4P3/4K2R w K - 0 1"
    table = (await alice.do("create", game="chess", seats=[ME, ai(2)], position=ending))["table"]
    await alice.move(table, 1, "O-O")
    await alice.until("update", table=table, turn=3)

    waiting = await alice.do("create", game="chinese-checkers:players=3", seats=[ME], fill=OPEN)
    await bob.do("join", table=waiting["table"])
    await bob.do("abort", table=waiting["table"])

    await server.client("mallory")
    await (await server.operator()).do("revoke_token", name="mallory")

    runner = await server.client("runner")
    await runner.do("add_openings", first=0, openings=sample_match.BOOK)
    await runner.do("start_match", **sample_match.START)
    await sample_match.play(runner, rests=lambda number, update: number > 2 and update["turn"] > 4)


async def questions(server):
    """Requests that ask about everything in the sample database."""

    def line(name, kind, /, **fields):
        request_id = {} if kind == "hello" else {"id": f"q{len(lines)}"}
        lines.append(f"{name} > {json.dumps({'type': kind, **request_id, **fields})}")

    lines = ["# The answers of the server that wrote database.sql.", "", "# Tokens."]
    for name in (*PEOPLE, "mallory"):
        line(name, "hello", protocol=1, token=token_of(name))
    line("impostor", "hello", protocol=1, name="Alice")
    line("operator", "hello", protocol=1, operator_key="$operator_key")
    line("operator", "get_accounts")
    lines += ["", "# Ratings, the match, and finished games."]
    line("operator", "get_ratings", page_size=200)
    line("operator", "get_match", match="runner/cup")
    for game in (await (await server.client()).do("get_games", page_size=200))["games"][::-1]:
        if "result" in game:
            line("operator", "get_records", table=game["info"]["table"])
    lines += ["", "# Live tables, each as its mover sees it."]
    for table in (live.table for live in server.services.tables.values()):
        if table.setup.match or table.mover is None:
            line("operator", "watch", table=table.id)
        else:
            line(table.seats[table.mover].owner, "join", table=table.id)
    return "\n".join(lines)


async def record_conversation(server, folder):
    async with Conversation(server) as conversation:
        text = await conversation.record((HERE / "script.txt").read_text(), for_any_run)
    (folder / "conversation.txt").write_text(text)


async def record_database(server, folder):
    await fill_with_games(server)
    await fill_with_incidents(server)
    async with Conversation(server) as conversation:
        text = await conversation.record(await questions(server), for_this_database)
    (folder / "answers.txt").write_text(text)
    with contextlib.closing(sqlite3.connect(server.database)) as connection:
        (folder / "database.sql").write_text("\n".join(connection.iterdump()) + "\n", "utf-8")


async def record(recorder, folder):
    with tempfile.TemporaryDirectory() as home:
        server = await LocalServer(Path(home)).start(
            workers=1, limits={"messages_per_second": 10_000}
        )
        try:
            await recorder(server, folder)
        finally:
            await server.close()


async def main():
    folder = HERE / "samples" / VERSION
    folder.mkdir(parents=True)
    await asyncio.gather(record(record_conversation, folder), record(record_database, folder))


if __name__ == "__main__":
    asyncio.run(main())
