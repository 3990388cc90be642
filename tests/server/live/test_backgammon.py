"""The cube, concessions and matches to several points, at a real server."""

from itertools import groupby

from plyhall_games.catalog import load_game
from plyhall_games.core.game import CHANCE

START = "4HPwATDgc/ABMA"


async def move(client, table, text):
    """Makes a move at the client's next turn, and returns the answer."""
    update = await client.do("join", table=table, view=True)
    if not update.get("legal"):
        now = update["turn"]
        update = await client.until("update", lambda new: new["turn"] > now and new.get("legal"))
    return await client.move(table, update["turn"], text)


async def test_a_match_is_one_table_and_survives_a_restart(server):
    alice, bob, table = await server.pair("backgammon:match=3", position=f"{START}:-")
    assert "no draws" in (await alice.ask("offer", table=table, kind="draw"))["message"]
    await move(alice, table, "double")
    await move(bob, table, "take")
    await move(alice, table, "concede single")
    await server.start()
    bob = await server.client("bob")
    asked = await bob.do("join", table=table, view=True)
    assert asked["legal"] == ["accept", "decline"]
    assert "White concedes a single game (2 points)" in asked["board"]["notes"]
    notes = (await move(bob, table, "accept"))["board"]["notes"]
    assert {"Match to 3: White 0, Black 2", "Crawford game: no doubling"} <= set(notes)
    await bob.do("resign", table=table)
    assert (await bob.result(table))["utilities"] == [1, -1]


async def test_a_program_at_the_plain_game_is_sent_no_concession(server):
    alice, bob, table = await server.pair("backgammon", position=f"{START}:31")
    info = (await bob.do("join", table=table))["info"]
    assert ("draw" in info["can_offer"], len(info["concessions"])) == (True, 3)
    assert "is a program" in (await move(alice, table, "concede gammon"))["message"]
    await bob.do("offer", table=table, kind="draw")
    await bob.do("join", table=table, view=True)
    await move(alice, table, "concede gammon")
    assert (await move(bob, table, "accept"))["result"]["utilities"] == [-2, 2]


async def test_nobody_can_concede_for_the_opponent(server):
    alice, _, table = await server.pair("backgammon:cube=true", position=f"{START}:-")
    assert (await move(alice, table, "Black concedes gammon"))["code"] == "illegal_move"


async def test_mirrored_matches_begin_each_game_with_the_same_rolls(server):
    """The same secret gives every table's second game the same dice, however the first went."""
    game, carol = load_game(spec := "backgammon:cube=false,match=4"), await server.client("carol")
    entrants = [{"name": name, "kind": "random"} for name in ("ann", "bo")]
    settings = {"game": spec, "entrants": entrants, "games": 2, "mirror_dice": True}
    await carol.do("start_match", name="m", settings=settings, concurrency=2)
    await carol.until("match_report", finished=True)
    tables = []
    for record in (await carol.do("get_records", match="m"))["records"]:
        state, rolls = game.initial_state(), []
        for each in record["moves"]:
            rolls += [(state.game_number, each["move"])] * (each["seat"] == CHANCE)
            state = game.successor(state, each["move"])
        games = groupby(rolls, lambda roll: roll[0])
        tables.append([[roll for _, roll in run][:12] for _, run in games][:2])
    assert tables[0] == tables[1]
    assert tables[0][0] != tables[0][1]
