"""Links, a review, a match and a tournament, as the first version that had them stored them."""

import pytest

from tests.promises.test_stored_database import FOLDER, restore
from tests.support.servers import play_moves, token_of

SAMPLE = FOLDER / "club"
REVIEWED_TABLE, TOURNAMENT_TABLE = "skz3rma2nyrj", "ci2aij7txjnf"


@pytest.fixture
async def server(server_on_each_database):
    """It has no AI, so a review can come only from the database."""
    restore(SAMPLE, server_on_each_database.database)
    return await server_on_each_database.start()


async def test_its_links_still_admit_people(server):
    erin = await server.client("erin", link="a-sign-up-secret-0123456789-0123456789")
    dave = await server.client(link="a-sign-in-secret-0123456789-0123456789", token=token_of("new"))
    assert (erin.welcome["name"], dave.welcome["name"]) == ("erin", "dave")


async def test_its_review_ratings_and_ended_match_read_the_same(server):
    runner = await server.client("runner")
    review = await runner.do("get_review", table=REVIEWED_TABLE)
    assert [seat["accuracy"] for seat in review["summary"]] == [100, 15.3]
    (rating,) = (await runner.do("get_profile", name="alice"))["ratings"]
    assert [round(value) for _, value in rating["history"]] == [1662]
    report = await runner.do("get_match", match="runner/odds")
    assert (report["finished"], report["planned"]) == (True, 4)
    assert {each["name"]: each["points"] for each in report["players"]} == {"weak": 4, "broken": 0}


async def test_its_tournament_goes_on_in_the_middle_of_a_round(server):
    players = [await server.client("dave"), await server.client("bob")]
    for player in players:
        update = await player.do("join", table=TOURNAMENT_TABLE)
    assert update["clocks"][0] > 3600  # The organiser added a minute.
    await play_moves(players, TOURNAMENT_TABLE, "1 2 1 2 1 2 1", first_turn=3)
    while True:
        report = await players[0].do("get_tournament", tournament="Cup", follow=True)
        if all("scores" in game for game in report["games"]):
            break
        await players[0].until("tournament_changed")
    points = {row["name"]: row["points"] for row in report["standings"]}
    assert points == {"alice": 1, "dave": 1, "bob": 0, "carol": 0}
