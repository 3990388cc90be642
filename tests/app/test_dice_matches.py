import json
import random
from collections import Counter

import pytest

from plyhall_games.core.game import CHANCE
from plyhall_server.common.ids import derive_id
from plyhall_server.store.queries import matches
from plyhall_server.table import chance
from plyhall_server.table.events import MatchContext, Moved, Seat, TableCreated
from plyhall_server.table.state import Table
from tests.support.backgammon import GAME
from tests.support.servers import ME, ai

ENTRANTS = [{"name": name, "kind": "random"} for name in ("ann", "bo")]
SETTINGS = {"game": "backgammon", "entrants": ENTRANTS, "seed": 1, "games": 4}
SHORT = {"adjudication": {"max_plies": 24}}


async def rolls_of_a_match(client, name, **settings):
    await client.do("start_match", name=name, settings=SETTINGS | SHORT | settings, concurrency=2)
    await client.until("match_report", finished=True, match=f"carol/{name}")
    games = (await client.do("get_records", match=name))["records"]
    return [
        tuple(move["move"] for move in game["moves"] if move["seat"] == CHANCE)
        for game in sorted(games, key=lambda game: game["round"])
    ]


async def test_every_roll_is_logged_and_no_seed_repeats_one(server):
    carol = await server.client("carol")
    games = [*await rolls_of_a_match(carol, "one"), *await rolls_of_a_match(carol, "two")]
    assert len(set(games)) == 8
    assert min(map(len, games)) >= 12


async def test_mirrored_games_share_their_rolls_in_pairs_and_the_key_stays_secret(server):
    carol = await server.client("carol")
    games = await rolls_of_a_match(carol, "one", mirror_dice=True)
    games += await rolls_of_a_match(carol, "two", mirror_dice=True)
    assert games[::2] == games[1::2]
    assert len(set(games)) == 4

    key = (await server.services.store.read(matches.load, derive_id("match", "carol/one"))).dice_key
    heard = json.dumps(carol.heard)
    assert not any(
        secret in heard for secret in (key, *(chance.derived_key(key, n) for n in (0, 2)))
    )


async def test_a_pair_keeps_its_rolls_across_a_restart(server):
    settings = SETTINGS | {"entrants": [ENTRANTS[0], {"name": "bo", "kind": "local"}], "games": 2}
    start = {"name": "m", "settings": settings | {"mirror_dice": True}}
    openings = []
    for _ in range(2):
        carol = await server.client("carol")
        await carol.do("start_match", **start)
        invitation = await carol.until("invitation")
        table = server.services.tables[invitation["info"]["table"]].table
        openings.append((invitation["seat"], table.setup.match.dice_key))
        if len(openings) == 1:
            await carol.do("join", table=table.id, seat=invitation["seat"])
            await carol.do("resign", table=table.id)
            await carol.until("invitation")
            await server.start()
    (first_seat, first_key), (second_seat, second_key) = openings
    assert (first_seat, second_seat, first_key) == (1, 0, second_key)


@pytest.mark.parametrize(
    ("settings", "cause"),
    [({"rated": True}, "either --mirror-dice or --rated"), ({"game": "chess"}, "has no dice")],
)
async def test_mirrored_dice_are_unrated_and_need_dice(server, settings, cause):
    entrants = {"entrants": [ENTRANTS[0], {"name": "bo", "kind": "user"}]}
    settings = SETTINGS | entrants | settings | {"mirror_dice": True}
    error = await (await server.operator("carol")).ask("start_match", name="m", settings=settings)
    assert cause in error["message"]


def test_mirrored_dice_are_fair():
    def second_roll(key):
        terms = MatchContext(
            match="", name="", game_number=0, seed=0, margin=0, move_timeout=1, dice_key=key
        )
        seats = tuple(Seat(role=role, kind="random") for role in GAME.facts.seats)
        setup = TableCreated(game="backgammon", seats=seats, creator="", created=0, match=terms)
        moves = [Moved(seat=CHANCE, move="31"), Moved(seat=0, move="8/5 6/5")]
        return chance.draw(Table.replay("t", GAME, [setup, *moves]), random.SystemRandom())

    seen = Counter(second_roll(str(key)) for key in range(720))
    expected = {roll: 20 if roll[0] == roll[1] else 40 for roll in seen}
    assert len(seen) == 21
    # Chi-squared, with 20 degrees of freedom, is below 45 all but once in a thousand.
    assert sum((seen[roll] - count) ** 2 / count for roll, count in expected.items()) < 45


async def test_a_person_plays_the_ai_to_the_end_on_a_clock(stopped_server):
    alice = await (await stopped_server.start(workers=1)).client("alice")
    terms = {"game": "backgammon", "seats": [ME, ai(2)], "clock": {"base": 600}}
    update = await alice.do("create", **terms)
    while update["status"] != "over":
        if update.get("legal"):
            move = update["legal"][0]
            await alice.send("move", table=update["table"], turn=update["turn"], move=move)
        update = await alice.until("update")
    assert update["result"]["reason"] in ("bearing off", "gammon", "backgammon")


def test_a_match_reports_points_a_game_and_writes_a_mat_file(shell):
    players = ["ai:level=4", "random"]
    command = ["match", "backgammon", *players, "--games", 2, "--mirror-dice", "--name", "m"]
    (report,) = shell.json(*command, "--out", "games.mat")
    games = list(map(json.loads, shell.run("export", "--format", "jsonl").stdout.splitlines()))
    mean = sum(game["utilities"][game["players"].index(players[0])] for game in games) / 2
    assert [player["utility"] for player in report["players"]] == [mean, -mean]
    assert f"ai:level=4 {mean:+.3f}" in shell.run(*command).stdout.partition("Points a game: ")[2]
    replayed = shell.json("replay", "games.mat")
    assert sorted(game["plies"] for game in replayed) == sorted(len(g["moves"]) for g in games)
