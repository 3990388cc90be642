"""Sends a server and a gateway well-formed requests, with odd values and in an odd order."""

import random
import re
from urllib.parse import quote

import aiohttp
import pytest
from msgspec import inspect

from plyhall_protocol.client import requests
from plyhall_protocol.client.codec import CLIENT_MESSAGES
from tests.support.lichess import Gateway
from tests.support.servers import ME, RANDOM, play_moves, token_of, user

SEEDS = [0]
REQUESTS = 600
UNLIMITED = {"messages_per_second": 10**6}
GAMES = [
    *("tictactoe", "chess:variant=960", "go:size=5,rules=japanese", "backgammon:match=1"),
    *("holdem:hands=1", "holdem:players=3,mode=sit-and-go,stack=200"),
]
NAMES = ["alice", "bob", "eve", "ai:level=1", "nobody"]
CLOCKS = [{"base": 60, "delay": 1}, {"base": 9, "periods": 2, "period": 5}, {"per_move": 86_400}]
FORMATS = ["swiss", "arena", "round-robin", "knockout"]
ODD_TEXTS = ["", " ", "\0", "\x1b[2J", "\u0130", "=1+1", "<b>", "%", "a/b", "9" * 30, "é" * 64]
# These would end the session, wait for another player, or keep the AI busy.
LEFT_OUT = {
    "shutdown",
    "sign_out",
    "revoke_token",
    "add_sanction",
    "set_organiser",
    "start_match",
    "seek",
    "hint",
    "review",
}


def value_of(kind, rng, likely):
    """A value of a message's type, often at one of its bounds."""
    match kind:
        case inspect.StructType():
            return {
                field.encode_name: rng.choice(likely[field.name])
                if field.name in likely and rng.random() < 0.9
                else value_of(field.type, rng, likely)
                for field in kind.fields
                if field.name != "id" and (field.required or rng.random() < 0.3)
            }
        case inspect.UnionType():
            return value_of(rng.choice(kind.types), rng, likely)
        case inspect.LiteralType():
            return rng.choice(kind.values)
        case inspect.TupleType():
            return [value_of(each, rng, likely) for each in kind.item_types]
        case inspect.CollectionType():
            return [value_of(kind.item_type, rng, likely) for _ in range(rng.randrange(4))]
        case inspect.IntType() | inspect.FloatType():
            highest = kind.le or (kind.lt - 1 if kind.lt else 2**62)
            return rng.choice([kind.ge or 0, 0, 1, 1, 2, 3, highest])
        case inspect.BoolType():
            return rng.random() < 0.5
        case inspect.StrType():
            return rng.choice(rng.choice((ODD_TEXTS, NAMES)))
    return None


def errors_in(caplog):
    return [caplog.handler.format(each) for each in caplog.records if each.levelname == "ERROR"]


@pytest.mark.parametrize("seed", SEEDS)
async def test_no_request_makes_the_server_fail(stopped_server, caplog, seed):
    server, rng = await stopped_server.start(limits=UNLIMITED, workers=1), random.Random(seed)
    alice, bob, finished = await server.pair("tictactoe")
    await play_moves([alice, bob], finished, "a1 a2 b1 b2 c1")
    organiser, tables = await server.operator("eve"), [finished]
    for game in GAMES:
        tables.append((await alice.do("create", game=game, seats=[ME], fill=RANDOM))["table"])
    for name in FORMATS:
        await organiser.do(
            "create_tournament", name=name, settings={"game": "chess", "format": name}
        )
        for player in (alice, bob, organiser):
            await player.do("join_tournament", tournament=name)
    clients = [alice, bob, organiser, organiser, await server.client(guest=True)]
    moves = ["a1", "e4", "pass", "dead A1", "double", "concede gammon", "call", "raise 200"]
    likely = {
        "table": tables,
        "tournament": FORMATS,
        "game": GAMES,
        "clock": CLOCKS,
        "name": NAMES,
        "player": NAMES,
        "move": moves,
        "moves": [[each] for each in moves],
        "seats": [[ME, RANDOM], [ME, user("bob")]],
        "secret": ["s" * 32],
        "lines": [0],
        "scores": [[1, 0], [0, 0], [1e9], [1, 2, 3]],
        "url": ["http://localhost/"],
    }
    kinds = [
        (tag, inspect.type_info(kind))
        for tag, kind in sorted(CLIENT_MESSAGES.items())
        if issubclass(kind, requests.Request) and tag not in LEFT_OUT
    ]
    answered = set()
    for _ in range(REQUESTS):
        tag, kind = rng.choice(kinds)
        fields = value_of(kind, rng, likely)
        reply = await rng.choice(clients).ask(tag, **fields)
        assert reply.get("code") != "internal", (tag, fields, errors_in(caplog))
        if tag == "register" and reply["type"] != "error":  # It closes the guest's connection.
            clients[-1] = await server.client(guest=True)
        answered.add(reply["type"])
    assert answered >= {"error", "done", "tournament", "document", "account"}
    assert errors_in(caplog) == []


ROUTES = """
    GET /api/account
    GET /api/account/playing
    GET /api/users/status
    GET /api/user/NAME
    GET /api/challenge
    GET /api/games/user/NAME
    GET /game/export/GAME
    GET /api/bot/game/GAME/chat
    POST /api/token/test
    POST /api/challenge/open
    POST /api/challenge/NAME
    POST /api/challenge/GAME/accept
    POST /api/challenge/GAME/decline
    POST /api/challenge/GAME/cancel
    POST /api/bot/game/GAME/move/MOVE
    POST /api/bot/game/GAME/draw/WORD
    POST /api/bot/game/GAME/takeback/WORD
    POST /api/bot/game/GAME/chat
    POST /api/bot/game/GAME/claim-victory
    POST /api/bot/game/GAME/berserk
"""
NUMBERS = ["0", "1", "60", "-1", "0.5", "1e-9", "1e99", "9" * 18, "9" * 30, "nan"]
FIELDS = {
    **dict.fromkeys(("clock.limit", "clock.increment", "days", "level"), NUMBERS),
    **dict.fromkeys(("nb", "since", "until", "max"), NUMBERS),
    **dict.fromkeys(("rated", "clocks", "evals", "ongoing", "lastFen"), ("true", "false")),
    **dict.fromkeys(("ids", "vs", "text", "reason"), NAMES),
    "variant": ["standard", "chess960", "fromPosition"],
    "fen": ["startpos", "4k3/8/8/8/8/8/8/4K2R w K - 0 1", "8/8 w"],
    "perfType": ["blitz", "blitz,chess960"],
    "color": ["white", "black"],
}


@pytest.mark.parametrize("seed", SEEDS)
async def test_no_request_makes_the_gateway_fail(stopped_server, caplog, seed):
    gateway, rng = Gateway(await stopped_server.start(limits=UNLIMITED)), random.Random(seed)
    await gateway.start()
    try:
        *_, game = await gateway.game()
        parts = {"GAME": [game], "NAME": NAMES, "MOVE": ["e2e4", "e7e5"], "WORD": ["yes", "no"]}

        def one_of(likely):
            return rng.choice(likely if rng.random() < 0.85 else ODD_TEXTS)

        statuses = set()
        async with aiohttp.ClientSession(gateway.url) as session:
            for _ in range(REQUESTS // 2):
                method, route = rng.choice(ROUTES.strip().splitlines()).split()
                path = re.sub("[A-Z]{4}", lambda part: quote(one_of(parts[part[0]]), ""), route)
                fields = {name: one_of(FIELDS[name]) for name in rng.sample(sorted(FIELDS), 3)}
                carrier = rng.choice(("params", "data", "json")) if method == "POST" else "params"
                headers = {
                    "Authorization": f"Bearer {token_of(rng.choice(('alice', 'bob')))}",
                    "Accept": rng.choice(("*/*", "application/json", "application/x-ndjson")),
                }
                sending = session.request(method, path, headers=headers, **{carrier: fields})
                async with sending as response:
                    await response.read()
                assert response.status != 500, (path, fields, errors_in(caplog))
                statuses.add(response.status)
    finally:
        await gateway.close()
    assert statuses >= {200, 400, 404}
    assert errors_in(caplog) == []
