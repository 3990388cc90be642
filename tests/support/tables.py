"""A table with no server around it."""

import pytest

from plyhall_games.catalog import load_game
from plyhall_protocol.errors import RequestError
from plyhall_server.common.limits import Timeouts
from plyhall_server.table import commands
from plyhall_server.table.decisions import decide
from plyhall_server.table.events import Adjudication, MatchContext, Seat, TableCreated
from plyhall_server.table.state import Table

TIMEOUTS = Timeouts(first_move=60, idle=1000, solo=100_000)
THREE, FOUR = "chinese-checkers:players=3", "chinese-checkers:players=4"
# Red finishes with j14 to its goal from i13.
RED_NEARLY_HOME = "R/RR/RRR/1RRR/YYYYR4GGGG/YYY6GGG/YY7GG/Y8G/9/10/11/12/13/4/3/2/1 R 40 ---"


def new_table(game="chess", players=("alice", "bob"), **terms):
    """A player is a name, `ai`, or `None` for an open seat."""
    rules = load_game(game)
    seats = tuple(
        Seat(role=role, kind="ai", name=name, level=1)
        if name == "ai"
        else Seat(role=role, kind="user", name=name, owner=name, taken=name is not None)
        for role, name in zip(rules.facts.seats, players, strict=True)
    )
    return Table.replay(
        "t", rules, [TableCreated(game=game, seats=seats, creator="alice", created=0, **terms)]
    )


def run(table, command, now=0.0):
    events = decide(table, command, now, TIMEOUTS)
    for event in events:
        table.apply(event)
    return events


def play(table, moves, now=0.0, **details):
    for move in moves.split():
        events = run(table, commands.MakeMove(table.mover, table.turn, move, **details), now)
    return events


def match_context(**adjudication):
    terms = {"match": "m", "name": "alice/m", "game_number": 0, "seed": 0, "margin": 0.5}
    return MatchContext(**terms, move_timeout=20, adjudication=Adjudication(**adjudication))


def refusal_of(table, command, now=0.0):
    before = table.sequence
    with pytest.raises(RequestError) as caught:
        run(table, command, now)
    assert table.sequence == before
    return caught.value.code
