"""The Lichess gateway, with the real berserk.

Run it with `python -m benchmarks.server.gateway [latency|crowd]`.
"""

import argparse
import asyncio
import contextlib
import http.client
import json
import random
import subprocess
import threading
import time
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

import berserk
import chess
import psutil

from benchmarks.common import (
    PLYHALL,
    announce,
    cpu_seconds,
    fresh_home,
    listening,
    percentile,
    serve_command,
    verdict,
)
from plyhall_clients.net.connection import Connection
from plyhall_clients.net.credentials import Credentials
from plyhall_clients.net.endpoints import Endpoint, fixed_locator
from plyhall_clients.net.remote_table import RemoteTable
from plyhall_protocol.client import requests
from plyhall_protocol.types import Clock, PlayerRequest

BOTS, GAMES_EACH = 50, 10
MAX_PLIES = 100
STUCK_SECONDS = 120
LATENCY_ROUNDS = 8
PLAYED_OUT = ("mate", "stalemate", "draw", "resign")


@dataclass
class Setting:
    server: str
    gateway: str
    process: psutil.Process
    tokens: dict[str, str]
    environment: dict[str, str]

    def client(self, name: str) -> berserk.Client:
        session = berserk.TokenSession(self.tokens[name])
        session.trust_env = False
        return berserk.Client(session, base_url=self.gateway)

    def command(self, *arguments: str) -> list[str]:
        output = subprocess.check_output([*PLYHALL, *arguments], env=self.environment, text=True)
        return output.splitlines()


@contextlib.contextmanager
def setting() -> Iterator[Setting]:
    """The server has its default limits, although every bot comes from the gateway's address."""
    serve = [flag for flag in serve_command() if not flag.startswith("--limit")]
    with fresh_home() as environment, listening(serve, environment) as server:
        command = [*PLYHALL, "gateway", "--server", server.url, "--port", "0"]
        with listening(command, environment) as gateway:
            made = Setting(server.url, gateway.url, gateway.process, {}, environment)
            roster = Path(environment["PLYHALL_HOME"], "roster.txt")
            roster.write_text("".join(f"bot{index}\n" for index in range(BOTS)))
            rows = made.command("token", "add", "--roster", str(roster))
            made.tokens = dict(row.split(",") for row in rows)
            yield made


class CrowdBot:
    """Plays captures at random. Now and then it sends a move twice, or drops its stream."""

    def __init__(self, place: Setting, index: int, finished: dict[tuple[str, str], str]) -> None:
        self.place, self.name, self.finished = place, f"bot{index}", finished
        self.client = place.client(self.name)
        opponents = [f"bot{(index + gap) % BOTS}" for gap in range(1, GAMES_EACH + 1)]
        self.game_over = {opponent: threading.Event() for opponent in opponents}

    def listen(self) -> None:
        for event in self.client.bots.stream_incoming_events():
            if event["type"] == "challenge":
                self.client.bots.accept_challenge(event["challenge"]["id"])
            elif event["type"] == "gameStart":
                in_background(self.play, event["game"])

    def challenge(self) -> None:
        client = self.place.client(self.name)
        for opponent, over in self.game_over.items():
            client.challenges.create(opponent, True, clock_limit=600, clock_increment=5)
            over.wait()

    def play(self, game: dict) -> None:
        client, chance = self.place.client(self.name), random.Random(game["id"] + self.name)
        board, colour, status = chess.Board(), game["color"] == "white", "started"
        while status == "started":
            for news in client.bots.stream_game_state(game["id"]):
                state = news.get("state", news)
                for move in state["moves"].split()[board.ply() :]:
                    board.push(chess.Move.from_uci(move))
                if (status := state["status"]) == "started" and board.turn == colour:
                    self.move(client, game["id"], board, chance)
                    if chance.random() < 0.01:
                        break
        self.finished[game["id"], self.name] = status
        if over := self.game_over.get(game["opponent"]["id"]):
            over.set()

    def move(
        self, client: berserk.Client, game: str, board: chess.Board, chance: random.Random
    ) -> None:
        if board.ply() >= MAX_PLIES:
            client.bots.resign_game(game)
            return
        move = chance.choice(list(board.generate_legal_captures()) or list(board.legal_moves)).uci()
        client.bots.make_move(game, move)
        if chance.random() < 0.01:
            with contextlib.suppress(berserk.exceptions.ResponseError):
                client.bots.make_move(game, move)


def in_background(work: Callable[..., None], *arguments: object) -> None:
    threading.Thread(target=work, args=arguments, daemon=True).start()


def crowd() -> None:
    finished: dict[tuple[str, str], str] = {}
    failures: list[object] = []
    threading.excepthook = lambda failure: failures.append(failure.exc_value)
    with setting() as place:
        bots, started = (
            [CrowdBot(place, index, finished) for index in range(BOTS)],
            time.monotonic(),
        )
        for work in [bot.listen for bot in bots] + [bot.challenge for bot in bots]:
            in_background(work)
        count, last_progress = 0, started
        while count < 2 * BOTS * GAMES_EACH and time.monotonic() - last_progress < STUCK_SECONDS:
            time.sleep(0.2)
            if len(finished) > count:
                count, last_progress = len(finished), time.monotonic()
        seconds, errors = time.monotonic() - started, list(failures)
        records = [json.loads(line) for line in place.command("export", "--format", "jsonl")]
        moves = sum(len(record["moves"]) for record in records)
        print(
            f"{moves} moves in {seconds:.0f} s; {dict(Counter(each['reason'] for each in records))}"
        )
        cost, memory = 1000 * cpu_seconds(place.process) / moves, place.process.memory_info().rss
        print(f"the gateway: {cost:.2f} ms of CPU a move, {memory / 10**6:.0f} MB")
    told = Counter(game for (game, _), status in finished.items() if status in PLAYED_OUT)
    stuck = BOTS * GAMES_EACH - sum(told[record["table"]] == 2 for record in records)
    verdict(f"stuck games, of {BOTS * GAMES_EACH}", str(stuck), "0", not stuck)
    verdict("errors in the bots", f"{len(errors)} {errors[:3] or ''}".strip(), "0", not errors)


def quiet_game() -> list[str]:
    board, chance = chess.Board(), random.Random(1)
    while board.ply() < MAX_PLIES:
        board.push(chance.choice(list(board.legal_moves)))
        assert not board.is_game_over(claim_draw=True)
    return [move.uci() for move in board.move_stack]


async def natively(place: Setting, moves: list[str]) -> list[float]:
    locate, times = fixed_locator(Endpoint(place.server, place.server)), []
    white, black = (Connection(locate, Credentials(token=place.tokens[f"bot{n}"])) for n in (2, 3))
    async with white, black:
        seats = (PlayerRequest("me"), PlayerRequest("user", "bot3"))
        made = await RemoteTable.open(
            white, requests.Create(game="chess", seats=seats, clock=Clock(600, 5))
        )
        tables = [made, await RemoteTable.open(black, requests.Join(table=made.id))]
        while not made.is_my_turn:
            await anext(made)
        for ply, move in enumerate(moves):
            started = time.perf_counter()
            tables[ply % 2].move(move)
            for table in tables:
                while len(table.moves) <= ply:
                    await anext(table)
            times.append(time.perf_counter() - started)
        await made.act(requests.Resign)
    return times


def through_gateway(place: Setting, moves: list[str], *, with_berserk: bool) -> list[float]:
    clients, times = [place.client("bot0"), place.client("bot1")], []
    game = clients[0].challenges.create("bot1", False, 600, 5, color="white")["id"]
    clients[1].challenges.accept(game)
    bots = [
        client.bots if with_berserk else BareBot(place, f"bot{seat}")
        for seat, client in enumerate(clients)
    ]
    streams = [bot.stream_game_state(game) for bot in bots]
    for stream in streams:
        next(stream)
    for ply, move in enumerate(moves):
        started = time.perf_counter()
        bots[ply % 2].make_move(game, move)
        assert next(streams[1 - ply % 2])["moves"].endswith(move)
        times.append(time.perf_counter() - started)
        next(streams[ply % 2])
    clients[0].bots.resign_game(game)
    return times


class BareBot:
    """The least that Python can do, which tells the gateway's own cost from berserk's."""

    def __init__(self, place: Setting, name: str) -> None:
        self._address = place.gateway.removeprefix("http://")
        self._headers = {"Authorization": f"Bearer {place.tokens[name]}"}
        self._http = http.client.HTTPConnection(self._address)

    def stream_game_state(self, game: str) -> Iterator[dict]:
        connection = http.client.HTTPConnection(self._address)
        connection.request("GET", f"/api/bot/game/stream/{game}", headers=self._headers)
        return (json.loads(line) for line in connection.getresponse() if line.strip())

    def make_move(self, game: str, move: str) -> None:
        self._http.request("POST", f"/api/bot/game/{game}/move/{move}", headers=self._headers)
        assert json.load(self._http.getresponse())["ok"]


def latency() -> None:
    """From sending a move until it is acknowledged and the opponent has it."""
    moves, times = quiet_game(), {"own protocol": [], "bare HTTP": [], "berserk": []}
    with setting() as place:
        for _ in range(LATENCY_ROUNDS):
            times["own protocol"] += asyncio.run(natively(place, moves))
            times["bare HTTP"] += through_gateway(place, moves, with_berserk=False)
            times["berserk"] += through_gateway(place, moves, with_berserk=True)
    medians = {way: 1000 * percentile(each, 0.5) for way, each in times.items()}
    for way, each in times.items():
        added, slow = medians[way] - medians["own protocol"], 1000 * percentile(each, 0.99)
        print(f"{way}: median {medians[way]:.2f} ms ({added:+.2f}), 99th percentile {slow:.2f} ms")


if __name__ == "__main__":
    parts = {"latency": latency, "crowd": crowd}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", nargs="?", choices=parts)
    chosen = parser.parse_args().part
    announce("The Lichess gateway")
    for name in [chosen] if chosen else parts:
        parts[name]()
