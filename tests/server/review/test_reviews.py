"""Reviews over the wire: what is marked, what is stored, and who is refused."""

import asyncio
import json

import pytest

from plyhall_protocol.jobs.job import Priority
from plyhall_protocol.types import FULL_STRENGTH
from tests.support import databases
from tests.support.databases import database, postgresql, server_on_each_database
from tests.support.servers import ME, OPEN, RANDOM, ai, moves_in, play_moves, user

__all__ = ["database", "postgresql", "server_on_each_database"]

# The second seat loses with b1, the first gives the win away with b3, and wins after a2.
TICTACTOE = "b2 b1 b3 a1 c1 a2 a3"


async def finished(server, game="tictactoe", moves=TICTACTOE):
    alice, bob, table = await server.pair(game)
    await play_moves([alice, bob], table, moves)
    await alice.ask("resign", table=table)
    return alice, bob, table


async def whole_review(client, table):
    moves = []
    while True:
        part = await client.do("get_review", table=table, after=len(moves))
        moves += part["moves"]
        if "summary" in part:
            return moves, part["summary"]


async def test_a_review_is_computed_once_and_reads_the_same_for_ever(server_on_each_database):
    server = await server_on_each_database.start(workers=1)
    alice, bob, table = await finished(server)
    first, second = await asyncio.gather(whole_review(alice, table), whole_review(bob, table))
    moves, summary = first
    assert first == second
    assert [move.get("mark") for move in moves] == [
        None,
        *["blunder"] * 2,
        None,
        None,
        "blunder",
        None,
    ]
    assert [move["chances"][0] for move in moves] == [0.5, 1, 0.5, 0.5, 0.5, 1, 1]
    assert (moves[5]["best"]["labels"][0], moves[5]["reply"]["labels"]) == ("a3", ["a3"])
    assert [seat["blunders"] for seat in summary] == [1, 2]
    assert 100 > summary[0]["accuracy"] > summary[1]["accuracy"] > 0
    # Each position but the last, and the position after the better move at three mistakes.
    assert server.pool.outcomes["answered"] == 7 + 3

    await server.start(workers=0)
    assert await whole_review(await server.client(), table) == first

    await server.stop()
    databases.change(str(server.database), "UPDATE reviews SET format = 2")
    await server.start(workers=0)
    assert (await (await server.client()).ask("get_review", table=table))["code"] == "version"


async def test_a_half_done_review_goes_on_after_a_restart(stopped_server):
    server = await stopped_server.start(workers=1)
    alice, _, table = await finished(server)
    begun = (await alice.do("get_review", table=table))["moves"]
    for after in (len(begun) + 1, 99):
        assert (await alice.ask("get_review", table=table, after=after))["code"] == "bad_request"
    await server.start(workers=1)
    moves, _ = await whole_review(await server.client(), table)
    assert moves[: len(begun)] == begun
    assert [move["move"] for move in moves] == TICTACTOE.split()


async def test_a_weak_opponent_does_not_weaken_the_review_or_move_it_up_the_queue(
    stopped_server, monkeypatch
):
    server = await stopped_server.start(workers=1)
    alice = await server.client("alice")
    table = (await alice.do("create", game="tictactoe", seats=[ai(1), ME]))["table"]
    await alice.until("update", to_move=1)
    await alice.do("resign", table=table)
    run, asked = server.pool.run, []

    def spy(job, **options):
        asked.append((job.level, options["priority"]))
        return run(job, **options)

    monkeypatch.setattr(server.pool, "run", spy)
    await whole_review(alice, table)
    await alice.do("try_move", table=table, plies=1, move=(await free_cell(alice, table)))
    await alice.do("explore", table=table, plies=0, lines=2)
    assert set(asked) == {(FULL_STRENGTH, Priority.ANALYSIS)}


async def free_cell(client, table):
    return (await client.do("explore", table=table, plies=1))["choices"][0]["move"]


async def test_trying_again_and_exploring(stopped_server):
    server = await stopped_server.start(workers=1)
    alice, _, table = await finished(server)
    moves, _ = await whole_review(alice, table)

    async def tried(move):
        return (await alice.do("try_move", table=table, plies=1, move=move))["move"]

    assert await tried("B1") == moves[1]
    assert [(await tried(corner))["loss"] for corner in ("a1", "c3")] == [0, 0]
    assert (await tried("c2"))["mark"] == "blunder"
    assert (await alice.ask("try_move", table=table, plies=1, move="b2"))["code"] == "illegal_move"
    assert (await alice.ask("try_move", table=table, plies=7, move="c3"))["code"] == "illegal_move"

    found = await alice.do("explore", table=table, plies=1, lines=5)
    assert [line["chance"] for line in found["lines"]] == [0.5] * 4 + [0]
    assert {line["moves"][0] for line in found["lines"][:4]} == {"a1", "a3", "c1", "c3"}
    end = await alice.do("explore", table=table, plies=2, moves=["a1", "a2", "c3"], lines=1)
    assert ("ending" in end, "to_move" in end, "lines" in end) == (True, False, False)
    for wrong, code in [
        ({"plies": 8}, "bad_request"),
        ({"plies": 0, "lines": 6}, "bad_request"),
        ({"plies": 0, "moves": ["a1"] * 201}, "bad_request"),
        ({"plies": 0, "moves": ["a1", "a1"]}, "illegal_move"),
    ]:
        assert (await alice.ask("explore", table=table, **wrong))["code"] == code


@pytest.mark.parametrize(("game", "line"), [("tictactoe", "b2 b1 a1"), ("chess", "e4 e5 d4")])
async def test_no_analysis_of_a_live_game_reaches_its_players(stopped_server, game, line):
    server = await stopped_server.start(workers=1)
    alice, bob, old = await finished(server, game, line)
    *opening, last = line.split()
    live = (await alice.do("create", game=game, seats=[ME, user("bob")]))["table"]
    await bob.do("join", table=live)
    await play_moves([alice, bob], live, " ".join(opening))
    copy = {"game": game, "seats": [ME, ai(1)], "moves": opening}
    hinted, resigned = [(await alice.do("create", **copy))["table"] for _ in range(2)]
    await alice.do("resign", table=resigned)
    passing = (await alice.do("create", **copy | {"moves": line.split()}))["table"]
    await alice.do("resign", table=passing)
    both = (await alice.do("create", game=game, seats=[ME, {"kind": "local"}]))["table"]
    await alice.do("join", table=both, seat=1)
    await play_moves([alice], both, line)
    await alice.do("resign", table=both, seat=0)
    carol = await server.client("carol")
    for kind, fields in [
        ("get_review", {"table": live}),
        ("try_move", {"table": live, "plies": 2, "move": last}),
        ("explore", {"table": live, "plies": 2}),
        ("hint", {"table": hinted}),
        ("get_review", {"table": resigned}),
        ("get_review", {"table": passing}),
        ("explore", {"table": passing, "plies": 3, "lines": 1}),
        ("get_review", {"table": both}),
        ("review", {"table": old, "plies": 2}),
        ("try_move", {"table": old, "plies": 2, "move": last}),
        ("try_move", {"table": old, "plies": 1, "move": opening[1]}),
        ("explore", {"table": old, "plies": 0, "moves": line.split(), "lines": 1}),
    ]:
        assert (await alice.ask(kind, **fields)).get("code") == "not_allowed", (kind, fields)
        if fields["table"] not in (live, hinted):
            await carol.do(kind, **fields)
    await alice.do("explore", table=old, plies=3, lines=1)


AFTER_E4_E5 = "rnbqkbnr/pppp1ppp/8/4p3/4P3/8/PPPP1PPP/RNBQKBNR w KQkq -"


@pytest.mark.parametrize(
    ("game", "line", "copy"),
    [
        ("chess", "e4 e5", {"position": f"{AFTER_E4_E5} 0 9"}),
        ("chess", "e4 e5", {"position": f"{AFTER_E4_E5} 40 30"}),
        ("chess", "e4 e5", {"moves": ["e3", "e6", "e4", "e5"]}),
        ("connect4", "1 2 3 4", {"moves": ["3", "4", "1", "2"]}),
    ],
)
async def test_a_live_position_is_known_by_its_board(stopped_server, game, line, copy):
    server = await stopped_server.start(workers=1)
    alice, bob = await server.client("alice"), await server.client("bob")
    live = (await alice.do("create", game=game, seats=[ME, user("bob")]))["table"]
    await bob.do("join", table=live)
    await play_moves([alice, bob], live, line)
    hinted = (await alice.do("create", game=game, seats=[ME, ai(1)], **copy))["table"]
    refusal = await alice.ask("hint", table=hinted)
    assert refusal["message"] == f"you are playing that position at table {live}"


async def test_a_review_needs_workers_and_ai_time(stopped_server):
    server = await stopped_server.start()
    alice, _, table = await finished(server)
    assert "no AI workers" in (await alice.ask("get_review", table=table))["message"]
    assert len((await alice.do("explore", table=table, plies=1))["choices"]) == 8
    await server.start(workers=1, limits={"ai_seconds_per_hour": 0.3})
    assert (await (await server.client()).ask("get_review", table=table))["code"] == "limit"


async def test_play_goes_on_from_given_moves_which_cannot_be_taken_back(server):
    alice = await server.client("alice")
    first = await alice.do("create", game="chess", seats=[ME, RANDOM], moves=["e4", "e5"])
    assert (moves_in(first), first["to_move"]) == (["e2e4", "e7e5"], 0)
    refusal = await alice.ask("offer", table=first["table"], kind="takeback")
    assert "no move to take back" in refusal["message"]
    await server.start()
    again = await (await server.client("alice")).do("join", table=first["table"])
    assert again["position"] == first["position"]


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"rated": True}, "only a casual game"),
        ({"seats": [ME, OPEN]}, "only a casual game"),
        ({"moves": ["e4", "e4"]}, "move 2"),
        ({"moves": ["f3", "e5", "g4", "Qh4"]}, "that game is over: checkmate"),
        ({"game": "kuhn"}, "hidden cards"),
    ],
)
async def test_given_moves_are_refused(server, fields, cause):
    usual = {"game": "chess", "seats": [ME, RANDOM], "moves": ["e4"]}
    alice = await server.client("alice")
    assert cause in (await alice.ask("create", **usual | fields))["message"]
    assert (await alice.do("get_lobby"))["tables"] == []


async def test_a_record_file_keeps_secrets_and_waits_for_its_review(server):
    alice, _, table = await server.pair("kuhn")
    await alice.until("update", to_move=0)
    file = await (await server.client()).do("get_record_file", table=table)
    assert file["name"] == f"plyhall-{table}.jsonl"
    assert {move["move"] for move in json.loads(file["text"])["moves"]} == {"?"}
    for fields, cause in [({"annotated": True}, "not finished"), ({"format": "pgn"}, "as .jsonl")]:
        assert cause in (await alice.ask("get_record_file", table=table, **fields))["message"]
