from plyhall_games.catalog import load_game
from tests.support.chess960 import SPEC
from tests.support.servers import ME, RANDOM, play_moves

STARTS = load_game(SPEC).start_positions()


async def test_seeks_pair_on_a_drawn_start_and_are_rated_apart_from_chess(server):
    alice, bob = await server.client("alice"), await server.client("bob")
    waiting = await alice.do("seek", game=SPEC, rated=True)
    paired = await bob.do("seek", game=SPEC, rated=True)
    table = paired["table"]
    assert (table, paired["info"]["start"] in STARTS) == (waiting["table"], True)
    await play_moves([bob, alice] if paired["seat"] == 0 else [alice, bob], table, "e4 e5")
    await alice.do("resign", table=table)
    assert (await bob.result(table))["rating_changes"]
    assert len((await bob.do("get_ratings", game=SPEC))["ratings"]) == 2
    assert not (await bob.do("get_ratings", game="chess:variant=standard")).get("ratings")


async def starts_of_rematches(client, **terms):
    update, starts = await client.do("create", game=SPEC, seats=[ME, RANDOM], **terms), set()
    for _ in range(5):
        starts.add(update["info"]["start"])
        await client.do("resign", table=update["table"])
        update = await client.do("rematch", table=update["table"])
    return starts


async def test_a_rematch_draws_again_unless_the_start_was_chosen(server):
    alice = await server.client("alice")
    assert len(await starts_of_rematches(alice)) > 1
    assert await starts_of_rematches(alice, position=STARTS[7]) == {STARTS[7]}


async def test_a_chosen_start_is_neither_rated_nor_paired_with_a_seek(server):
    alice, bob = await server.client("alice"), await server.client("bob")
    terms = {"game": SPEC, "seats": [ME, {"kind": "open"}], "position": STARTS[7]}
    assert "cannot be rated" in (await alice.ask("create", rated=True, **terms))["message"]
    await alice.do("create", **terms)
    assert (await bob.do("seek", game=SPEC))["status"] == "waiting"
