import json

from plyhall_games.builtin.holdem.cards import card_text
from plyhall_games.core.game import CHANCE
from plyhall_server.common.cpu_quota import CpuShare
from plyhall_server.live.feed import Feed
from tests.support.servers import ME, RANDOM, moves_in, user

RANDOMS = [{"name": name, "kind": "random"} for name in ("ann", "bo", "cy")]


async def my_turn(client, table):
    return await client.until("update", table=table, where=lambda update: "legal" in update)


async def test_a_deal_is_one_commit_and_any_raise_in_the_range_is_legal(server):
    alice, bob, table = await server.pair("holdem")
    turn = await my_turn(alice, table)
    assert [move[:6] for move in moves_in(turn)] == ["deal 2", "deal 1"] * 2
    assert turn["raise_range"] == [200, 10_000]
    refusal = await alice.move(table, turn["turn"], "raise 199")
    assert (refusal["code"], refusal["state"]["raise_range"]) == ("illegal_move", [200, 10_000])
    assert "raise_range" not in await alice.move(table, turn["turn"], "raise 237")
    turn = await my_turn(bob, table)
    assert turn["raise_range"] == [374, 10_000]
    await bob.move(table, turn["turn"], "call")
    assert [move[:4] for move in moves_in(await my_turn(bob, table))] == ["flop"] * 3


async def test_folded_and_mucked_cards_reach_nobody_else_even_after_a_restart(stopped_server):
    published = []
    server = await stopped_server.start(feed=Feed(*[lambda _, sent: published.append(sent)] * 2))
    alice, carol = await server.client("alice"), await server.client("carol")
    spec, seats = "holdem:players=3,hands=25", [ME, RANDOM, RANDOM]
    table = (await alice.do("create", game=spec, seats=seats))["table"]
    live = server.services.tables[table].table
    await carol.do("watch", table=table, view=True)
    while "result" not in (update := await alice.until("update", table=table)):
        if "legal" in update:
            await alice.send("move", table=table, turn=update["turn"], move="call")
    await carol.result(table)
    await server.start()
    later = {name: await server.client(name) for name in ("alice", "carol")}
    for client in later.values():
        await client.do("watch", table=table)
        await client.do("get_records", table=table)
        await client.do("get_records")

    dealt = [(move.move.split(), n) for n, move in enumerate(live.moves()) if "deal" in move.move]
    assert len(dealt) == 150

    def cards_named(messages):
        text = json.dumps(messages)
        return {words[1] for words, _ in dealt if " ".join(words) in text}

    assert cards_named([*alice.heard, *later["alice"].heard]) == {"1"}
    assert not cards_named([*carol.heard, *later["carol"].heard, *map(json.loads, published)])
    history = (await later["carol"].do("get_record_file", table=table))["text"]
    hands = [*live.state.earlier, live.state.hand]
    for hand, text in zip(hands, history.split("\n\n"), strict=False):
        for seat, cards in enumerate(hand.holes):
            named = [
                card_text(card) in text.partition("actions")[2].split("\n")[0] for card in cards
            ]
            assert named == [seat in hand.shown] * 2
    assert sum(len(hand.shown) for hand in hands) > 0


async def test_the_others_play_on_while_a_player_is_away_and_it_can_come_back(stopped_server):
    server = await stopped_server.start(limits={"absence_seconds": 0.05})
    alice, bob, table = await server.pair("holdem")
    await bob.do("leave", table=table)
    await alice.move(table, (await my_turn(alice, table))["turn"], "raise 300")
    update = await alice.until("update", sitting_out=[1])
    assert (update["events"][0]["move"], update["events"][0]["timed_out"]) == ("fold", True)
    turn = (await my_turn(alice, table))["turn"]  # Bob has folded the second hand too.
    await bob.do("join", table=table)
    await alice.move(table, turn, "call")
    assert "sitting_out" not in await bob.move(table, (await my_turn(bob, table))["turn"], "check")


async def test_an_absent_player_forfeits_only_when_all_have_been_away_for_long(stopped_server):
    server = await stopped_server.start(limits={"absence_seconds": 1})
    alice, bob, table = await server.pair("holdem")
    await bob.do("leave", table=table)
    await alice.move(table, (await my_turn(alice, table))["turn"], "raise 300")
    await alice.until("update", sitting_out=[1])
    await alice.do("leave", table=table)  # As when she reloads the page.
    assert (await alice.do("join", table=table))["status"] == "playing"
    await alice.do("leave", table=table)
    await (carol := await server.client("carol")).do("watch", table=table)
    result = await carol.result(table)
    assert (result["reason"], result["by"]) == ("abandonment", [1])


async def test_a_hand_goes_on_after_a_restart_with_the_same_cards(stopped_server):
    server = await stopped_server.start()
    alice, bob, table = await server.pair("holdem:mode=sit-and-go")
    await alice.move(table, (await my_turn(alice, table))["turn"], "raise 333")
    before = await bob.do("join", table=table, observation=True)
    await server.start()
    bob = await server.client("bob")
    after = await bob.do("join", table=table, observation=True)
    assert (after["observation"], after["raise_range"]) == (before["observation"], [566, 10_000])
    await bob.move(table, after["turn"], "call")
    flop = await bob.until("update", where=lambda update: len(moves_in(update)) == 3)
    assert flop["raise_range"] == [100, 9_667]


async def test_a_match_of_a_fixed_number_of_hands_has_no_move_limit(server):
    settings = {"game": "holdem", "entrants": RANDOMS, "games": 2}
    settings["adjudication"] = {"max_plies": 30}
    refusal = await (await server.client("carol")).ask("start_match", name="m", settings=settings)
    assert "play fewer hands" in refusal["message"]


async def test_people_get_a_pause_between_hands(stopped_server):
    server = await stopped_server.start(limits={"showdown_seconds": 3_000})
    alice, bob = await server.client("alice"), await server.client("bob")
    table = (await alice.do("create", game="holdem", seats=[ME, user("bob")], view=True))["table"]
    await bob.do("join", table=table)
    await alice.move(table, (await my_turn(alice, table))["turn"], "fold")
    await alice.do("say", table=table, text="hm")
    assert server.services.tables[table].table.mover == CHANCE


async def test_a_match_plays_each_deal_from_every_seat_and_reports_win_rates(server):
    carol = await server.client("carol")
    settings = {"game": "holdem:players=3,hands=5", "entrants": RANDOMS, "games": 6}
    await carol.do("start_match", name="m", settings=settings | {"mirror_dice": True})
    players = (await carol.until("match_report", finished=True))["players"]
    assert all(each["bb_per_100_error"] > 0 for each in players)
    assert all(abs(each["bb_per_100"] - each["utility"] / 5) < 0.01 for each in players)
    games = sorted((await carol.do("get_records", match="m"))["records"], key=lambda g: g["round"])
    hands = []
    for game in games:
        archived = await server.services.archive.open(game["info"]["table"], CpuShare())
        hands.append([*archived.table.state.earlier, archived.table.state.hand])
    holes = [tuple(hand.holes for hand in game) for game in hands]
    assert holes[:3] == [holes[0]] * 3 != holes[3:] == [holes[3]] * 3
    for same_deal in zip(*hands[:3], strict=True):
        longest = max((hand.board for hand in same_deal), key=len)
        assert all(longest[: len(hand.board)] == hand.board for hand in same_deal)
