"""A stored review must always read the same. Never edit or remake the samples."""

import json
from pathlib import Path

from plyhall_games.record_formats import read_games
from tests.promises.test_records import RECORDS, holds
from tests.support import databases
from tests.support.servers import play_moves

REVIEWS = Path(__file__).parent / "reviews"


async def summary_of_stored_rows(server, sample, *game, **terms):
    rows = (REVIEWS / sample).read_text().splitlines()
    moves = list(map(json.loads, rows))
    alice, bob, table = await server.pair(*game, **terms)
    await play_moves([alice, bob], table, " ".join(move["move"] for move in moves))
    await server.stop()
    for ply, row in enumerate(rows, start=1):
        statement = f"INSERT INTO reviews VALUES ('{table}', {ply}, 1, '{row}')"
        databases.change(f"sqlite:///{server.database}", statement)

    guest = await (await server.start()).client()
    part = await guest.do("get_review", table=table)
    assert holds(part["moves"], moves)
    return part["summary"]


async def test_the_rows_of_a_review_are_sent_and_written_as_they_were(server):
    summary = await summary_of_stored_rows(server, "chess.jsonl")
    (played,) = read_games(RECORDS / "reviewed.jsonl")
    assert [seat["accuracy"] for seat in summary] == played.record.accuracy


async def test_the_rows_of_a_backgammon_review_keep_their_error_rates(server):
    white, black = await summary_of_stored_rows(
        server, "backgammon.jsonl", "backgammon:cube=true", position="4HPwATDgc/ABMA:31"
    )
    rates = white["play_errors"], black["cube_errors"], white["cube_errors"]
    assert [rate["equity_loss"] for rate in rates] == [0.3996, 0.2286, 1.0555]
