import json
import os

import psutil
import pytest

from plyhall.runtime import data_dir
from plyhall_ai.core.cores import available_cores
from tests.support.processes import read_until, tell, wait_for_exit
from tests.support.servers import open_client


def begin_game(shell, **options):
    player = shell.start("play", "connect4", "--vs", "random", **options)
    read_until(player.stdout, "Your move.")
    return player


def make_move(player):
    tell(player, "4")
    read_until(player.stdout, "random (Yellow) plays")


def test_commands_at_one_instant_share_one_server_which_outlives_them(shell):
    players = [shell.start("play", "connect4", "--vs", "random") for _ in range(3)]
    for player in players:
        read_until(player.stdout, "Your move.")
    pid = shell.record()["pid"]
    players[0].kill()
    make_move(players[1])
    assert len(shell.json("games")) == 3
    assert shell.record()["pid"] == pid

    assert shell.run("stop").stdout == "The server has stopped.\n"
    assert players[1].wait(30) == 2
    assert "plyhall join" in players[1].stdout.read()
    assert shell.run("stop").stdout == "No server is running.\n"


@pytest.mark.skipif(not hasattr(os, "pidfd_open"), reason="waiting for another's child needs Linux")
def test_it_exits_when_left_alone_and_takes_its_workers_along(shell):
    player = begin_game(shell, env={"PLYHALL_IDLE_EXIT": "1"})
    server = psutil.Process(shell.record()["pid"])
    family = [server, *server.children()]
    player.communicate("")
    for process in family:
        wait_for_exit(process.pid)
    assert not (shell.home / "server.json").exists()


def test_it_gives_way_to_serve_tables_included(shell):
    player = begin_game(shell)
    server, url = shell.serve()
    make_move(player)
    assert shell.record()["pid"] == server.pid
    assert (
        shell.json("games", "--server", url.replace("ws://127.0.0.1", "localhost"))[0]["plies"] == 2
    )


def test_it_is_replaced_after_an_upgrade_or_a_crash(shell):
    player = begin_game(shell)
    old = shell.record()
    (shell.home / "server.json").write_text(json.dumps({**old, "build": "0.0.1+0"}))
    shell.run("games")
    assert shell.record()["pid"] != old["pid"]
    make_move(player)
    psutil.Process(shell.record()["pid"]).kill()
    make_move(player)


def test_a_rebuilt_module_is_a_new_build_and_cached_bytecode_is_not(tmp_path, monkeypatch):
    def write(name, when):
        path = tmp_path / "rebuilt" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch()
        os.utime(path, (when, when))
        return data_dir.this_build()

    monkeypatch.setattr(data_dir, "_PACKAGES", ["rebuilt"])
    (tmp_path / "rebuilt").mkdir()
    (tmp_path / "rebuilt/__init__.py").touch()
    monkeypatch.syspath_prepend(tmp_path)
    first = write("__init__.py", 100)
    assert write("__pycache__/__init__.pyc", 200) == first != write("chess/board.so", 300)


def test_why_it_cannot_start_is_told(shell):
    shell.home.mkdir()
    (shell.home / "plyhall.db").write_text("this is no database, whatever its name says")
    assert "not a database" in shell.complaint("play", "chess")


def test_a_bad_setting_is_named(shell):
    complaint = shell.complaint("games", env={"PLYHALL_WORKERS": "-1"})
    assert "PLYHALL_WORKERS must be a whole number from 0 to 1024" in complaint


async def test_it_has_a_worker_for_each_core(shell, monkeypatch):
    monkeypatch.delenv("PLYHALL_WORKERS")
    shell.run("games")
    client = await open_client(shell.record()["url"])
    await client.socket.close()
    assert client.welcome["ai_workers"] == available_cores()


def test_a_killed_worker_costs_no_game(shell):
    player = shell.start("play", "chess", "--vs", "ai", env={"PLYHALL_WORKERS": "1"})
    read_until(player.stdout, "Your move.")
    watcher = shell.start("watch", "--as", "watcher")
    read_until(watcher.stdout, "Table")
    print("a3", file=player.stdin, flush=True)
    read_until(watcher.stdout, "thinks")
    (worker,) = psutil.Process(shell.record()["pid"]).children()
    worker.kill()
    read_until(watcher.stdout, "(Black) plays")
    assert "died; starting another" in (shell.home / "logs/server.log").read_text()
    assert "the AI failed" not in (shell.home / "logs/server.log").read_text()
    read_until(player.stdout, "Your move.")
