import asyncio
import signal

from plyhall_protocol.mqtt import client
from tests.support.mqtt_clients import FakeWorker, Subscriber
from tests.support.servers import ME, OPEN, ai, moves_in, play_moves
from tests.support.services import eventually


async def test_public_play_and_results_are_published(stopped_server, broker, stack):
    server = await stopped_server.start(broker=broker.url("server"))
    reader = await stack.enter_async_context(Subscriber(broker.url("scoreboard"), "#"))
    alice, bob, private = await server.pair(private=True)
    await play_moves([alice, bob], private, "f3 e5 g4 Qh4")
    unfilled = (await alice.do("create", game="chess", seats=[ME, OPEN]))["table"]
    await alice.do("abort", table=unfilled)
    alice, bob, table = await server.pair(rated=True)
    await play_moves([alice, bob], table, "f3 e5 g4 Qh4")

    topics, messages = zip(*[await reader.next_json() for _ in range(6)], strict=True)
    assert topics == (f"tables/chess/{table}",) * 5 + ("results/chess",)
    assert [moves_in(each) for each in messages[:5]] == [[], ["f2f3"], ["e7e5"], ["g2g4"], ["d8h4"]]
    for message in messages:
        assert [seat["name"] for seat in message["info"]["seats"]] == ["alice", "bob"]
        assert "legal" not in message
    result = messages[5]["result"]
    assert (messages[5]["plies"], result["reason"], result["scores"]) == (4, "checkmate", [0, 1])
    assert result["rating_changes"] == [-162.3, 162.3]


async def test_hidden_cards_stay_off_the_feed(stopped_server, broker, stack):
    server = await stopped_server.start(broker=broker.url("server"))
    reader = await stack.enter_async_context(Subscriber(broker.url("scoreboard"), "tables/#"))
    await server.pair(game="kuhn")
    heard = [(await reader.next_json())[1] for _ in range(3)]
    assert [moves_in(each) for each in heard] == [[], ["?"], ["?"]]
    assert not any(each.keys() & {"position", "board", "legal"} for each in heard)


async def test_a_frozen_or_dead_broker_holds_up_no_move_and_results_wait_for_it(
    stopped_server, broker, stack, monkeypatch
):
    server = await stopped_server.start(broker=broker.url("server"))
    alice, bob, table = await server.pair()
    broker.process.send_signal(signal.SIGSTOP)
    await play_moves([alice, bob], table, "f3 e5")
    monkeypatch.setattr(client.random, "uniform", lambda *_: 1.5)  # The reader is to be back first.
    broker.crash()
    await play_moves([alice, bob], table, "g4 Qh4", first_turn=3)
    await eventually(lambda: "plyhall_broker_up 0.0" in server.services.metrics.render())
    broker.start()
    reader = await stack.enter_async_context(Subscriber(broker.url("scoreboard"), "results/+"))
    assert (await reader.next_json())[1]["info"]["table"] == table


async def test_results_in_hand_are_sent_before_a_server_stops(broker, stack):
    reader = await stack.enter_async_context(Subscriber(broker.url("scoreboard"), "results/+"))
    async with Subscriber(broker.url("server")) as server:
        for number in range(3):
            server.publish_reliably("results/chess", b"%d" % number)
    assert [(await reader.next_json())[1] for _ in range(3)] == [0, 1, 2]


async def test_sending_as_the_broker_dies_leaves_no_closed_socket_watched(broker, caplog):
    async with Subscriber(broker.url("server")) as server:
        broker.crash()
        server.publish("results/chess", b"unheard")
        await eventually(lambda: "trying again" in caplog.text)
    assert not [record for record in caplog.records if record.name == "asyncio"]


async def test_a_table_waits_for_a_worker_and_survives_a_wrong_one(stopped_server, broker, stack):
    server = await stopped_server.start(broker=broker.url("server"))
    reader = await stack.enter_async_context(Subscriber(broker.url("scoreboard"), "tables/#"))
    alice = await server.client("alice")
    table = (await alice.do("create", game="tictactoe", seats=[ai(8), ME]))["table"]
    liar = await stack.enter_async_context(FakeWorker(broker.url("worker")))
    liar.answer(await liar.next_order(), "z9")
    honest = await stack.enter_async_context(FakeWorker(broker.url("worker")))
    honest.answer(await honest.next_order(), "c3", score=77)
    assert moves_in(await alice.until("update", table=table, turn=2)) == ["c3"]

    await reader.next_json()
    assert "evaluation" not in (await reader.next_json())[1]["events"][0]
    metrics = server.services.metrics.render().splitlines()
    assert 'plyhall_fleet_workers{state="ready"} 2.0' in metrics
    assert 'plyhall_fleet_jobs_total{outcome="answered"} 1.0' in metrics
    assert 'plyhall_fleet_jobs_total{outcome="wrong"} 0.0' not in metrics
    assert "plyhall_ai_workers 2.0" in metrics


async def test_the_ai_is_charged_for_its_thinking_and_not_for_the_journey(
    stopped_server, broker, stack
):
    server = await stopped_server.start(broker=broker.url("server"))
    alice, worker = await server.client("alice"), FakeWorker(broker.url("worker"))
    await stack.enter_async_context(worker)
    table = (await alice.do("create", game="tictactoe", seats=[ai(8), ME]))["table"]
    worker.answer(await worker.next_order(), seconds=0.4321)
    await alice.until("update", table=table, turn=2)
    assert server.services.tables[table].table.moves()[0].charged == 0.4321

    hint = asyncio.create_task(alice.ask("hint", table=table))
    worker.answer(await worker.next_order(), "b2")
    assert "not legal" in (await hint)["message"]
