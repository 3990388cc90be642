"""Tournaments played through the pure state machine, with no server and a clock of their own."""

import contextlib
import io
import json
import random
import runpy
import sys
from unittest import mock

from msgspec.structs import replace

from plyhall_server.common.cpu_quota import CpuShare
from plyhall_server.tournaments.core import commands, events
from plyhall_server.tournaments.core.decisions import decide
from plyhall_server.tournaments.core.state import Tournament
from plyhall_server.tournaments.pairing import arena, dutch, schedule
from plyhall_server.tournaments.results import documents
from plyhall_server.tournaments.results.standings import standings

WHITE_WINS, DRAW, BLACK_WINS = (1, 0), (0.5, 0.5), (0, 1)
NEW_YEAR_2027 = 1_798_761_600


def at_once(work):
    try:
        while True:
            next(work)
    except StopIteration as finished:
        return finished.value


def run_gacrux(module, trf, *arguments):
    """One of Gacrux's commands, in this process: starting another would cost half a second."""
    output, given = io.StringIO(), io.TextIOWrapper(io.BytesIO(trf.encode()))
    with (
        mock.patch.multiple(sys, argv=[module, *arguments], stdin=given, stdout=output),
        contextlib.suppress(SystemExit),
    ):
        runpy.run_module(module, run_name="__main__")
    return output.getvalue()


async def engine_in_process(problem):
    return dutch.read_answer(run_gacrux(dutch.ENGINE, problem.trf, *problem.arguments()))


class Simulation:
    """A tournament, whose players are named p1, p2 and so on in order of rating."""

    def __init__(self, format, players, *, seats=2, name="Club night", **settings):
        roles = ("White", "Black") if seats == 2 else tuple(f"Seat {n}" for n in range(seats))
        settings = events.Settings(
            game="chess", title="Chess", seats=roles, format=format, **{"pause": 0, **settings}
        )
        self.now, self.engine = NEW_YEAR_2027, engine_in_process
        self.log = [events.Created(at=self.now, by="org", name=name, settings=settings)]
        self.state = Tournament.begin(self.log[0])
        self.offline = set()
        for number in range(1, players + 1):
            self.do(commands.Enter(f"p{number}", 2500 - number))

    def do(self, command):
        self._apply(decide(self.state, command, self.now))

    def _apply(self, new):
        for event in new:
            self.log.append(replace(event, at=self.now))
            self.state.apply(self.log[-1])

    async def advance(self, seconds=0):
        """Lets time pass, and takes every step that is due."""
        self.now += seconds
        room = arena.Room(self.state.names.keys() - self.offline, games=100)
        while new := await schedule.next_events(
            self.state, self.now, room, self.engine, CpuShare()
        ):
            self._apply(new)

    async def start(self):
        self.do(commands.Start(by="org"))
        await self.advance()
        return self

    @property
    def boards(self):
        return [game.players for game in self.state.unfinished.values()]

    def end(self, game, scores, **details):
        details = {"reason": "checkmate", "moves": 40, **details}
        self.do(commands.ReportEnding(game.number, events.Result(scores=scores, **details)))

    async def play_round(self, scores_for=None):
        """Ends the games in play. By default the higher seed wins."""
        for game in list(self.state.unfinished.values()):
            scores = scores_for(game) if scores_for else by_seed(game)
            self.end(game, scores)
        await self.advance()

    async def play_out(self, scores_for=None):
        for _ in range(200):
            if self.state.status == "over":
                return self
            await self.play_round(scores_for)
        raise AssertionError("it never ends")

    def standings(self):
        return at_once(standings(self.state))

    def ranks(self):
        return {row.name: row.rank for row in self.standings()}

    def export(self, kind):
        return at_once(documents.document(self.state, self.standings(), kind))

    def replayed(self):
        created, *rest = (events.decode_event(events.encode_event(each)) for each in self.log)
        state = Tournament.begin(created)
        for event in rest:
            state.apply(event)
        return state


def by_seed(game):
    seeds = [int(name[1:]) if name[0] == "p" else 999 for name in game.players]
    return tuple(sum(seed < other for other in seeds) / (len(seeds) - 1) for seed in seeds)


async def eventful(seed, players, format="swiss", rounds=None, engine=engine_in_process):
    """A whole event with draws, forfeits, byes, late entries, withdrawals and forbidden pairs."""
    lots = random.Random(seed)
    if format == "swiss":
        rounds = rounds or lots.randint(3, min(9, max(3, players // 2)))
    event = Simulation(format, 0, name=f"Event {seed}", rounds=rounds, half_point_byes=2, pause=1)
    event.engine, state = engine, event.state
    entrants = [commands.Enter(f"p{n}", lots.randrange(1200, 2400, 25)) for n in range(players)]
    late = [entrants.pop() for _ in range(lots.randint(0, players // 5) * (format == "swiss"))]
    for entrant in entrants:
        event.do(entrant)
    event.do(commands.Start(by="org"))
    while state.status != "over":
        if format == "swiss" and state.round < rounds:
            _change_the_field(event, lots, late)
        await event.advance(schedule.STALL_SECONDS)
        for game in list(state.unfinished.values()):
            if lots.random() < 0.08:
                absent = lots.choice([(0,), (1,), (0,), (1,), (0, 1)])
                event.do(commands.SetResult(game.number, DRAW, absent, by="org"))
            else:
                event.end(game, lots.choice([WHITE_WINS, WHITE_WINS, DRAW, BLACK_WINS, BLACK_WINS]))
    return event


def _change_the_field(event, lots, late):
    state = event.state
    while (
        state.round and late and (lots.random() < 0.5 or state.round == state.settings.rounds - 1)
    ):
        event.do(late.pop())
    for entry in list(state.entries.values()):
        chance = lots.random()
        if entry.status != "active":
            if chance < 0.6:
                event.do(commands.Enter(entry.name, entry.rating))
        elif chance < 0.04:
            event.do(commands.RequestBye(entry.name))
        elif chance < 0.06 and state.round:
            event.do(commands.Withdraw(entry.name))
    if lots.random() < 0.15:
        event.do(commands.Forbid(tuple(lots.sample(sorted(state.entries), 2)), by="org"))
    if state.forbidden and lots.random() < 0.1:
        event.do(
            commands.Forbid(min(tuple(sorted(two)) for two in state.forbidden), True, by="org")
        )


def tie_break_differences(event):
    """Where our standings differ from those that Gacrux's tie-break checker finds in our TRF."""
    trf, is_swiss = event.export("trf"), event.state.settings.format == "swiss"
    order = ["PTS", "BH", "SB", "DE"] if is_swiss else ["PTS", "SB", "DE"]
    options = "--swiss" if is_swiss else "--pre-determined", "-n", str(event.state.round)
    answer = json.loads(run_gacrux("gacrux.tiebreakchecker", trf, *options, "-t", *order))
    names = [line[14:47].strip() for line in trf.splitlines() if line.startswith("001")]
    theirs = {
        names[each["cid"] - 1]: (each["rank"], *map(float, each["tiebreakScore"]))
        for each in answer["tiebreakResult"]["competitors"]
    }
    ours = {row.name: (row.rank, row.points, *row.tie_breaks) for row in event.standings()}
    return {name: (ours[name], theirs[name]) for name in names if ours[name] != theirs[name]}
