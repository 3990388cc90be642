"""Files that a release keeps under PLYHALL_HOME. Add samples; never change one."""

import json

import pytest
from filelock import FileLock

from plyhall.embedded.connecting import ClientOptions
from plyhall.embedded.discovery import start_in_background
from plyhall.runtime.data_dir import Home
from plyhall_clients.net.credentials import Credentials
from plyhall_clients.tui.game_setup import GameSetup
from plyhall_protocol.types import Clock, GameInfo, GameSetting

SERVER_RECORD = (
    '{"pid":4321,"url":"ws://127.0.0.1:8765","public_url":"wss://club.example:443",'
    '"operator_key":"the-key","build":"0.1.0+1","embedded":false,"database":"00ff"}'
)
TOKENS = {
    "tokens/home-4ea140588150/alice.token": "her-token-at-home\n",
    "tokens/ws_club.example_8765-e93c8c12bf02/bob.token": "his-token-at-the-club\n",
    "tokens/ws_club.example_8765-e93c8c12bf02/usual-name": "Bob\n",
}
LOBBY = (
    '{"game":"go","variant":"size=19","level":6,"seat":"random",'
    '"clock":{"base":300.0,"increment":3.0},"rated":true}'
)
LOBBY_WITH_A_RATING = (
    '{"game":"go","variant":"","level":null,"elo":1300,"even":false,"seat":"first","clock":'
    '{"base":600.0,"periods":5,"period":30.0},"rated":false,"settings":{"Board":"size=19"}}'
)
COUNTDOWN = """\
from plyhall import Facts, Game


class Countdown(Game):
    facts = Facts(name="countdown")

    def initial_state(self):
        return 4

    def player(self, state):
        return state % 2

    def actions(self, state):
        return ["down"]

    def successor(self, state, action):
        return state - 1

    def is_end(self, state):
        return state == 0

    def utility(self, state):
        return -1, 1
"""
COUNTDOWN_HASH = "d7609b1602"


def write(home, files):
    for name, text in files.items():
        (home / name).parent.mkdir(parents=True, exist_ok=True)
        (home / name).write_bytes(text.encode())


def kept_game(home, folder, name, note):
    """The copy and the note by which a game plays on, though its own file has gone."""
    copy = f"own-games/{folder}/{COUNTDOWN_HASH}/countdown.py"
    fields = [name, str(home / "gone/countdown.py"), "", COUNTDOWN_HASH, str(home / copy)]
    return {copy: COUNTDOWN, f"own-games/{folder}/{note}": json.dumps(fields)}


async def identity(options):
    endpoint = await options.locator()()
    return Credentials(Home.find().tokens, options.name).identify(endpoint.token_scope)


@pytest.mark.parametrize("later_fields", ["", ',"from_a_later_release":[1]'])
async def test_a_running_server_is_found_with_the_tokens_for_it(shell, later_fields):
    write(shell.home, {"server.json": SERVER_RECORD[:-1] + later_fields + "}", **TOKENS})
    with FileLock(shell.home / "server.lock"):
        endpoint = await ClientOptions().locator()()
        assert (endpoint.url, endpoint.operator_key) == ("ws://127.0.0.1:8765", "the-key")
        assert await identity(ClientOptions(name="Alice")) == ("Alice", "her-token-at-home")


async def test_a_token_and_a_name_are_kept_for_another_server(shell):
    write(shell.home, TOKENS)
    assert await identity(ClientOptions("club.example")) == ("Bob", "his-token-at-the-club")


async def test_an_api_token_is_kept_apart(shell):
    write(shell.home, {"tokens/ws_club.example_8765-e93c8c12bf02/bot.api-token": "its-token\n"})
    assert await identity(ClientOptions("club.example", "bot")) == ("bot", "its-token")


def test_two_releases_never_start_a_server_each(shell):
    shell.home.mkdir()
    with FileLock(shell.home / "start.lock"), pytest.raises(TimeoutError):
        start_in_background(Home.find())


def test_the_lobbys_settings(shell):
    write(shell.home, {"lobby.json": LOBBY})
    go = GameInfo(name="go", title="Go", seats=("B", "W"), has_ai=True, variants=("size=19",))
    wishes = GameSetup.load(Home.find().lobby_settings, [go])
    assert (wishes.spec, wishes.level, wishes.seat) == ("go:size=19", 6, "random")
    assert (wishes.clock, wishes.rated) == (Clock(300, 3), True)


def test_the_lobbys_rating_overtime_and_options(shell):
    write(shell.home, {"lobby.json": LOBBY_WITH_A_RATING})
    board = GameSetting(label="Board", choices=(("", "9x9"), ("size=19", "19x19")), usual="")
    go = GameInfo(name="go", title="Go", seats=("B", "W"), has_ai=True, settings=(board,))
    setup = GameSetup.load(Home.find().lobby_settings, [go])
    assert (setup.spec, setup.elo) == ("go:size=19", 1300)
    assert setup.clock == Clock(600, periods=5, period=30)


def test_a_game_that_was_offered_plays_on_in_the_same_database(shell):
    write(shell.home, kept_game(shell.home, "offered", "countdown", "countdown.note"))
    played = shell.run("play", "countdown", "--vs", "random", input="down\ndown\n").stdout
    assert "random (Second) wins" in played
    assert (shell.home / "plyhall.db").exists()


def test_a_game_that_was_played_from_a_file_keeps_its_name_and_its_records(shell):
    name = f"countdown@{COUNTDOWN_HASH}"
    write(shell.home, kept_game(shell.home, name, name, "game-file.json"))
    record = {"format": 1, "game": name, "players": ["a", "b"], "moves": [{"move": "down"}]}
    write(shell.folder, {"old.jsonl": json.dumps(record), "countdown.py": COUNTDOWN})
    assert [each["plies"] for each in shell.json("replay", "old.jsonl")] == [1]
    assert shell.run("replay", "old.jsonl", "--game", "countdown.py", home="another").stdout
