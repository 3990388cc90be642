"""The real server process, killed or out of disk space during play."""

import asyncio
import contextlib
import json
import random

import psutil
import pytest

from plyhall_clients.net.remote_table import RemoteTable
from plyhall_protocol.client import replies, requests
from plyhall_protocol.types import Clock, PlayerRequest
from tests.support import needs
from tests.support.servers import (
    ME,
    http_get,
    library_connection,
    open_client,
    play_moves,
    token_of,
    user,
)


@pytest.mark.parametrize("ending", ["kill", "terminate"])
async def test_no_acknowledged_move_is_lost_or_doubled(shell, ending):
    server, url = shell.serve()
    acknowledged, progress = {}, asyncio.Queue()

    async def play(connection, seed):
        chooser, seats = random.Random(seed), (PlayerRequest("me"), PlayerRequest("random"))
        while True:
            create = requests.Create(game="connect4", seats=seats, clock=Clock(base=30))
            table = await RemoteTable.open(connection, create)
            acknowledged[table.id] = table.moves
            async for news in table:
                assert not isinstance(news, replies.Error)
                if table.is_over:
                    assert table.state.result.reason != "time"
                    break
                if table.is_my_turn:
                    table.move(chooser.choice(table.state.legal))
                    progress.put_nowait(None)
            table.close()

    async with library_connection(url, "alice") as connection:
        players = [asyncio.create_task(play(connection, seed)) for seed in range(10)]
        for remaining in (3, 2, 1, 0):
            for _ in range(progress.qsize() + 73):
                await asyncio.wait_for(progress.get(), 30)
            if remaining:
                getattr(server, ending)()
                status = await asyncio.to_thread(server.wait)
                assert status == 0 or ending == "kill"
                server, _ = await asyncio.to_thread(shell.serve, port=url.rpartition(":")[2])
        for player in players:
            player.cancel()
            with contextlib.suppress(asyncio.CancelledError):
                await player

        for table, moves in acknowledged.items():
            stored = await connection.request(requests.Watch(table=table), replies.Update)
            assert list(stored.events[: len(moves)]) == moves
            assert [move.turn for move in stored.events] == list(range(1, len(stored.events) + 1))
        listed = await connection.request(requests.GetGames(page_size=200), replies.Games)
        assert len(acknowledged) <= len(listed.games) <= len(acknowledged) + len(players)


async def test_a_full_disk_pauses_play_and_loses_nothing(shell):
    if not hasattr(psutil, "RLIMIT_FSIZE"):
        needs.missing("this system cannot limit another process's files")
    server, url = shell.serve("--log-format", "json", "--log-level", "debug")
    alice, bob = await open_client(url, "alice"), await open_client(url, "bob")
    created = await alice.do("create", game="chess", seats=[ME, user("bob")], clock={"base": 2})
    await bob.do("join", table=(table := created["table"]))
    await play_moves([alice, bob], table, "e4 e5")

    process = psutil.Process(server.pid)
    roomy = process.rlimit(psutil.RLIMIT_FSIZE)
    process.rlimit(psutil.RLIMIT_FSIZE, (0, roomy[1]))
    moving = asyncio.create_task(alice.move(table, 3, "Nf3"))
    assert (await bob.until("notice"))["kind"] == "paused"
    assert (await asyncio.to_thread(http_get, url, "/healthz"))[0] == 503
    done, _ = await asyncio.wait([moving], timeout=2.5)
    assert not done

    process.rlimit(psutil.RLIMIT_FSIZE, roomy)
    assert (await bob.until("notice"))["kind"] == "resumed"
    assert (await moving)["status"] == "playing"
    await play_moves([bob], table, "Nc6", first_turn=4)

    server.terminate()
    log = (await asyncio.to_thread(server.communicate))[1]
    assert any("cannot write" in json.loads(line)["message"] for line in log.splitlines())
    assert token_of("alice") not in log
