"""A stored review must always read the same. Never edit or remake the samples."""

import json
from pathlib import Path

from plyhall_games.record_formats import read_games
from plyhall_games.records import jsonl
from tests.promises.test_records import holds
from tests.support import databases
from tests.support.servers import play_moves

SAMPLES = Path(__file__).parent / "samples" / "next"


async def test_the_rows_of_a_review_are_sent_and_written_as_they_were(server):
    rows = (SAMPLES / "review-rows.jsonl").read_text().splitlines()
    moves = list(map(json.loads, rows))
    alice, bob, table = await server.pair()
    await play_moves([alice, bob], table, " ".join(move["move"] for move in moves))
    await server.stop()
    for ply, row in enumerate(rows, start=1):
        statement = f"INSERT INTO reviews VALUES ('{table}', {ply}, 1, '{row}')"
        databases.change(f"sqlite:///{server.database}", statement)

    guest = await (await server.start()).client()
    part = await guest.do("get_review", table=table)
    assert holds(part["moves"], moves)
    (played,) = read_games(SAMPLES / "reviewed.jsonl")
    assert [seat["accuracy"] for seat in part["summary"]] == played.record.accuracy


def test_an_annotated_record_keeps_every_key():
    (played,) = read_games(path := SAMPLES / "reviewed.jsonl")
    assert holds(json.loads(jsonl.write(played.record)), json.loads(path.read_text()))
