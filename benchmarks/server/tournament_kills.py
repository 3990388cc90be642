"""Kills the server at random points of tournaments: no round may be paired twice, no result lost.

The players note each table that they are invited to and each result that they are told. At an
event's end, its games must be exactly those tables, with exactly those results.
"""

import asyncio
import contextlib
import itertools
import random
import sys
from collections import Counter
from pathlib import Path

from benchmarks.common import announce, fresh_home, listening, serve_command, verdict
from plyhall.embedded.connecting import ClientOptions
from plyhall.runtime import event_loop
from plyhall.runtime.data_dir import Home
from plyhall_clients.net.connection import Connection, ConnectionEvent
from plyhall_clients.net.remote_table import RemoteTable
from plyhall_clients.net.remote_tournament import RemoteTournament
from plyhall_protocol.client import replies, requests
from plyhall_protocol.client import tournaments as messages

PLAYERS = 11
MAX_SECONDS_BETWEEN_KILLS = 1.5
FORMATS = (
    {"format": "swiss", "rounds": 4},
    {"format": "knockout"},
    {"format": "round-robin", "rounds": 4},
    {"format": "arena", "minutes": 0.2},
)


class Players:
    """What the players have seen of the event in progress."""

    def __init__(self) -> None:
        self.seats: dict[str, tuple[str | None, ...]] = {}
        self.results: dict[str, tuple[float, ...] | None] = {}
        self.playing: dict[tuple[str, int], asyncio.Task[None]] = {}

    def seat(self, connection: Connection) -> None:
        def on_event(event: ConnectionEvent) -> None:
            if isinstance(event, replies.Invitation):
                table, names = event.info.table, tuple(seat.name for seat in event.info.seats)
                assert self.seats.setdefault(table, names) == names, "a game was paired again"
                if (table, event.seat) not in self.playing:
                    task = asyncio.create_task(self._play(connection, table))
                    self.playing[table, event.seat] = task

        connection.listen(on_event)

    async def _play(self, connection: Connection, table_id: str) -> None:
        table = await RemoteTable.open(connection, requests.Join(table=table_id))
        async for _ in table:
            if table.is_over:
                break
            if table.is_my_turn:
                await asyncio.sleep(random.uniform(0, 0.05))
                table.move(random.choice(table.state.legal))
        self.results[table_id] = table.state.result.scores
        table.close()


async def run_event(organiser: Connection, players: Players, number: int) -> Counter[str]:
    settings = messages.TournamentSettings("tictactoe", pause=0.1, **FORMATS[number % len(FORMATS)])
    event = RemoteTournament(organiser, f"event{number}")
    await organiser.request(
        messages.CreateTournament(name=event.name, settings=settings), replies.Done
    )
    for index in range(PLAYERS):
        await event.act(messages.JoinTournament, player=f"player{index}")
    await event.act(messages.StartRound)
    seen: dict[int, messages.TournamentGame] = {}
    tally = Counter(events=1)
    async for report in event.reports():
        for game in report.games:
            earlier = seen.get(game.number, game)
            tally["paired twice"] += (earlier.round, earlier.players) != (game.round, game.players)
            tally["results lost"] += earlier.scores not in (None, game.scores)
            seen[game.number] = game
        if report.info.status == "over":
            break
    await asyncio.gather(*players.playing.values())
    games = (await event.whole_report()).games
    played = {game.table: game for game in games if game.table}
    tally["games"] = len(played)
    tally["results lost"] += sum(players.results[t] != game.scores for t, game in played.items())
    tally["paired twice"] += sum(players.seats[t] != game.players for t, game in played.items())
    unknown = len(players.seats.keys() - played.keys())
    # An arena's games that outlast its bell do not count.
    tally["paired twice"] += max(0, unknown - (PLAYERS // 2 if settings.minutes else 0))
    if settings.format in ("swiss", "round-robin"):
        places = Counter((game.round, name) for game in games for name in game.players)
        tally["paired twice"] += sum(count != 1 for count in places.values())
        assert len(places) == PLAYERS * settings.rounds
    for record in (players.seats, players.results, players.playing):
        record.clear()
    return tally


async def run(environment: dict[str, str], wanted_kills: int) -> None:
    home, players, tally = Home(Path(environment["PLYHALL_HOME"])), Players(), Counter()
    async with contextlib.AsyncExitStack() as stack:
        server = stack.enter_context(listening(serve_command(), environment))
        command = serve_command(int(server.url.split(":")[-1]))
        connections = [
            await stack.enter_async_context(ClientOptions(name=name, home=home).connection())
            for name in ("organiser", *(f"player{index}" for index in range(PLAYERS)))
        ]
        for connection in connections[1:]:
            players.seat(connection)

        async def run_events() -> None:
            for number in itertools.count():
                tally.update(await run_event(connections[0], players, number))
                if tally["kills"] == wanted_kills:
                    return

        events = asyncio.create_task(run_events())
        while tally["kills"] < wanted_kills and not events.done():
            while not all(each.is_up for each in connections):  # noqa: ASYNC110
                await asyncio.sleep(0.05)
            await asyncio.sleep(random.uniform(0, MAX_SECONDS_BETWEEN_KILLS))
            server.process.kill()
            server.process.wait()
            restart = listening(command, environment)
            server = await asyncio.to_thread(stack.enter_context, restart)
            tally["kills"] += 1
        await asyncio.wait_for(events, 120)
    figure = ", ".join(f"{count} {name}" for name, count in tally.items())
    is_sound = not (tally["paired twice"] or tally["results lost"])
    verdict("tournaments under kills", figure, "none paired twice, and none lost", is_sound)


if __name__ == "__main__":
    announce("Tournaments under kills")
    with fresh_home() as environment:
        event_loop.run(run(environment, int(sys.argv[1]) if sys.argv[1:] else 100))
