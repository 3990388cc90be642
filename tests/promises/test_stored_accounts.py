"""Accounts and waiting games, as the first version that had them stored them."""

import pytest

from tests.promises.test_stored_database import FOLDER, restore
from tests.support.servers import token_of

SAMPLE = FOLDER / "accounts"


async def test_passwords_sanctions_and_waiting_games_go_on(server_on_each_database):
    restore(SAMPLE, server_on_each_database.database)
    server = await server_on_each_database.start()
    alice = await server.client(login={"name": "alice", "password": "a sample password"})
    assert (alice.welcome["display_name"], alice.welcome["organiser"]) == ("Alice Müller", True)
    assert (await alice.do("get_account"))["blocked"] == ["mallory"]
    assert (await alice.do("get_reports"))["reports"][0]["text"] == "Rude."
    assert (await server.client("mallory")).welcome["code"] == "banned"
    assert (await server.client(token=token_of("bot"))).welcome["name"] == "alice"

    days, adjourned = (await alice.do("get_my_games"))["games"]
    # Of the day since the last move, a server was running for an hour.
    assert days["my_turn"] and days["seconds_left"] == pytest.approx(71 * 3600, abs=60)
    table, bob = adjourned["summary"]["info"]["table"], await server.client("bob")
    for player in (alice, bob):
        assert (await player.do("join", table=table))["adjourned"]
        await player.do("offer", id="not-in-the-sample", table=table, kind="resume")
    update = await alice.until("update", where=lambda message: "legal" in message)
    assert update["clocks"] == pytest.approx([600, 600], abs=30)
