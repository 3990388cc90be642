"""A table on which no clock is running is in memory only while it is wanted."""

from plyhall_protocol.errors import ErrorCode, RequestError
from plyhall_server.store.queries import tables
from tests.support.servers import ME, RANDOM, moves_in, play_moves, user
from tests.support.services import eventually


def is_loaded(server, table):
    return server.services.tables[table].table.is_loaded


async def solo_game(server):
    alice = await server.client("alice")
    table = (await alice.do("create", game="chess", seats=[ME, RANDOM]))["table"]
    await alice.move(table, 1, "e4")
    await alice.until("update", turn=3)
    return alice, table


async def test_only_tables_with_a_running_clock_are_replayed_at_the_start(server):
    _, solo = await solo_game(server)
    *players, untimed = await server.pair()
    await play_moves(players, untimed, "e4 e5 d4")
    await players[0].do("offer", table=untimed, kind="takeback")
    await players[1].do("answer", table=untimed, kind="takeback", accept=True)
    *players, timed = await server.pair(clock={"base": 600})
    await play_moves(players, timed, "e4 e5")
    before = await players[0].do("get_lobby"), await players[0].do("get_games")

    await server.start()
    alice = await server.client("alice")
    assert (await alice.do("get_lobby"))["tables"] == before[0]["tables"]
    assert (await alice.do("get_games"))["games"] == before[1]["games"]
    assert [is_loaded(server, each) for each in (solo, untimed, timed)] == [False, False, True]
    assert len(moves_in(await alice.do("join", table=solo))) == 2
    assert (await alice.move(solo, 3, "d4"))["type"] == "update"
    await alice.do("resign", table=untimed)


async def test_unloaded_tables_count_for_quotas_and_invite(server):
    await server.client("bob")
    alice = await server.client("alice")
    table = (await alice.do("create", game="chess", seats=[ME, user("bob")]))["table"]
    await server.start(limits={"tables_per_user": 1})
    alice, bob = await server.client("alice"), await server.client("bob")
    assert (await alice.ask("create", game="chess", seats=[ME, RANDOM]))["code"] == "limit"
    assert (await bob.until("invitation"))["info"]["table"] == table
    assert not is_loaded(server, table)
    assert (await bob.do("join", table=table))["status"] == "playing"


async def test_absence_ends_a_table_that_nobody_asks_for(server):
    *players, table = await server.pair()
    await play_moves(players, table, "e4 e5")
    await server.start(limits={"absence_seconds": 0.1})
    await eventually(lambda: table not in server.services.tables)
    ended = await (await server.client()).do("watch", table=table)
    assert ended["result"]["reason"] == "abandonment"


async def test_a_solo_game_leaves_memory_and_comes_back(stopped_server):
    server = await stopped_server.start(limits={"unload_seconds": 0.01})
    alice, table = await solo_game(server)
    before = await alice.do("join", table=table, id="same", view=True)
    await alice.do("leave", table=table)
    await eventually(lambda: not is_loaded(server, table))
    assert (await alice.do("get_lobby"))["tables"][0]["plies"] == 2
    assert await alice.do("join", table=table, id="same", view=True) == before
    assert (await alice.move(table, 3, "d4"))["type"] == "update"


async def test_a_load_that_meets_an_outage_is_tried_again(server, monkeypatch):
    _, table = await solo_game(server)
    await server.start()
    alice = await server.client("alice")

    def unavailable(*_):
        raise RequestError(ErrorCode.UNAVAILABLE, "the server cannot read its database")

    with monkeypatch.context() as outage:
        outage.setattr(tables, "load", unavailable)
        for number in range(5):
            await alice.send("join", id=f"j{number}", table=table)
        for number in range(5):
            assert (await alice.until(id=f"j{number}"))["code"] == "unavailable"
    assert len(moves_in(await alice.do("join", table=table))) == 2
