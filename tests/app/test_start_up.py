"""What keeps the first board quick, checked without a stopwatch."""

import re
import signal

import pytest
import sqlalchemy as sa

from plyhall.embedded.start_up import needs_the_embedded_server
from plyhall_server.store.engine.migrate import migrate, run_migrations

SLOW_IMPORTS = {"aiohttp", "aiomqtt", "alembic", "numpy", "psycopg", "scipy", "sgfmill"}


def imported(log):
    """The modules in the output of `-X importtime`, in the order that they finished loading."""
    return re.findall(r"^import time:.*\| +(\S+)$", log, re.M)


def test_neither_side_loads_what_a_first_board_does_not_need(shell):
    watching_imports = {"PYTHONPROFILEIMPORTTIME": "1", "PLYHALL_WORKERS": "0"}
    client = imported(shell.run("play", "chess", "--vs", "random", env=watching_imports).stderr)
    server = imported((shell.home / "logs/server.log").read_text())
    assert client.index("plyhall.embedded.discovery") < client.index("typer")
    not_the_clients = {
        "chess",
        "plyhall_games.builtin.chess",
        "plyhall_server",
        "sqlalchemy",
        "textual",
    }
    assert set(client) & (SLOW_IMPORTS | not_the_clients) == set()
    not_the_servers = {"plyhall_ai.engine.engine", "pydantic", "rich", "textual", "typer"}
    assert "sqlalchemy" in server
    assert set(server) & (SLOW_IMPORTS | not_the_servers) == set()


def test_ctrl_c_while_it_loads_leaves_no_traceback(shell):
    # A signal that came just before one endless wait would not end it.
    slow = "import time\nprint('loading', flush=True)\nwhile True: time.sleep(0.05)"
    (shell.folder / "typer.py").write_text(slow)
    process = shell.start("games", env={"PYTHONPATH": str(shell.folder)})
    assert process.stdout.readline() == "loading\n"
    process.send_signal(signal.SIGINT)
    assert (process.communicate(timeout=30)[1], process.returncode) == ("", 130)


def test_one_game_loads_without_the_others(shell):
    log = shell.run("perft", "connect4", 1, env={"PYTHONPROFILEIMPORTTIME": "1"}).stderr
    assert [name for name in imported(log) if name.endswith(".position")] == [
        "plyhall_games.core.position",
        "plyhall_games.builtin.connect4.position",
    ]
    assert not (shell.home / "logs").exists()


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ("", True),
        ("--ascii", True),
        ("play go:size=19 --clock 5+3", True),
        ("play", False),
        ("play nim.py", False),
        ("play --seat second chess", False),
        ("play chess --server=club.example", False),
        ("play chess --help", False),
        ("--version", False),
        ("--plain stop", False),
        ("serve", False),
    ],
)
def test_only_a_command_that_needs_the_server_starts_it_early(monkeypatch, line, expected):
    assert needs_the_embedded_server(line.split()) == expected
    monkeypatch.setenv("PLYHALL_SERVER", "club.example")
    assert not needs_the_embedded_server(line.split())


def test_a_new_database_is_what_the_migrations_would_build():
    def built_by(build):
        engine = sa.create_engine("sqlite://")
        with engine.begin() as connection:
            build(connection)
            statements = connection.scalars(sa.text("SELECT sql FROM sqlite_master ORDER BY name"))
            revision = connection.scalars(sa.text("SELECT * FROM alembic_version"))
            # SQLite lays out an added column in its own way, so only the words are compared.
            built = [(each or "").split() for each in statements], revision.all()
        engine.dispose()
        return built

    assert built_by(migrate) == built_by(run_migrations)
