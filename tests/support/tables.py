"""A table with no server around it."""

from plyhall_games.catalog import load_game
from plyhall_server.table import commands
from plyhall_server.table.clocks import Patience
from plyhall_server.table.decisions import decide
from plyhall_server.table.events import Opened, Seat
from plyhall_server.table.state import Table

PATIENCE = Patience(first_move=60, idle=1000, solo=100_000)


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
        "t", rules, [Opened(game=game, seats=seats, creator="alice", created=0, **terms)]
    )


def run(table, command, now=0.0):
    events = decide(table, command, now, PATIENCE)
    for event in events:
        table.apply(event)
    return events


def play(table, moves, now=0.0, **details):
    for move in moves.split():
        events = run(table, commands.Play(table.mover, table.turn, move, **details), now)
    return events
