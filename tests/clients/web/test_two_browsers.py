"""Two people finish each kind of game by touch, in Chromium and Firefox, through a TLS proxy."""

import asyncio
import ipaddress
import json
import re
import socket
from pathlib import Path

import pytest
import pytest_asyncio
import trustme

from plyhall_games.catalog import known_games
from plyhall_games.plugins import discovery
from plyhall_games.plugins.environment import GameFile
from plyhall_server.isolation.game import run_rules
from plyhall_server.table import hidden_information
from tests.support import needs
from tests.support.browser import PHONE
from tests.support.firefox import FirefoxVisitor
from tests.support.servers import ME, OPEN, RANDOM
from tests.support.services import eventually, free_port

pytestmark = [pytest.mark.asyncio(loop_scope="session"), pytest.mark.timeout(400)]

NGINX = """
daemon off; master_process off; pid nginx.pid; error_log stderr;
events {}
http {
  access_log off;
  client_body_temp_path .; proxy_temp_path .; fastcgi_temp_path .; uwsgi_temp_path .;
  scgi_temp_path .;
  server {
    listen 127.0.0.1:%d ssl;
    ssl_certificate site.pem;
    ssl_certificate_key site.pem;
    location /club/ {
      proxy_pass http://%s/;
      proxy_http_version 1.1;
      proxy_set_header Host $http_host;
      proxy_set_header Upgrade $http_upgrade;
      proxy_set_header Connection $http_connection;
      proxy_set_header X-Forwarded-For $proxy_add_x_forwarded_for;
      proxy_set_header X-Forwarded-Proto $scheme;
    }
  }
}
"""
GAMES_AT_START = known_games()  # Tests that run earlier in this process may load more.
# A game, where it starts, and its moves. Once those run out, each is the last legal move.
GAMES = [
    ("chess", None, "f2f3 e7e5 g2g4 d8h4"),
    ("checkers", "B:W22,27:B1,10", "10-14 22-18 14x23x32"),
    ("go", None, "D4 E6 pass pass accept accept"),
    ("connect4", None, "1 2 1 2 1 2 1"),
    ("tictactoe", None, "a1 b1 a2 b2 a3"),
    ("backgammon", "FQAAoAIAAAAAAA", ""),
    ("chinese-checkers", "R/RR/RRR/1RRR/4R8/12/11/YYYYYYYYYY/9/10/11/12/13/4/3/2/1 R", "i13-j14"),
    ("leduc:hands=1", None, "bet call check check"),
    ("chocolates", None, ""),
    ("nim:heaps=2", None, ""),
]


@pytest.fixture
def users_game(monkeypatch):
    path = str(Path(__file__).parents[3] / "games" / "examples" / "nim.py")
    file = GameFile("nim", path, "", "0", path)
    monkeypatch.setenv("PLYHALL_LOADED_GAMES", json.dumps([file]))
    discovery.register_file(file)
    yield
    discovery.LOADERS.pop("nim", None)
    discovery.CONTENT_HASHES.pop("nim", None)


@pytest_asyncio.fixture(loop_scope="session")
async def proxy(users_game, server, tmp_path):
    """The page's address behind nginx, which is not at the root of its site."""
    await server.start(trusted_proxies=[ipaddress.ip_network("127.0.0.1")])
    port, certificate = free_port(), trustme.CA().issue_cert("127.0.0.1")
    certificate.private_key_and_cert_chain_pem.write_to_path(tmp_path / "site.pem")
    (tmp_path / "nginx.conf").write_text(NGINX % (port, server.url.removeprefix("ws://")))

    def is_listening():
        with socket.socket() as probe:
            return not probe.connect_ex(("127.0.0.1", port))

    command = [needs.program("nginx"), "-e", "stderr", "-p", tmp_path, "-c", "nginx.conf"]
    nginx = await asyncio.create_subprocess_exec(*command)
    try:
        await eventually(is_listening)
        yield f"https://127.0.0.1:{port}/club/"
    finally:
        nginx.terminate()
        await nginx.wait()
    await server.stop()


@pytest_asyncio.fixture(loop_scope="session")
async def firefox(proxy):
    visitor = await asyncio.to_thread(FirefoxVisitor, proxy)
    yield visitor
    await asyncio.to_thread(visitor.driver.quit)
    assert not visitor.faults


async def enter(visitor, table, text):
    """Makes a move as a person would, and checks that it is the move which the server gets."""
    game, state, plies = table.game, table.state, table.ply_count
    shown = await run_rules(game, game.move_view, state, table.legal[text])
    board = await run_rules(game, hidden_information.board, game, state, table.mover)
    cells = {cell.step: cell.name for cell in board.cells}
    if plies:
        await visitor.sees("", f".moves [aria-current][href$='{table.id}/{plies}']")
    await visitor.sees("Your move", ".status")
    if shown.steps[0] not in cells:
        await visitor.presses(shown.label)
    else:
        await visitor.taps(*(cells[step] for step in shown.steps))
        if board.surface == "points":
            await visitor.presses(f"Play {shown.label}")
        elif board.surface == "lines" and not isinstance(visitor, FirefoxVisitor):
            await visitor.taps(cells[shown.steps[0]])  # On the smaller screen, again to confirm.
    await eventually(lambda: table.ply_count > plies, 30)
    assert table.moves()[plies].move == text


async def test_two_people_finish_a_game_of_each_kind(server, proxy, firefox, new_visitor):
    phone = await new_visitor("alice", PHONE, proxy, ignore_https_errors=True)
    alice = await server.client("alice")
    await phone.opens()
    await phone.sees("Nim", ".chip")  # A user's game, which has no board to picture.
    for game, position, script in GAMES:
        created = await alice.do("create", game=game, position=position, seats=[ME, OPEN])
        table, moves = server.services.tables[created["table"]].table, iter(script.split())
        await asyncio.gather(*(each.opens(f"#/table/{table.id}") for each in (phone, firefox)))
        await firefox.presses("Take the seat")
        while True:
            await eventually(lambda t=table: t.ending or (t.status == "playing" and t.mover >= 0))
            if table.ending:
                break
            move = next(moves, None) or list(table.legal)[-1]
            await enter((phone, firefox)[table.mover], table, move)
        assert table.ending.scores and not table.ending.by, game
        for visitor in (phone, firefox):
            await visitor.sees(table.ending.reason, ".status")

    # The proxy says that it has TLS, so the server takes a password.
    await phone.opens("#/account")
    await phone.fills(New_password="correct horse")
    await phone.presses("Save the password")
    await phone.sees("Your password is saved")


async def test_every_game_can_be_played_on_a_phone_and_with_a_screen_reader(server, new_visitor):
    phone, alice = await new_visitor("alice", PHONE), await server.client("alice")
    surfaces = set()
    for facts in GAMES_AT_START:
        created = await alice.ask("create", game=facts.name, seats=[ME], fill=RANDOM, view=True)
        if created["type"] == "error":
            continue  # It needs an option.
        table = server.services.tables[created["table"]].table
        await phone.opens(f"#/table/{table.id}")
        await eventually(lambda t=table: t.ending or t.mover == 0)
        await phone.sees(re.compile(rf"^{re.escape(facts.title or facts.name)}(,| \()"), "h1")
        board = hidden_information.board(table.game, table.state, 0)
        if board.poker and not table.ending:  # The page draws this in place of the cells.
            await phone.sees("You hold", "[role=status]")
        elif board.cells and not table.ending:
            await phone.sees("Your move", ".status")
            drawn = phone.page.locator("[data-cell][aria-label]")
            names = await drawn.evaluate_all("all => all.map(one => one.dataset.cell)")
            assert names == [cell.name for cell in board.cells]
        if (kind := (board.surface, bool(board.cells))) not in surfaces:
            surfaces.add(kind)
            assert await phone.accessibility_faults() == [], facts.name
        if board.poker and not table.ending:
            await phone.presses("Fold")
            await eventually(lambda t=table: any(move.move == "fold" for move in t.moves()))
        elif not table.ending:
            await enter(phone, table, next(iter(table.legal)))
