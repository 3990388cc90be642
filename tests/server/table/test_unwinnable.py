from tests.support.servers import ME, RANDOM

ROOK_MUST_FALL = "6Rk/8/7K/8/8/8/8/8 b - - 0 1"


async def test_resigning_draws_when_the_other_side_cannot_mate(server):
    alice = await server.client("alice")
    made = await alice.do("create", game="chess", seats=[RANDOM, ME], position=ROOK_MUST_FALL)
    result = (await alice.do("resign", table=made["table"])).get("result")
    result = result or await alice.result(made["table"])
    assert (result["reason"], result["scores"]) == ("resignation", [0.5, 0.5])
