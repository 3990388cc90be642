"""Tournaments on a real server."""

import asyncio

import msgspec
import pytest

from plyhall_clients.display import tournament_report
from plyhall_protocol.client.tournaments import TournamentReport
from plyhall_server.api.handlers import tournament_exports
from plyhall_server.store.queries import tournaments as queries
from plyhall_server.tournaments import event_log, game_tables
from plyhall_server.tournaments.pairing import dutch
from tests.support.databases import database, postgresql, server_on_each_database  # noqa: F401
from tests.support.servers import play_moves
from tests.support.tournaments import engine_in_process

FIRST_SEAT_WINS = "a1 b1 a2 b2 a3"


@pytest.fixture(autouse=True)
def quick_engine(monkeypatch):
    monkeypatch.setattr(dutch, "run_engine", engine_in_process)


class Club:
    """An organiser and some players, who have all joined a tournament named Cup."""

    def __init__(self, server):
        self.server, self.players = server, {}

    async def open(self, names, *, start=True, **settings):
        await self.connect(names.split())
        settings = {"game": "tictactoe", "format": "round-robin", "pause": 0, **settings}
        await self.organiser.do("create_tournament", name="Cup", settings=settings)
        for player in self.players.values():
            await player.do("join_tournament", tournament="cup")
        if start:
            await self.do("start_round")
        return self

    async def connect(self, names):
        self.organiser = await self.server.operator("olga")
        self.players = {name: await self.server.client(name) for name in names}

    async def do(self, type, **fields):
        return await self.organiser.do(type, tournament="Cup", **fields)

    async def refusal(self, type, who=None, **fields):
        client = self.players[who] if who else self.organiser
        return (await client.ask(type, tournament="Cup", **fields))["message"]

    async def until(self, holds):
        while not holds(report := await self.do("get_tournament", follow=True, after=0, log=True)):
            await self.organiser.until("tournament_changed")
        return report

    async def game(self, number, *, over=False):
        def find(report):
            games = (each for each in report["games"] if each["number"] == number)
            return next((each for each in games if "scores" in each or not over), None)

        return find(await self.until(find))

    async def sit(self, number, names=None):
        """The game's clients in seat order, and its table."""
        game = await self.game(number)
        clients = [self.players[name] for name in names or game["players"]]
        for client in clients:
            await client.until("invitation", lambda each: each["info"]["table"] == game["table"])
            await client.do("join", table=game["table"])
        return clients, game["table"]

    async def play(self, number, moves=FIRST_SEAT_WINS):
        return await play_moves(*await self.sit(number), moves)

    async def over(self):
        return await self.until(lambda report: report["info"]["status"] == "over")


async def test_a_rated_swiss_is_played_exported_and_kept(server_on_each_database):  # noqa: F811
    server = await server_on_each_database.start()
    club = await Club(server).open("ann bob cy dee", format="swiss", rounds=2, rated=True)
    for number in range(1, 5):
        last = await club.play(number)
    assert last["result"]["rating_changes"][0] > 0
    report = await club.over()
    assert [row["points"] for row in report["standings"]] == [2, 1, 1, 0]
    assert (await club.players["ann"].until("tournament_notice"))["kind"] == "over"

    visitor = await (await server.start()).client()
    (listed,) = (await visitor.do("get_tournaments"))["tournaments"]
    assert (listed["status"], listed["players"], listed["round"]) == ("over", 4, 2)
    again = await visitor.do("get_tournament", tournament="CUP", after=0, log=True)
    assert {**again, "id": ""} == {**report, "id": ""}
    records = (await visitor.do("get_records", tournament="cup"))["records"]
    assert [(each["info"]["tournament"], each["round"]) for each in records] == [
        ("Cup", number) for number in (1, 1, 2, 2)
    ]
    trf = await visitor.do("export_tournament", tournament="cup", format="trf")
    assert trf["text"].startswith("012 Cup\r\n")


async def test_a_tournament_table_has_draws_and_second_tries_but_no_way_out(server):
    club = await Club(server).open("ann bob", game="chess", clock={"base": 60})
    (ann, bob), table = await club.sit(1)
    assert (await ann.move(table, 1, "e2e5"))["code"] == "illegal_move"
    for kind, fields in [
        ("abort", {}),
        ("hint", {}),
        ("berserk", {}),
        ("offer", {"kind": "takeback"}),
    ]:
        assert (await ann.ask(kind, table=table, **fields))["code"] == "not_allowed"
    await play_moves([ann, bob], table, "e2e4 e7e5")
    await club.do("add_time", number=1, seconds=120, player="BOB")
    assert (await bob.do("join", table=table))["clocks"][1] == 180
    await ann.do("offer", table=table, kind="draw")
    await bob.do("answer", table=table, kind="draw", accept=True)
    report = await club.over()
    assert report["games"][0]["result"] == "½-½"
    assert report["log"][-1]["text"] == "added 120 s for bob in game 1 (ann - bob)"
    assert (await ann.ask("rematch", table=table))["code"] == "not_allowed"


async def test_a_no_show_forfeits_without_losing_rating(server):
    club = await Club(server).open("ann bob cy", rated=True, manual=True)
    await club.players["bob"].do("abort", table=(await club.game(1))["table"])
    assert (await club.game(1, over=True))["result"] == "-/+"
    assert (await club.players["bob"].until("tournament_notice"))["kind"] == "absent"
    await club.do("start_round")
    assert (await club.game(3, over=True))["result"] == "+/-"
    await server.start(limits={"first_move_seconds": 0.05})
    await club.connect(())
    await club.do("start_round")
    assert (await club.over())["games"][4]["result"] == "-/-"
    assert not (await club.organiser.do("get_ratings"))["ratings"]


async def test_a_table_of_three_plays_on_without_one_who_declines(server):
    club = await Club(server).open("ann bob cy", game="chinese-checkers:players=3", rounds=1)
    game = await club.game(1)
    await club.players["bob"].do("abort", table=game["table"])
    (ann, _), table = await club.sit(1, ["ann", "cy"])
    await ann.until("update", lambda each: "left" in [e["type"] for e in each.get("events", ())])
    await ann.do("resign", table=table)
    scores = (await club.game(1, over=True))["scores"]
    assert dict(zip(game["players"], scores, strict=True)) == {"cy": 1, "ann": 0.5, "bob": 0}


async def test_an_organiser_ends_a_game_and_takes_a_result_from_a_real_board(server):
    club = await Club(server).open("ann bob cy dee", manual=True)
    players, table = await club.sit(1)
    await play_moves(players, table, "a1 b1")
    await club.do("set_result", number=1, scores=[0, 1])
    assert (await players[0].result(table))["scores"] == [0, 1]
    players, table = await club.sit(2)
    await club.do("play_over_the_board", number=2)
    assert "over the board" in (await players[0].result(table))["reason"]
    assert "games with no result: 2" in await club.refusal("start_round")
    await club.do("set_result", number=2, scores=[0.5, 0.5])
    await club.do("announce", text="Tea is ready")
    assert (await players[1].until("tournament_notice"))["message"] == "olga: Tea is ready"
    assert [each["result"] for each in (await club.do("get_tournament"))["games"]] == ["0-1", "½-½"]


async def test_a_tournament_on_real_boards_needs_no_accounts(server):
    club = await Club(server).open("ann", start=False, over_the_board=True)
    await club.do("join_tournament", player="Walter")
    await club.do("start_round")
    told = await club.players["ann"].until("tournament_notice")
    assert told["message"] == "Round 1, game 1: ann (X), Walter (O)."
    await club.do("set_result", number=1, scores=[0, 1])
    assert (await club.over())["standings"][0]["name"] == "Walter"
    assert not server.services.tables


@pytest.mark.parametrize("how", ["ban", "removal"])
async def test_a_ban_or_a_removal_ends_the_game_and_the_pairings(server, how):
    club = await Club(server).open("ann bob cy dee", format="swiss", rounds=2)
    await play_moves(*await club.sit(1), "a1 b1")
    if how == "ban":
        await club.organiser.do("add_sanction", name="ann", kind="ban")
        assert "banned" in await club.refusal("join_tournament", player="ann")
    else:
        await club.do("remove_player", player="ann")
        assert "were removed" in await club.refusal("join_tournament", "ann")
    game = await club.game(1, over=True)
    assert game["scores"][game["players"].index("ann")] == 0
    await club.play(2)
    report = await club.until(lambda report: report["info"]["round"] == 2)
    assert [each["number"] for each in report["games"] if "ann" in each["players"]] == [1]
    assert (report["standings"][-1]["name"], report["standings"][-1]["status"]) == (
        "ann",
        "removed",
    )


async def test_someone_removed_while_a_round_is_being_paired_is_not_in_it(server, monkeypatch):
    club = await Club(server).open("ann bob cy", format="swiss", start=False)
    actor = await server.services.tournaments.find("cup")

    async def engine(problem):
        if "cy" in [entry.name for entry in actor.tournament.active()]:
            server.services.tournaments.remove_everywhere("cy")
        return await engine_in_process(problem)

    monkeypatch.setattr(dutch, "run_engine", engine)
    await club.do("start_round")
    (game,) = (await club.do("get_tournament"))["games"]
    assert sorted(game["players"]) == ["ann", "bob"]


@pytest.mark.parametrize("pause", [{"manual": True}, {"pause": 600}])
async def test_the_next_round_is_shown_in_the_pause_and_follows_each_change(server, pause):
    settings = {"format": "swiss", "rounds": 3, "over_the_board": True, **pause}
    club = await Club(server).open("ann bob cy dee eve fay", **settings)

    async def provisional():
        report = await club.until(lambda report: "next_games" in report)
        assert [game["round"] for game in report["games"]] == [1, 1, 1]
        return report["next_games"]

    async def boards():
        return [set(game["players"]) for game in await provisional()]

    for number in (1, 2, 3):
        assert "next_games" not in await club.do("get_tournament")
        await club.do("set_result", number=number, scores=[1, 0])
    first = await boards()
    await club.do("set_result", number=1, scores=[0, 1])
    corrected = await boards()
    assert corrected != first
    await club.do("forbid_pairing", players=sorted(corrected[0]))
    assert corrected[0] not in await boards()
    await club.do("join_tournament", player="gus")
    await club.do("withdraw", player="ann")
    await club.do("request_bye", player="bob")
    assert {"bob"} in await boards()
    assert set().union(*await boards()) == {"bob", "cy", "dee", "eve", "fay", "gus"}

    shown = await provisional()
    await club.do("announce", text="Five minutes")
    assert (await club.do("get_tournament"))["next_games"] == shown
    await club.do("start_round")
    report = await club.do("get_tournament")
    assert report["games"] == shown and "next_games" not in report


async def test_provisional_pairings_that_a_change_overtakes_are_never_shown(server, monkeypatch):
    settings = {"format": "swiss", "rounds": 2, "over_the_board": True, "manual": True}
    club = await Club(server).open("ann bob cy dee", **settings)
    started, withdrawn = asyncio.Event(), asyncio.Event()

    async def engine(problem):
        started.set()
        await withdrawn.wait()
        return await engine_in_process(problem)

    monkeypatch.setattr(dutch, "run_engine", engine)
    for number in (1, 2):
        await club.do("set_result", number=number, scores=[1, 0])
    await club.do("get_tournament")
    await started.wait()
    await club.do("withdraw", player="ann")
    withdrawn.set()
    games = (await club.until(lambda report: "next_games" in report))["next_games"]
    assert {name for game in games for name in game["players"]} == {"bob", "cy", "dee"}

    first, second = games[0]["players"]
    answer = await club.players[first].do("get_tournament", tournament="cup")
    report = msgspec.convert(answer, TournamentReport)
    assert tournament_report.next_game_text(report).endswith(f"is {first} - {second}.")
    assert "Provisional pairings of round 2:" in tournament_report.report_lines(report)
    assert [game["round"] for game in tournament_report.report_json(report)["games"]] == [1, 1]


async def test_a_long_export_comes_in_parts_of_one_text(server, monkeypatch):
    club = await Club(server).open("ann bob", over_the_board=True)
    whole = (await club.do("export_tournament", format="html"))["text"]
    monkeypatch.setattr(tournament_exports, "_CHARACTERS_PER_REPLY", 500)
    parts = [await club.do("export_tournament", format="html")]
    await club.do("set_result", number=1, scores=[1, 0])
    assert "interrupted" in await club.refusal("export_tournament", format="csv", offset=500)
    while offset := parts[-1].get("next"):
        parts.append(await club.do("export_tournament", format="html", offset=offset))
    assert len(parts) > 2 and "".join(part["text"] for part in parts) == whole


async def test_berserk_halves_the_clock_and_drops_the_increment(server):
    clock = {"base": 120, "increment": 2}
    club = await Club(server).open("ann bob", format="arena", minutes=5, game="chess", clock=clock)
    (white, black), table = await club.sit(1)
    await white.do("berserk", table=table)
    first, second = (await play_moves([white, black], table, "e2e4 e7e5 d2d4 d7d5"))["clocks"]
    assert 30 < first <= 60 and second > 90
    assert (await black.ask("berserk", table=table))["code"] == "not_allowed"
    await black.do("resign", table=table)
    assert "went berserk" in (await club.game(1, over=True))["note"]


async def test_the_ai_enters_and_plays_whoever_has_the_bye(stopped_server):
    club = Club(await stopped_server.start(workers=1))
    await club.open("ann bob", format="swiss", rounds=2, bye_level=1, manual=True, start=False)
    await club.do("join_tournament", player="ai:level=1")
    await club.do("start_round")
    bob = club.players["bob"]
    friendly = (await bob.until("invitation"))["info"]
    assert [seat["name"] for seat in friendly["seats"]] == ["bob", "ai:level=1"]
    await bob.do("join", table=friendly["table"])
    (ann,), table = await club.sit(1, ["ann"])
    await ann.do("resign", table=table)
    assert {
        row["name"]: row["points"]
        for row in (await club.until(lambda r: not r["info"].get("games_playing")))["standings"]
    } == {"ai:level=1": 1, "bob": 1, "ann": 0}
    await club.do("start_round")
    assert (await bob.result(friendly["table"]))["reason"] == "the next round has begun"


async def test_only_an_organiser_organises_and_bad_settings_are_named(server):
    club = await Club(server).open("ann", start=False)
    for kind, fields in [
        ("start_round", {}),
        ("reschedule", {"pause": 1}),
        ("finish_tournament", {}),
        ("set_result", {"number": 1, "scores": [1, 0]}),
        ("play_over_the_board", {"number": 1}),
        ("add_time", {"seconds": 1}),
        ("forbid_pairing", {"players": ["a", "b"]}),
        ("remove_player", {"player": "ann"}),
        ("announce", {"text": "hi"}),
        ("withdraw", {"player": "olga"}),
        ("join_tournament", {"player": "ai"}),
        ("create_tournament", {"name": "x", "settings": {"game": "chess"}}),
    ]:
        assert "only an organiser" in await club.refusal(kind, "ann", **fields)
    for name, settings, cause in [
        ("cUP", {}, "named Cup already"),
        ("x" * 65, {}, "1 to 64 characters"),
        ("a\x1b[0m", {}, "no control characters"),
        ("x", {"minutes": 5}, "only an arena"),
        ("x", {"format": "arena", "rounds": 3}, "no rounds"),
        ("x", {"game": "chss"}, "chss"),
    ]:
        fields = {"name": name, "settings": {"game": "chess", **settings}}
        assert cause in await club.refusal("create_tournament", **fields)
    assert "needs 2 players" in await club.refusal("start_round")
    assert "nobody here" in await club.refusal("join_tournament", player="zed")
    guest = await server.client(guest=True)
    assert "register a name" in (await guest.ask("join_tournament", tournament="cup"))["message"]


async def test_a_resent_request_has_no_second_effect(server):
    club = await Club(server).open(
        "ann bob", manual=True, rounds=3, over_the_board=True, start=False
    )
    settings = {"game": "go"}
    for _ in range(2):
        await club.organiser.do("create_tournament", id="once", name="Go", settings=settings)
        await club.do("start_round", id="start")
        await club.do("set_result", number=1, scores=[1, 0])
    assert (await club.do("get_tournament"))["info"]["round"] == 1


@pytest.mark.parametrize("lost", ["the result", "the tables", "the table's end"])
async def test_a_restart_between_two_commits_loses_nothing(server, monkeypatch, lost):
    club = await Club(server).open("ann bob", rounds=2, start=lost != "the tables")
    stuck = asyncio.Event()

    async def never(*_):
        stuck.set()
        await asyncio.Future()

    with monkeypatch.context() as patch:
        if lost == "the result":
            patch.setattr(event_log, "append", never)
            await club.play(1)
        elif lost == "the tables":
            patch.setattr(game_tables, "table_for", never)
            await club.organiser.send("start_round", tournament="cup")
        else:
            await club.sit(1)
            patch.setattr(game_tables.GameTables, "_end", lambda *_: stuck.set())
            await club.do("set_result", number=1, scores=[1, 0])
        await stuck.wait()
    await server.start()
    await club.connect(club.players)
    if lost == "the tables":
        await club.play(1)
    await club.play(2)
    assert [each["result"] for each in (await club.over())["games"]] == ["1-0", "1-0"]
    assert not server.services.tables


async def test_the_log_takes_a_retry_and_refuses_a_second_writer(server_on_each_database):  # noqa: F811
    server = await server_on_each_database.start()
    await Club(server).open("", start=False)
    key, store = (
        (await server.services.tournaments.find("cup")).tournament.id,
        server.services.store,
    )
    for _ in range(2):
        await store.write(queries.append, key, 1, 1, ["ours"], {})
    with pytest.raises(queries.LogConflict):
        await store.write(queries.append, key, 1, 1, ["theirs"], {})
    assert len(await store.read(queries.load, key)) == 2


async def test_berserk_drops_the_overtime_and_everyone_is_told(server):
    clock = {"base": 600, "periods": 3, "period": 5}
    club = await Club(server).open("ann bob", format="arena", minutes=5, game="chess", clock=clock)
    (white, black), table = await club.sit(1)
    await white.do("berserk", table=table)
    told = await black.until("update", clocks=[300, 615])
    assert [seat.get("clock") for seat in told["info"]["seats"]] == [{"base": 300}, None]
    await play_moves([white, black], table, "e2e4 e7e5 d2d4 d7d5")
    before = server.services.tables[table].table
    assert 200 < before.clocks[0] <= 300
    await server.start()
    assert server.services.tables[table].table == before
