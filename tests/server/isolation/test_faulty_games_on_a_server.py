"""Users' games that hang, eat memory or crash, on a real server with real rules processes."""

import contextlib
import json
import os
import sqlite3
import sys
import tempfile
import threading

import pytest

from plyhall_games.core.errors import FaultyGame
from plyhall_games.core.registry import shared_instance
from plyhall_games.plugins import discovery
from plyhall_games.plugins.environment import GameFile
from plyhall_server.common.limits import ServerLimits
from plyhall_server.isolation import pool
from plyhall_server.isolation.process import RulesProcess
from plyhall_server.isolation.user_games import default_rules
from tests.support.servers import ME, RANDOM, ai, moves_in, open_client, play_moves
from tests.support.services import eventually

GAME = """\
import ctypes, os, time
from plyhall_games.core.game import Facts, Game

def misbehave(how):
    while how == "loop": pass
    if how == "loop_in_c": sum(range(10**15))
    if how == "sleep": time.sleep(1000)
    if how == "memory": bytearray(2**33)
    if how == "crash": ctypes.string_at(0)
    if how == "exit": os._exit(3)

class Words(Game):
    facts = Facts(name="words", options={"start": "a"})
    def __init__(self, start="a"): misbehave(start)
    def initial_state(self): return ()
    def player(self, state): return len(state) % 2
    def actions(self, state):
        print("A game may print.")
        misbehave(state and state[-1])
        return ["a", "b"]
    def successor(self, state, action): return (*state, action)
    def is_end(self, state): return len(state) == 4
    def utility(self, state): return (1, -1)
    def parse_move(self, state, text):
        return text if text in FAULTS else super().parse_move(state, text)

FAULTS = ["loop", "loop_in_c", "sleep", "memory", "crash", "exit"]
"""
STARTS = (
    GAME
    + """\
Words.start_positions = lambda self: ["a", "b"]
Words.parse_position = lambda self, text: tuple(text)
Words.position_text = lambda self, state: "".join(state)
"""
)
WAITS = """\
def parse_move(self, state, text):
    if text.startswith("wait"):
        open(path := os.path.join(r"{folder}", text), "w").close()
        while os.path.exists(path): time.sleep(0.01)
    return "a"
Words.parse_move = parse_move
"""
RANDOM_ENTRANTS = [{"kind": "random", "name": name} for name in ("one", "two")]
LIMITS = {"rules_seconds": 0.5}


@pytest.fixture
def offer(tmp_path, monkeypatch):
    """Makes a file known by name, as `serve --game` does, without running it."""

    def offer(text=GAME):
        (path := tmp_path / "words.py").write_text(text)
        file = GameFile("words", str(path), "", "0", str(path))
        monkeypatch.setenv("PLYHALL_LOADED_GAMES", json.dumps([file]))
        discovery.register_file(file)

    yield offer
    discovery.LOADERS.pop("words", None)
    discovery.CONTENT_HASHES.pop("words", None)


@pytest.fixture
async def server(offer, stopped_server, monkeypatch):
    """A server that fails the test if its event loop ever waits for a rules process."""
    call, on_the_loop = RulesProcess.call, []

    def note(process, function, *arguments):
        if threading.current_thread() is threading.main_thread():
            on_the_loop.append((function.__name__, arguments))
        return call(process, function, *arguments)

    monkeypatch.setattr(RulesProcess, "call", note)
    offer()
    yield await stopped_server.start(limits=LIMITS)
    await stopped_server.stop()
    assert on_the_loop == []


@pytest.mark.parametrize(
    ("move", "cause"),
    [
        ("loop", "words.py:5: in misbehave: no answer within 0.5 s"),
        ("loop_in_c", "words.py:6: in misbehave: no answer within 0.5 s"),
        ("sleep", "words.py:7: in misbehave: no answer within 3 s"),
        ("memory", "words.py:8: in misbehave: MemoryError"),
        ("crash", "words.py:9: in misbehave: Python crashed (Segmentation fault)"),
        ("exit", "its process ended with status 3"),
    ],
)
async def test_a_fault_ends_its_own_table_and_says_where(server, move, cause, monkeypatch):
    if move != "sleep":  # On a busy machine, the limit on the wall clock would come first.
        monkeypatch.setattr("plyhall_server.isolation.process._WALL_SECONDS_PER_CPU_SECOND", 1000)
    carol, dave, sound = await server.pair("words")
    await play_moves([carol, dave], sound, "a b")
    alice, _, faulty = await server.pair("words")
    await alice.send("move", table=faulty, turn=1, move=move)
    assert (await alice.result(faulty))["reason"] == f"an error in the game: {cause}"
    await play_moves([carol, dave], sound, "b a", first_turn=3)
    assert (await carol.result(sound))["scores"] == [1, 0]


@pytest.fixture
async def hang_a_table(server, offer, tmp_path):
    """Opens a table whose first move hangs in the rules until a file is deleted."""
    await server.stop()
    offer(GAME + WAITS.format(folder=tmp_path))
    await server.start(limits={"rules_seconds": 600})

    async def hang(name):
        player, _, table = await server.pair(f"words:start={name}")
        await player.send("move", table=table, turn=1, move=f"wait_{name}")
        return tmp_path / f"wait_{name}"

    return hang


async def test_tables_go_on_while_others_of_their_game_hang(server, hang_a_table):
    carol, dave, sound = await server.pair("words")
    for turn, name in enumerate(["x", "y"]):
        await eventually((await hang_a_table(name)).exists)
        await play_moves([carol, dave], sound, "a b", first_turn=1 + 2 * turn)
    assert (await carol.result(sound))["scores"] == [1, 0]


async def test_a_game_has_a_bounded_number_of_processes(server, hang_a_table, monkeypatch):
    monkeypatch.setattr(pool, "MAX_PROCESSES", 1)
    monkeypatch.setattr(pool, "_OVERDUE_SECONDS", 0)
    monkeypatch.setattr(pool, "RulesProcess", None)
    carol, _, sound = await server.pair("words")
    hanging = await hang_a_table("x")
    await eventually(hanging.exists)
    await carol.send("move", table=sound, turn=1, move="a")
    await eventually(default_rules("words").pool._queue.locked)
    hanging.unlink()
    assert moves_in(await carol.until("update", turn=2)) == ["a"]


async def test_a_whole_game_is_played_and_read_back_without_its_code_in_the_server(server):
    modules = set(sys.modules)
    await server.start(limits=LIMITS, workers=1)
    alice = await server.client("alice")
    created = await alice.do("create", game="words:start=b", seats=[ME, ai(1)], view=True)
    table = created["table"]
    await (await server.client()).do("watch", table=table, view=True)
    assert [each["move"] for each in created["choices"]] == ["a", "b"]
    assert (await alice.move(table, 1, "z"))["code"] == "illegal_move"
    assert (await alice.do("hint", table=table))["line"]
    assert moves_in(await alice.move(table, 1, "A")) == ["a"]
    await alice.until("update", turn=3)
    await alice.do("resign", table=table)

    await server.start(limits=LIMITS)
    alice = await server.client("alice")
    assert len((await alice.do("get_games"))["games"]) == 1
    assert len(moves_in(await alice.do("watch", table=table, view=True))) == 2
    assert (await alice.do("get_board", table=table, plies=1))["board"]["notes"] == ["('a',)"]
    assert len((await alice.do("get_records"))["records"][0]["moves"]) == 2
    assert moves_in(await alice.move(table, 1, "A"))[0] == "a"
    assert not any(name.startswith("plyhall_user_game") for name in set(sys.modules) - modules)


async def test_a_constructor_that_hangs_refuses_only_its_request(server):
    alice = await server.client("alice")
    refusal = await alice.ask("create", game="words:start=loop", seats=[ME, RANDOM])
    assert "words.py:5: in misbehave: no answer" in refusal["message"]
    await alice.do("create", game="words", seats=[ME, RANDOM])


@pytest.mark.parametrize("settings", [{}, {"clock": {"base": 600}}])
async def test_a_stored_table_that_hangs_stops_no_restart(server, settings):
    alice, bob, table = await server.pair("words", **settings)
    await play_moves([alice, bob], table, "a b")
    await server.stop()
    with contextlib.closing(sqlite3.connect(server.database)) as database, database:
        database.execute("""UPDATE events SET body = replace(body, '"b"', '"loop"')""")
    await server.start(limits=LIMITS)
    back = await (await server.client("alice")).do("join", table=table)
    assert "words.py:5: in misbehave: no answer" in back["result"]["reason"]


def test_a_process_leaves_no_file_behind_if_its_server_is_killed(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    with contextlib.closing(RulesProcess(ServerLimits())) as process:
        with pytest.raises(FaultyGame, match=r"Python crashed \(Aborted\)"):
            process.load(os.abort)
        assert list(tmp_path.iterdir()) == []


async def test_a_file_that_crashes_as_it_loads_is_left_out(offer, stopped_server, caplog):
    offer(GAME + 'misbehave("crash")\n')
    guest = await (await stopped_server.start()).client()
    assert "words" not in [game["name"] for game in guest.welcome["games"]]
    assert "words.py:9: in misbehave: Python crashed" in caplog.text


async def test_serve_runs_no_game_file_itself(shell):
    note = "open('runners', 'a').write(f'{os.getpid()} ')\n"
    (shell.folder / "words.py").write_text(GAME.replace("print(", "str(") + note)
    process, url = shell.serve("--game", "words.py")
    alice = await open_client(url, "alice")
    await alice.do("create", game="words", seats=[ME, RANDOM])
    await alice.socket.close()
    assert str(process.pid) not in (shell.folder / "runners").read_text().split()


async def test_a_match_from_a_book_is_played_in_the_rules_process(server):
    runner = await server.client("runner")
    await runner.do("add_openings", first=0, openings=[{"moves": ["A", "b"]}])
    settings = {"game": "words", "games": 2, "entrants": RANDOM_ENTRANTS, "book": "two plies"}
    await runner.do("start_match", name="cup", settings=settings)
    assert (await runner.until("match_report", finished=True))["games"] == 2


async def test_starts_are_drawn_for_a_users_game(server, offer):
    await server.stop()
    offer(STARTS)
    await server.start(limits=LIMITS)
    alice = await server.client("alice")
    assert (await alice.do("create", game="words", seats=[ME, RANDOM]))["info"]["start"] in "ab"
    settings = {"game": "words", "games": 4, "entrants": RANDOM_ENTRANTS}
    await alice.do("start_match", name="cup", settings=settings)
    await alice.until("match_report", finished=True)
    records = (await alice.do("get_records", match="cup"))["records"]
    assert sorted(each["info"]["start"] for each in records) == ["a", "a", "b", "b"]


async def test_a_match_that_cannot_set_up_a_table_says_where(server, offer):
    await server.stop()
    offer(STARTS + 'Words.parse_position = lambda self, text: misbehave("loop")\n')
    await server.start(limits=LIMITS)
    runner = await server.client("runner")
    settings = {"game": "words", "games": 2, "entrants": RANDOM_ENTRANTS}
    await runner.do("start_match", name="cup", settings=settings)
    assert "words.py:5: in misbehave: no answer" in (await runner.until("error"))["message"]


async def test_a_seek_that_hangs_delays_no_seek_for_another_game(server, offer):
    await server.stop()
    offer(GAME + 'Words.initial_state = lambda self: misbehave("sleep")\n')
    await server.start(limits={"rules_seconds": 60})
    alice, bob = await server.client("alice"), await server.client("bob")
    await alice.send("seek", id="hangs", game="words")
    await eventually(server.services.lobby.seek_lock("words").locked)
    assert (await bob.do("seek", game="chess"))["status"] == "waiting"


async def test_a_game_that_crashes_only_the_ai_ends_its_table(server, offer):
    await server.stop()
    offer(
        GAME
        + 'if "worker_process" in __import__("sys").argv[0]:\n'
        + "  Words.successor = lambda *_: os._exit(3)\n"
    )
    await server.start(limits=LIMITS, workers=1)
    alice = await server.client("alice")
    table = (await alice.do("create", game="words", seats=[ai(8), ME]))["table"]
    reason = (await alice.result(table))["reason"]
    assert reason == "an error in the game: the AI cannot search it: 3 workers died on this job"


async def test_rules_that_have_left_the_cache_are_not_made_on_the_loop(server):
    await server.start(limits=LIMITS, workers=1)
    alice = await server.client("alice")
    table = (await alice.do("create", game="words:start=b", seats=[ME, ai(1)]))["table"]
    shared_instance.cache_clear()
    await alice.do("hint", table=table)
    await alice.do("resign", table=table)
    await alice.do("watch", table=table)
    shared_instance.cache_clear()
    await alice.do("rematch", table=table)
