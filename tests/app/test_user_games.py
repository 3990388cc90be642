"""A user's own game: in each command, on an operator's server, and with each usual mistake."""

import functools
import operator

import pytest

from plyhall.runtime import user_games
from plyhall_ai.engine.engine import Engine
from plyhall_protocol.jobs.job import Job, SearchLimits
from tests.support import needs
from tests.support.paths import CHECKOUT
from tests.support.processes import read_until, tell
from tests.support.servers import ME, RANDOM, ai, open_client
from tests.support.tree_files import FILE_VARIANTS

ROOT = CHECKOUT
NIM, RACE = ((ROOT / "games/examples" / name).read_text() for name in ("nim.py", "dice_race.py"))
TAKING = "heaps[heap] -= taken"
BRITTLE = NIM.replace(TAKING, f"{TAKING} // (action != (2, 5))")


def test_the_examples_are_short_and_the_ai_suits_each(command):
    for text, algorithm in ((NIM, "Monte Carlo tree search"), (RACE, "expectiminimax")):
        assert len(text.splitlines()) < 60
        assert algorithm in command.run("check", command.write("game.py", text), "--games", 20)


def test_nim_is_solved_by_the_rule_of_exclusive_or(command):
    game = command.write("nim.py", NIM)
    for moves, heaps in (
        ("", (3, 4, 5)),
        ("a2 b1", (1, 3, 5)),
        ("a1 c5 b1 a1", (1, 3)),
        ("a3 c1", (4, 4)),
    ):
        is_won = functools.reduce(operator.xor, heaps) != 0
        assert command.solve(game, "--moves", moves)["value"][0] == ("1" if is_won else "-1")
    assert command.solve("nim.py:heaps=1")["line"] == ["a3"]
    job = Job(user_games.game_spec(game), limits=SearchLimits(nodes=100_000))
    assert Engine(1).search(job).move == "a2"


@pytest.mark.parametrize("name", ["play", "check"])
def test_a_loop_at_the_top_level_is_named_by_its_line(command, monkeypatch, name):
    monkeypatch.setattr(user_games, "_MAX_LOAD_SECONDS", 0.2)
    game = command.write("loop.py", "import os\nwhile True: os.getpid()\n")
    assert "loop.py:2: TimeoutError: not finished within 0.2 s" in command.complaint(name, game)


def test_the_dice_race_is_solved(command):
    @functools.cache
    def worth(own, other):
        def after(gain):
            return 1 if own + gain >= 12 else -worth(other, own + gain)

        return max(after(3), (4 * after(1) + after(5) + after(6)) / 6)

    above, below = command.solve(command.write("race.py", RACE))["value"][0].split("/")
    assert int(above) / int(below) == pytest.approx(worth(0, 0))


def test_a_game_reads_the_same_however_it_is_saved(command):
    text = NIM.replace('title="Nim"', 'title="Café"')
    ways = [FILE_VARIANTS[way] for way in ("Windows", "old Mac", "Latin-1", "UTF-16")]
    specs = {user_games.game_spec(command.write("nim.py", save(text))) for save in (str, *ways)}
    assert len(specs) == 1
    assert command.run("solve", "nim.py:heaps=1").startswith("Café: ")


def test_a_games_prints_its_neighbours_and_its_files_name_do_no_harm(command):
    command.write("nim_helper.py", "FIRST = 1")
    text = NIM.replace(TAKING, f"{TAKING}; print(heaps)").replace(
        "range(3, 3 +", "range(FIRST, FIRST +"
    )
    command.write("random.py", f"from nim_helper import FIRST\nprint('loading')\n{text}")
    assert command.solve("random.py")["value"] == ["-1", "1"]


@pytest.mark.parametrize(
    ("right", "wrong", "complaint"),
    [
        ("class Nim(Game):", "class Nim(Game)", "nim.py:13: SyntaxError"),
        ("import NamedTuple", "import Nothing", "nim.py:3: ImportError"),
        ("Nim(Game)", "Nim", "no subclass of plyhall.Game"),
        ("def is_end", "def is_over", "Nim must define is_end()"),
        ("facts = ", "about = ", 'needs facts, as in: facts = Facts(name="nim")'),
        ('name="nim"', 'name="my nim"', "must be up to 40 letters"),
        ("rules=", 'settings={"Heaps": ["heaps=2"]}, rules=', "must give each row its choices"),
        ("rules=", 'settings={"Heaps": {"piles=2": "2"}}, rules=', "has no option 'piles'"),
        ("self, heaps=3", "self", "must take just the options in its facts"),
        ("State(tuple(heaps)", "State(heaps", "successor() must give a hashable state"),
        ("return State(tuple(heaps)", "State(tuple(heaps)", "successor() returns None"),
        ("return state.mover\n", "return state.mover + 1\n", "gives 2, which is no seat"),
        ("not any(state.heaps)", "False", "actions() is empty, yet is_end() is false"),
        ("(-1, 1) if state.mover == 0 else (1, -1)", "1", "a number for each seat, such as"),
        ("(-1, 1) if state.mover == 0 else (1, -1)", "(1, 0)", "needs zero_sum=False"),
        ("{self.names[heap]}{taken}", "{taken}", "two actions are written alike"),
        (TAKING, "heaps[heap + 3] -= taken", "nim.py:40: in successor: IndexError"),
        (TAKING, "raise SystemExit", "nim.py:40: in successor: SystemExit"),
        (TAKING, "heaps[heap] -= __import__('random').randint(1, taken)", "leave all randomness"),
        ("def end_reason", "def evaluate", "evaluate() must give a number"),
        ("return View(", "return dict(", "view() must give a plyhall.View"),
        ('title="Nim"', "hidden_information=True", "must define observation()"),
        ("class Nim(Game):", "class Other(Game): ...\nclass Nim(dict):", "Other must define"),
    ],
)
def test_check_explains_a_mistake(command, right, wrong, complaint):
    assert right in NIM
    assert complaint in command.complaint(
        "check", command.write("nim.py", NIM.replace(right, wrong))
    )


def test_a_class_and_options_follow_the_path(command):
    command.write("two.py", f"{NIM}\nclass Misere(Nim):\n    utility = lambda self, state: (0, 0)")
    assert "name one, as in two.py:Nim" in command.complaint("solve", "two.py")
    assert command.solve("two.py:Misere,heaps=1")["value"] == ["0", "0"]
    assert "heaps must be from 1 to 8" in command.complaint("solve", "two.py:Nim,heaps=9")


def test_play_watch_and_match_share_a_private_server(shell):
    (shell.folder / "nim.py").write_text(NIM)
    player = shell.start("play", "nim.py", "--vs", "ai")
    read_until(player.stdout, "Your move")
    watcher = shell.start("watch")
    read_until(watcher.stdout, "a  | | |")
    tell(player, "c5")
    read_until(watcher.stdout, "plays c5")
    assert "plays b1" in read_until(player.stdout, "Your move")
    bot = f"py:{ROOT}/clients/examples/playout_bot.py"
    flags = "--games", 2, "--no-book", "--movetime", 0.01, "--margin", 60, "--concurrency", 1
    (report,) = shell.json("match", "nim.py:heaps=1", bot, "random", *flags, "--out", "games.jsonl")
    assert (report["games"], report["forfeits"]) == (2, 0)
    assert report["game"].startswith("nim@") and not (shell.home / "server.json").exists()


async def test_an_operator_adds_games_and_one_that_raises_ends_only_its_own_table(shell):
    (shell.folder / "nim.py").write_text(BRITTLE)
    (shell.folder / "racing.py").write_text(RACE)
    (package := shell.folder / "racing-1.dist-info").mkdir()
    (package / "METADATA").write_text("Name: racing\nVersion: 1")
    (package / "entry_points.txt").write_text(
        "[plyhall.games]\nrace = racing:DiceRace\nbroken = racing:Missing"
    )
    _, url = shell.serve("--game", "nim.py", workers=1, env={"PYTHONPATH": str(shell.folder)})
    alice = await open_client(url, "alice")
    offered = {game["name"] for game in alice.welcome["games"]}
    assert {"nim", "race"} <= offered and "broken" not in offered
    race, nim, doomed = [
        (await alice.do("create", game=game, seats=[ME, RANDOM]))["table"]
        for game in ("race", "nim:heaps=2", "nim")
    ]
    fault = "an error in the game: nim.py:40: in successor: ZeroDivisionError"
    assert (await alice.move(doomed, 1, "c5"))["message"].startswith(fault)
    assert (await alice.result(doomed))["reason"].startswith(fault)
    searched = (await alice.do("create", game="nim", seats=[ai(8), ME]))["table"]
    assert (await alice.result(searched))["reason"].startswith(fault)
    for table, move in ((race, "walk"), (nim, "a1")):
        assert (await alice.move(table, 1, move))["type"] == "update"

    for path in ("racing.py", str(shell.folder / "racing.py"), "racing:DiceRace"):
        error = await alice.ask("create", game=path, seats=[ME, RANDOM])
        assert "no game is named" in error["message"]
    await alice.socket.close()

    elsewhere = "random", "random", "--games", 2, "--no-book", "--server", url, "--as", "bob"
    (report,) = shell.json("match", "nim:heaps=2", *elsewhere, "--game", "nim.py", home="bob")
    assert (report["games"], report["forfeits"]) == (2, 0)


def test_a_file_is_never_sent_to_another_server(command):
    command.write("nim.py", NIM)
    for words in (["play"], ["watch"], ["bot", "--player", "random"]):
        complaint = command.complaint(*words, "nim.py", "--server", "127.0.0.1:1")
        assert "cannot go with --server" in complaint


def test_the_tutorials_game_works_as_it_is_printed(command):
    page = (ROOT / "docs/guide/own-games.md").read_text()
    game = command.write("sticks.py", page.split("```python\n")[1].split("```")[0])
    assert "keeps the rules interface" in command.run("check", game, "--games", 20)
    assert command.solve(game)["line"][0] == "2"
    assert "pruned" in command.run("solve", game, "--moves", "2 3", "--explain")


BLUFFER = """
import plyhall

class Bluffer(plyhall.Bot):
    def move(self, turn):
        (own,), bids, shown = turn.observation
        assert turn.observation.own == (own,) and not shown and turn.rules.dice == 1
        return "liar" if bids else f"1x{own}"
"""


def test_sandboxed_bots_get_the_rules_and_observations_of_a_users_game(shell):
    needs.program("bwrap")
    for name in ("ann", "bob"):
        (shell.folder / "class" / name).mkdir(parents=True)
        (shell.folder / "class" / name / "bot.py").write_text(BLUFFER)
    game = ROOT / "games/examples/liars_dice.py"
    flags = ["--sandbox", "--games", 2, "--concurrency", 1]
    (report,) = shell.json("match", game, "class", *flags)
    assert (report["games"], report["forfeits"]) == (2, 0)
    assert [player["wins"] for player in report["players"]] == [1, 1]
