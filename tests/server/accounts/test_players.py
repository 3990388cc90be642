import pytest

from plyhall_protocol.errors import RequestError
from plyhall_server.accounts.names import checked_display_name
from plyhall_server.store.queries import ratings
from tests.support.servers import ME, OPEN, RANDOM, play_moves, user


@pytest.mark.parametrize(
    "name", ["Anna Müller", "J. R. O'Neill-Smith", "Анна Каренина", "山田 太郎", "विश्वनाथन आनंद"]
)
def test_a_display_name_may_be_in_any_script(name):
    assert checked_display_name(f"  {name}\n").text == name


@pytest.mark.parametrize(
    "name",
    [
        "Anna (alice)",
        "\N{CYRILLIC SMALL LETTER A}lice",
        "Anna\N{RIGHT-TO-LEFT OVERRIDE}",
        "\N{HANGUL FILLER}",
        "al\N{VARIATION SELECTOR-16}ice",
        "\x1b[31mAnna",
        "=SUM(A1)",
        "-1",
        "ai:level=8",
        "Organiser",
        "x" + 9 * "\N{COMBINING ACUTE ACCENT}",
        "x" * 41,
    ],
)
def test_a_display_name_cannot_pass_for_something_else(name):
    with pytest.raises(RequestError):
        checked_display_name(name)


async def test_a_display_name_is_nobody_elses_and_is_sent_beside_the_name(server_on_each_database):
    server = await server_on_each_database.start()
    anna, bob = await server.client("anna.m"), await server.client("bob")
    await anna.do("set_display_name", display_name="Anna Müller")
    for taken in ("anna muller", "ANNA-MÜLLER", "Anna M"):
        assert (await bob.ask("set_display_name", display_name=taken))["code"] == "name_taken"
    await bob.do("set_display_name", display_name="Bob")
    table = (await bob.do("create", game="chess", seats=[ME, OPEN], rated=True))["table"]
    seats = (await anna.do("join", table=table))["info"]["seats"]
    await play_moves([bob, anna], table, "f3 e5 g4 Qh4")
    await anna.do("say", table=table, text="Thanks")
    shown = [
        seats[1],
        (await bob.do("get_games"))["games"][0]["info"]["seats"][1],
        (await bob.do("get_ratings"))["ratings"][0],
        await bob.until("chat"),
        await bob.do("get_profile", name="ANNA.M"),
    ]
    assert {(each["name"], each["display_name"]) for each in shown} == {("anna.m", "Anna Müller")}
    assert (await bob.do("get_lobby"))["display_names"] == {"anna.m": "Anna Müller", "bob": "Bob"}
    assert "display_name" not in await anna.do("set_display_name", display_name=" ")


async def test_a_profile_has_a_graph_from_the_first_game_to_the_last(server_on_each_database):
    server = await server_on_each_database.start()
    alice = await server.client("alice")

    def play(connection):
        players = ["alice", "ai:level=3"]
        return [ratings.rate_game(connection, "go", players, [1, 0])[0] for _ in range(120)]

    changes = await server.services.store.write(play)
    (go,) = (await alice.do("get_profile", name="alice"))["ratings"]
    line = [rating for _, rating in go["history"]]
    assert (go["games"], len(line), line) == (120, 100, sorted(line))
    assert [line[0], line[-1]] == pytest.approx([1500 + changes[0], go["rating"]], abs=0.1)
    assert "created" not in await alice.do("get_profile", name="ai:level=3")
    assert (await alice.ask("get_profile", name="nobody"))["code"] == "not_found"


async def test_my_games_begin_with_those_that_wait_for_me_even_after_a_restart(server):
    alice, bob, theirs = await server.pair()
    await alice.move(theirs, 1, "e4")
    mine = (await alice.do("create", game="chess", seats=[ME, RANDOM], clock={"base": 60}))["table"]
    invited = (await bob.do("create", game="go", seats=[ME, user("alice")]))["table"]
    await server.start()
    games = (await (await server.client("alice")).do("get_my_games"))["games"]
    assert [
        (
            each["summary"]["info"]["table"],
            each["seat"],
            "my_turn" in each,
            each.get("seconds_left"),
        )
        for each in games
    ] == [(mine, 0, True, 60), (invited, 1, True, None), (theirs, 0, False, None)]


async def test_a_qr_code_is_a_square_with_a_border_and_finder_patterns(server):
    visitor = await server.client()
    rows = (await visitor.do("get_qr_code", url="http://192.0.2.7:8765/#/table/abc"))["rows"]
    assert {len(row) for row in rows} == {len(rows)}
    assert set("".join(rows[:4])) == {"0"}
    assert rows[4].startswith("000011111110") and rows[4].endswith("011111110000")
    for url in ("javascript:alert(1)", "http://" + "x" * 300):
        assert (await visitor.ask("get_qr_code", url=url))["code"] == "bad_request"
