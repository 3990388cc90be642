"""The Python API, the command line and what it prints for programs may grow, but never change."""

import csv

import pytest

from plyhall_clients.players.specs import parse_player
from tests.promises.app_surface import (
    as_lines,
    broken_promises,
    command_surface,
    promised,
    python_surface,
)
from tests.promises.test_stored_database import FOLDER, restore
from tests.support.servers import token_of

# Their keys are a game's own words.
FREE_FORM = ("strategy", "endings", "hands", "by", "rows")
JSON_TYPES = {bool: "boolean", int: "number", float: "number", str: "string", list: "list"}


def assert_kept(before, now):
    assert not (broken := list(broken_promises(before, now))), "\n".join(broken)
    new = as_lines({name: traits for name, traits in now.items() if name not in before})
    assert not new, f"add these to app_surface.txt:\n{''.join(new)}"


def shape_of(name, value, surface):
    """Adds each key's path and type. A null says nothing of the type."""
    traits = surface.setdefault(name, [])
    if value is not None and (kind := JSON_TYPES.get(type(value), "object")) not in traits:
        traits.append(kind)
    if isinstance(value, list):
        for item in value:
            shape_of(f"{name}[]", item, surface)
    elif isinstance(value, dict) and not name.endswith(FREE_FORM):
        for key, item in value.items():
            shape_of(f"{name} {key}", item, surface)


def printed_surface(outputs):
    surface = {}
    for name, objects in outputs.items():
        for each in objects:
            shape_of(f"json {name}", each, surface)
    return surface


def promised_of(outputs):
    return {name: each for name, each in promised("json").items() if name.split()[1] in outputs}


def test_the_python_api():
    assert_kept(promised("python"), python_surface())


def test_the_commands_flags_and_variables():
    assert_kept(promised("command"), command_surface())


def test_the_json_of_commands_that_need_no_server(command):
    suite = command.write("s.epd", '6k1/5ppp/8/8/8/8/8/R3K3 w - - bm Ra8#; id "one";\n')
    games = command.write("a.pgn", "1. e4 e5 1-0\n")
    tie = command.write("tie.json", '{"a": {"utility": [1, 0]}, "b": {"utility": [1, 2]}}')
    blunder = command.write("b.pgn", "1. f3 e5 2. g4 Qh4# 0-1\n")
    matrix = "[[(6,6),(2,7)],[(7,2),(0,0)],[(1,1),(-1,0)]]"
    river = "--board", "Ks8d5c3h2s", "--range", "AA, 76s", "--range", "QQ"
    command.run("solve", "subgames", "--out", "both.json")
    outputs = {
        "analyse": command.json("analyse", "chess", "--moves", "f3 e5 g4", "--depth", 2),
        "analyse--positions": command.json("analyse", "chess", "--positions", suite, "--depth", 2),
        "analyse--lines": command.json("analyse", "chess", "--lines", 2, "--depth", 2),
        "analyse--compare": command.json("analyse", "tictactoe", "--compare", "--depth", 2),
        "replay": command.json("replay", games),
        "solve": [
            command.solve("[[3,12,8],[2,4,6]]"),
            command.solve(tie),
            command.solve("subgames", "--against", "both.json"),
            command.solve("king-jack", "--exploitability", 0.1),
        ],
        "solve--matrix": [command.solve("--matrix", matrix)],
        "analyse--board": command.json("analyse", "holdem", *river, "--depth", 10),
        "bench": command.json("bench", "tictactoe"),
        "review": command.json("review", blunder, "--nodes", 500),
    }
    assert_kept(promised_of(outputs), printed_surface(outputs))


def test_the_json_and_csv_of_commands_that_use_a_server(shell):
    shell.serve()
    (shell.folder / "class.txt").write_text("ann\n")
    name, token = shell.run("token", "add", "--roster", "class.txt").stdout.strip().split(",")
    assert name == "ann"
    match = ["match", "connect4", "random", "random", "--games", 8, "--no-book", "--seed", 1]
    report = shell.json(*match, "--sprt", "0,5", "--csv", "a.csv", "--token", token)
    shell.run("play", "tictactoe", "--vs", "random", "--rated", input="b2\nresign\n")
    outputs = {
        "match": report,
        "games": shell.json("games"),
        "ratings": shell.json("ratings"),
        "token-list": shell.json("token", "list"),
    }
    assert_kept(promised_of(outputs), printed_surface(outputs))
    heading, *_ = csv.reader((shell.folder / "a.csv").read_text("utf-8-sig").splitlines())
    columns = {f"csv match {name}": [f"column {n}"] for n, name in enumerate(heading, start=1)}
    assert_kept(promised("csv"), columns)


def test_the_json_of_a_clubs_commands(shell, command):
    restore(FOLDER / "club", club := f"sqlite:///{shell.folder}/club.db")
    outputs = {"db-copy": command.json("db", "copy", club, "copy.db")}
    shell.serve("--db", club, workers=1)
    dave = "--as", "dave", "--token", token_of("dave")
    command.run("player", "report", "bob", "Rude.", *dave)
    command.run("organiser", "silence", "bob", "--days", 1)
    outputs |= {
        "games--mine": command.json("games", "--mine", *dave),
        "player-show": command.json("player", "show", "alice"),
        "organiser-reports": command.json("organiser", "reports"),
        "organiser-sanctions": command.json("organiser", "sanctions"),
        "tournament-list": command.json("tournament", "list"),
        "tournament-show": command.json("tournament", "show", "Cup"),
        "status": command.json("status"),
    }
    assert_kept(promised_of(outputs), printed_surface(outputs))


def test_every_command_with_json_has_promised_its_keys():
    flags = (name.split() for name in command_surface() if name.endswith(" --json"))
    assert {f"json {'-'.join(words[2:-1])}" for words in flags} <= set(promised("json"))


@pytest.mark.parametrize(
    ("text", "meaning"),
    [
        ("ai", {"kind": "ai", "level": 8}),
        ("ai:level=3,name=ours", {"level": 3, "name": "ours"}),
        ("ai:depth=4,nodes=99,threads=2", {"depth": 4, "nodes": 99, "threads": 2}),
        *((f"ai:style={style}", {"style": style}) for style in ("exploit", "maxn", "paranoid")),
        ("ai:elo=1300", {"kind": "ai", "elo": 1300}),
        ("cmd:cat -u,dir=.,name=mine", {"kind": "cmd", "name": "mine"}),
        ("uci:cat,ponder=true", {"ponder": True}),
        ("random,name=dice", {"kind": "random", "name": "dice"}),
        ("user:ann", {"kind": "user", "name": "ann"}),
        ("uci:cat -u,option.Hash=8,depth=6", {"engine_options": {"Hash": "8"}, "depth": 6}),
        ("uci:cat,nodes=9,movetime=0.5,dir=.", {"kind": "uci", "nodes": 9, "movetime": 0.5}),
        ("gtp:cat,movetime=2,dir=.,name=go", {"kind": "gtp", "movetime": 2, "name": "go"}),
        (f"py:{__file__}:Mine", {"kind": "py", "name": "Mine"}),
    ],
    ids=lambda value: value[:12] if isinstance(value, str) else "",
)
def test_the_ways_to_write_a_player(text, meaning):
    spec = parse_player(text)
    assert {name: getattr(spec, name) for name in meaning} == meaning


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        ({"f a": None}, "f a is gone or renamed"),
        ({"f b": ["position 2", "max 9", "default 5"]}, "f b was promised 'default 4'"),
        ({"f b": ["position 3", "max 9", "default 4"]}, "f b was promised 'position 2'"),
        ({"f b": ["position 2", "max 8", "default 4"]}, "f b was promised 'max 9'"),
        ({"f c": ["required"]}, "f c is newly required"),
        ({"f b": ["position 2", "max 99", "default 4"], "f c": ["default 0"]}, None),
        ({"f a": ["position 1", "default 0"], "g": [], "g a": ["required"]}, None),
    ],
)
def test_only_additions_pass(change, complaint):
    before = {
        "f": [],
        "f a": ["position 1", "required"],
        "f b": ["position 2", "max 9", "default 4"],
    }
    now = {name: traits for name, traits in (before | change).items() if traits is not None}
    complaints = list(broken_promises(before, now))
    assert [each[: len(complaint or "")] for each in complaints] == [complaint] * bool(complaint)
