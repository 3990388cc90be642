"""The manual's examples work as they are printed, and everything that it names exists."""

import builtins
import re
import shlex
import shutil
from pathlib import Path

import chess
import pytest

from plyhall.cli.main import command_tree
from tests.support import needs

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]

# What a reader would supply. The rest is printed on the pages.
READERS_FILES = {
    "openings.pgn": "1. e4 e5 *\n",
    "games.pgn": "1. f3 e5 2. g4 Qh4# 0-1\n",
    "game.sgf": "(;SZ[9];B[ee])",
    "class.txt": "random,name=one\nrandom,name=two\n",
    "class.csv": "bob\ncarol\n",
    "wacnew.epd": "6k1/5ppp/8/8/8/8/8/R3K3 w - - bm Ra8#;\n",
    "centipede.efg": 'EFG 2 R "" { "A" "B" }\np "" 1 1 "" { "take" "pass" } 0\n'
    't "" 1 "" { 1, 0 }\nt "" 2 "" { 0, 2 }\n',
}
PRINTED_FILES = {
    "my_bot.py": ("README.md", "class MyBot"),
    "finisher.py": ("docs/guide/bots.md", "class Finisher"),
    "sticks.py": ("docs/guide/own-games.md", "class Sticks"),
    "ballots.tsv": ("docs/games/checkers.md", "number,moves"),
}
# These wait for other people or programs, so here they are only parsed. Other tests run them.
ENDLESS = {"serve", "worker", "gateway", "bot", "watch"}
NEEDS_COMPANY = re.compile(r"--invite|user:|uci:\.|^export ")
# A later flag overrides an earlier one, which makes an example of minutes take a moment.
SHORTER = {
    "match": ["--games", "2", "--nodes", "50", "--max-plies", "12"],
    "analyse": ["--time", "0.1"],
    "review": ["--time", "0.01"],
    "check": ["--games", "5"],
}


def blocks(page, language=r"\w*"):
    found = re.findall(r"^```(\w*)\n(.*?)^```$", page.read_text(), re.MULTILINE | re.DOTALL)
    return [text for kind, text in found if re.fullmatch(language, kind)]


def commands(page):
    """The arguments of each `plyhall` in a shell example."""
    for line in "".join(blocks(page, "sh")).replace("\\\n", "").splitlines():
        start = re.search(r"(^|\| |server )plyhall\b|--rm client", line)
        if start:
            yield shlex.split(re.split(r" [<>&]", line[start.end() :])[0], comments=True)


def parse(arguments):
    """Raises what the command line would, but runs nothing."""
    command = command_tree()
    while arguments and arguments[0] in getattr(command, "commands", ()):
        command, arguments = command.commands[arguments[0]], arguments[1:]
    command.make_context("plyhall", list(arguments))


def runs_alone(arguments):
    return (
        arguments and arguments[0] not in ENDLESS and not NEEDS_COMPANY.search(" ".join(arguments))
    )


def made_local(arguments):
    """Without the server that the example imagines, and with its blanks filled in."""
    flags = "server|as|token" if arguments[0] == "check" else "server|as|token|game"
    line = re.sub(rf" --({flags}) \S+", "", shlex.join(arguments))
    line = re.sub(r"\bnim(?= |$)", "nim.py", line).replace("/dev/stdin", "class.csv")
    line = re.sub(r"^(perft \S+) \d+", r"\1 3", line).replace("FEN", repr(chess.STARTING_FEN))
    line = line.replace("gtp:gnugo", "gtp:gnugo --level 1")  # It ignores a limit on nodes.
    line = re.sub(r"\b(stockfish|gnugo)\b", lambda name: needs.program(name[0]), line)
    if line.startswith("match holdem"):  # It is shortened by hands, and takes no move limit.
        return [*shlex.split(re.sub(r"hands=\d+", "hands=2", line)), *SHORTER["match"][:-2]]
    return [*shlex.split(line), *SHORTER.get(arguments[0], [])]


@pytest.fixture
def readers_folder(tmp_path, monkeypatch):
    for name, text in READERS_FILES.items():
        (tmp_path / name).write_text(text)
    for name, (page, telltale) in PRINTED_FILES.items():
        (text,) = (block for block in blocks(ROOT / page) if telltale in block)
        (tmp_path / name).write_text(text)
    shutil.copytree(ROOT / "games/examples", tmp_path / "games/examples")
    shutil.copy(ROOT / "games/examples/nim.py", tmp_path)
    shutil.copy(ROOT / "clients/examples/tit_for_tat.py", tmp_path)
    monkeypatch.chdir(tmp_path)


@pytest.mark.usefixtures("readers_folder")
@pytest.mark.parametrize(
    "page",
    [page for page in PAGES if any(True for _ in commands(page))],
    ids=lambda page: page.stem,
)
def test_the_commands_on_a_page_work_in_their_order(page, shell):
    for arguments in commands(page):
        parse(arguments)
        if runs_alone(arguments):
            done = shell.run(*made_local(arguments))
            assert done.stdout or done.stderr, arguments
            assert "forfeit" not in done.stdout, arguments


def test_a_printed_session_is_what_the_command_prints(shell):
    sessions = [block for page in PAGES for block in blocks(page) if block.startswith("$ plyhall")]
    assert sessions
    for session in sessions:
        typed, printed = session.split("\n", 1)
        assert printed in shell.run(*shlex.split(typed)[2:]).stdout


def test_the_printed_tree_is_solved(shell):
    (tree,) = (
        block for block in blocks(ROOT / "docs/guide/solving.md", "yaml") if "tree:" in block
    )
    (shell.folder / "bluff.yaml").write_text(tree)
    assert shell.json("solve", "bluff.yaml")[0]["value"] == ["-1/3", "1/3"]


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_every_link_leads_somewhere():
    for page in PAGES:
        for path, anchor in re.findall(r"\]\((?!http)([^)#\s]*)#?([^)\s]*)\)", page.read_text()):
            target = page.parent / path if path else page
            assert target.exists(), (page.name, path)
            assert not anchor or anchor in anchors(target), (page.name, path, anchor)


PACKAGE_FOLDERS = ["ai", "app", "clients", "games", "protocol", "server"]
PATH = re.compile(r"[\w./-]+(/|\.(py|pxd|pyi|js|bin))|[\w.-]+/[\w./-]+\.json")
# Files that the reader writes or that plyhall creates when it runs.
NOT_IN_THE_REPOSITORY = {*PRINTED_FILES, "logs/", "logs/NAME/", "tokens/", "build/typecheck/"}
# Capitalised words that belong to other people's formats and protocols.
NOT_CLASSES = {"Accept", "Black", "Caddyfile", "GameType", "Hash", "Host", "Jacoby", "Ponder"}
NOT_CLASSES |= {"Reason", "Red", "SyzygyPath", "Termination", "Threads", "White"}


@pytest.fixture(scope="module")
def source_files():
    folders = [*PACKAGE_FOLDERS, "benchmarks", "docs", "tests", "tools"]
    return [path for folder in folders for path in [ROOT / folder, *(ROOT / folder).rglob("*")]]


def quoted(pattern):
    """Each page's name with each of its code spans that matches the pattern."""
    for page in PAGES:
        prose = re.sub(r"^ *```.*?```$", "", page.read_text(), flags=re.MULTILINE | re.DOTALL)
        for span in re.findall(r"`([^`]+)`", prose):
            if re.fullmatch(pattern, span):
                yield page.name, span


def test_every_path_exists(source_files):
    """A page may give only the end of a path."""
    paths = "".join(f"{path.as_posix()}{'/' if path.is_dir() else ''}\n" for path in source_files)
    missing = [
        (page, path)
        for page, path in quoted(PATH)
        if f"/{path}\n" not in paths and path not in NOT_IN_THE_REPOSITORY and path[0] != "."
    ]
    assert not missing


def test_every_class_exists(source_files):
    known = NOT_CLASSES | set(dir(builtins))
    for path in source_files:
        if path.suffix == ".py":
            known.update(re.findall(r"^class (\w+)", path.read_text(), re.MULTILINE))
    assert not [found for found in quoted(r"([A-Z][a-z]+)+") if found[1] not in known]


def test_every_module_to_run_exists():
    for page in PAGES:
        for module in re.findall(
            r"(?:python -m |`(?=benchmarks\.))([a-z][\w.]+)", page.read_text()
        ):
            path = ROOT / module.replace(".", "/")
            assert path.is_dir() or path.with_suffix(".py").exists(), (page.name, module)


def test_every_command_in_the_prose_exists():
    names = command_tree().commands
    assert not [found for found in quoted(r"plyhall [a-z].*") if found[1].split()[1] not in names]
