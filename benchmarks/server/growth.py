"""What pages and look-ups cost at ten thousand games and at a million, on both databases.

    python -m benchmarks.server.growth [--games 1000000]

The target is a ratio of 2 at most. Both sizes are served at once and asked in turn, so that other
load on the machine weighs on both alike.
"""

import argparse
import asyncio
import contextlib
import statistics
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

import sqlalchemy as sa

from plyhall_protocol.client.matches import Entrant, MatchSettings
from plyhall_server.common.cpu_quota import CpuShare
from plyhall_server.common.ids import derive_id
from plyhall_server.store import schema
from plyhall_server.store.engine.database import open_database
from plyhall_server.store.queries import matches
from plyhall_server.table.events import Ended, Seat, TableCreated, encode_event
from tests.support.lichess import Gateway
from tests.support.servers import ME, RANDOM, LocalServer
from tests.support.services import PostgreSQL

SMALL = 10_000
GAMES_PER_USER = 20
MAX_RATIO = 2
REPEATS = 11
MATCH = derive_id("match", "busy/cup")

# The oldest hundred games are of a rare kind, a fifth are one match, and a third are one player's.
FILL = [
    """INSERT INTO tables (id, game, game_name, private, visibility, created, match_id, fixture,
        ended, last_sequence, plies, aborted)
    SELECT 't' || (10000000 + n), CASE WHEN n <= 100 THEN 'go:size=13' ELSE 'connect4' END,
        CASE WHEN n <= 100 THEN 'go' ELSE 'connect4' END, n % 50 = 1,
        CASE WHEN n % 50 = 1 THEN 'private' ELSE 'public' END, n,
        CASE WHEN n % 5 = 0 THEN :match END, CASE WHEN n % 5 = 0 THEN n / 5 - 1 END, n, 2, 0, false
    FROM numbers""",
    """INSERT INTO seats (table_id, seat, name, owner, player, created, game, game_name, visibility)
    SELECT id, seat, name, name, name, created, game, game_name, visibility FROM (
        SELECT tables.*, seat, CASE WHEN seat = 0 AND CAST(created AS integer) % 3 = 0 THEN 'busy'
            ELSE 'user' || ((CAST(created AS integer) + seat) % :users) END AS name
        FROM tables CROSS JOIN (SELECT 0 AS seat UNION ALL SELECT 1) AS both_seats
    ) AS filled""",
    """INSERT INTO events (table_id, sequence, format, stored, body)
    SELECT id, sequence, 1, created, CASE WHEN sequence = 1 THEN :opened ELSE :ended END
    FROM tables CROSS JOIN (SELECT 1 AS sequence UNION ALL SELECT 2) AS both_events""",
    """INSERT INTO users (key, name, token_hash, created)
    SELECT 'user' || n, 'user' || n, 'hash' || n, n FROM numbers WHERE n <= :users""",
    """INSERT INTO ratings
        (game, game_name, player, name, rating, deviation, volatility, games, updated)
    SELECT 'chess', 'chess', key, name, 1000 + CAST(created AS integer) * 37 % 1000, 80, 0.06, 20, 0
    FROM users""",
    """INSERT INTO ratings
        (game, game_name, player, name, rating, deviation, volatility, games, updated)
    VALUES ('connect4', 'connect4', 'busy', 'busy', 1500, 80, 0.06, :games / 3, 0)""",
    """INSERT INTO rating_history (player, game, games, rated, rating)
    SELECT 'busy', 'connect4', n, n, 1500 FROM numbers WHERE n <= :games / 3""",
    "UPDATE match_reports SET results = :games / 5",
]
NUMBERS = """CREATE TEMPORARY TABLE numbers AS
    WITH RECURSIVE series(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM series WHERE n < {games})
    SELECT n FROM series"""


def fill(database, games):
    seats = tuple(Seat(role=role, kind="random", name="random") for role in ("Red", "Yellow"))
    opened = TableCreated(game="connect4", seats=seats, creator="busy", created=0)
    ended = Ended(reason="resignation", utilities=(1, -1), scores=(1, 0), by=(1,))
    values = {"games": games, "users": games // GAMES_PER_USER, "match": MATCH}
    values |= {"opened": encode_event(opened), "ended": encode_event(ended)}
    entrants = Entrant("one", "random"), Entrant("two", "random")
    settings = MatchSettings(game="connect4", entrants=entrants, games=games // 5)
    indexes = [index for table in schema.metadata.sorted_tables for index in table.indexes]
    with open_database(database) as engine, engine.begin() as connection:
        if engine.dialect.name == "postgresql":
            connection.execute(
                sa.text("SET LOCAL session_replication_role = replica")
            )  # No checks.
        matches.save(connection, matches.StoredMatch(MATCH, "busy/cup", "busy", settings, []))
        for index in indexes:
            index.drop(connection)
        for statement in [NUMBERS.format(games=games), *FILL]:
            connection.execute(sa.text(statement), values)
        for index in indexes:
            index.create(connection)
        if engine.dialect.name == "postgresql":
            connection.execute(sa.text("ANALYZE"))  # As autovacuum would have.


async def serve(cleanup, folder, database, games):
    """Starts a server and a gateway, and returns the requests to time, by name."""
    await asyncio.to_thread(fill, database, games)
    server = LocalServer(folder)
    server.database = database
    cleanup.push_async_callback(server.close)
    await server.start(limits={"messages_per_second": 10_000})
    gateway = Gateway(server)
    cleanup.push_async_callback(gateway.close)
    await gateway.start()
    account, guest = await gateway.account("busy"), await server.client()
    busy, middle = await server.client("busy"), [games / 2, ""]
    started = time.perf_counter()
    match = await server.services.store.read(matches.load, MATCH)
    await server.services.matches.report(match, CpuShare())
    seconds = time.perf_counter() - started
    print(f"  {games:,} games: an older version's match is reported once in {seconds:.1f} s")
    games_page, records = partial(guest.do, "get_games"), partial(guest.do, "get_records")
    return {
        "login": partial(server.client, "busy"),
        "create": partial(busy.do, "create", game="connect4", seats=[ME, RANDOM]),
        "games": games_page,
        "games, page 50": partial(games_page, page=50),
        "games, with one's private ones": partial(busy.do, "get_games"),
        "a busy player's games": partial(games_page, player="busy"),
        "a busy player's profile": partial(guest.do, "get_profile", name="busy"),
        "a quiet player's games": partial(games_page, player="user7"),
        "a rare game": partial(games_page, game="go"),
        "a rare game's options": partial(games_page, game="go:size=13"),
        "a busy player's rare game": partial(games_page, game="go", player="busy"),
        "export, midway": partial(records, after=middle),
        "export --player, midway": partial(records, player="busy", after=middle),
        "a match's games, midway": partial(records, match="busy/cup", after=middle),
        "a finished match's standings": partial(guest.do, "get_match", match="busy/cup"),
        "ratings": partial(guest.do, "get_ratings"),
        "chess ratings, page 20": partial(guest.do, "get_ratings", game="chess", page=20),
        "/api/account": partial(account, "account.get"),
    }


async def milliseconds(request):
    started = time.perf_counter()
    await request()
    return 1000 * (time.perf_counter() - started)


async def compare(folder, new_database, games):
    """Prints each request's median cost at both sizes, and returns the largest ratio."""
    ratios = []
    async with contextlib.AsyncExitStack() as cleanup:
        small = await serve(cleanup, folder, new_database("small"), SMALL)
        large = await serve(cleanup, folder, new_database("large"), games)
        for name in small:
            pairs = [
                (await milliseconds(small[name]), await milliseconds(large[name]))
                for _ in range(REPEATS)
            ]
            before, after = map(statistics.median, zip(*pairs, strict=True))
            ratios.append(after / before)
            print(f"  {name:32}{before:7.1f} ms{after:7.1f} ms{ratios[-1]:6.2f}", flush=True)
    return max(ratios)


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--games", type=int, default=1_000_000)
    games = parser.parse_args().games
    with tempfile.TemporaryDirectory() as folder:
        print("SQLite")
        worst = asyncio.run(compare(Path(folder), lambda name: f"{folder}/{name}.db", games))
        with PostgreSQL() as postgresql:
            print("PostgreSQL")
            worst = max(worst, asyncio.run(compare(Path(folder), postgresql.new_database, games)))
    print(f"largest ratio {worst:.2f}; the target is {MAX_RATIO}")
    sys.exit(worst > MAX_RATIO)


if __name__ == "__main__":
    main()
