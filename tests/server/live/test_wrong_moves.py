"""A wrong move in a match: a person tries again, and a program forfeits."""

import pytest


async def match_table(server, *, view):
    alice, runner = await server.client("alice"), await server.client("runner")
    entrants = [{"kind": "user", "name": "alice"}, {"kind": "random", "name": "random"}]
    await runner.do(
        "start_match", name="cup", settings={"game": "chess", "games": 2, "entrants": entrants}
    )
    table = (await alice.until("invitation"))["info"]["table"]
    joined = await alice.do("join", table=table, view=view)
    turn = (
        joined if "legal" in joined else await alice.until("update", where=lambda m: "legal" in m)
    )
    return alice, table, turn


async def test_a_person_may_try_again(server):
    alice, table, state = await match_table(server, view=True)
    assert (await alice.move(table, state["turn"], "Qh8"))["code"] == "illegal_move"
    assert (await alice.move(table, state["turn"], "good luck"))["code"] == "malformed_move"
    assert (await alice.move(table, state["turn"], state["legal"][0]))["status"] == "playing"


@pytest.mark.parametrize("move", ["Qh8", "good luck"])
async def test_a_program_forfeits(server, move):
    alice, table, state = await match_table(server, view=False)
    await alice.send("move", table=table, turn=state["turn"], move=move)
    assert (await alice.result(table))["reason"] == "illegal move"
