"""The commands run in this process, against one real server in another."""

import io
import os
import re
import sys
import webbrowser

import pytest

from plyhall.runtime.output import print_qr_code
from plyhall_protocol.qr_code import qr_rows
from tests.support.processes import Shell, read_until, tell


@pytest.fixture(scope="module")
def club(tmp_path_factory):
    shell = Shell(tmp_path_factory.mktemp("club"))
    _, shell.url = shell.serve("--closed", "--allow-watching")
    yield shell
    shell.close()


@pytest.fixture
def on(command, club, monkeypatch):
    """Runs a command on a machine: `server` is the operator's."""

    def run(machine, *arguments, typed="", status=0):
        home = club.home if machine == "server" else club.folder / machine
        monkeypatch.setenv("PLYHALL_HOME", str(home))
        monkeypatch.setenv("PLYHALL_SERVER", "" if machine == "server" else club.url)
        monkeypatch.setattr(sys, "stdin", io.StringIO(typed))
        return command.run(*arguments, status=status).strip()

    return run


def sign_up(on, *names):
    link = on("server", "organiser", "sign-up-link", "--uses", len(names))
    for name in names:
        assert on(name, "login", link, "--as", name) == f"Signed in as {name}."
    return link


def test_passwords_devices_and_a_forgotten_password(on):
    link = sign_up(on, "anna")
    assert "used up" in on("late", "login", link, "--as", "late", status=2)
    assert "lose the name" in on("anna", "logout", status=2)
    on("anna", "account", "display-name", "Anna Müller")
    on("anna", "account", "password", typed="first password\r\n")
    assert "wrong name or password" in on("pc", "login", "--as", "anna", typed="no\n", status=2)
    assert "Anna Müller (anna)" in on("pc", "login", "--as", "anna", typed="first password\n")
    token = on("pc", "account", "add-token", "my bot")
    (token_id,) = re.findall(r"^(\w+) .* API token +my bot", on("anna", "account", "show"), re.M)
    assert on("bot", "games", "--mine", "--token", token) == "There are none."
    assert "can only play" in on("bot", "account", "show", status=2)
    on("anna", "games", "--mine", "--token", token)  # It must not replace this device's token.
    on("anna", "account", "revoke", token_id)
    assert "does not know" in on("bot", "games", "--mine", "--token", token, status=2)

    on("phone", "login", on("server", "organiser", "sign-in-link", "anna"))
    on("phone", "account", "password", typed="second password\n")
    on("pc", "account", "show", status=2)
    assert on("phone", "logout") == "Signed out anna."
    assert "not signed in" in on("phone", "logout", status=2)


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (["login", "--server", "club.invalid"], "has no TLS"),
        (["login", "anna"], "not a whole sign-in or sign-up link"),
        (["login", "--as", "anna"], "type a password"),
        (["player", "report", "anna", "x" * 100_000], "bad text"),
        (["organiser", "ban", "anna", "--days", "nan"], "bad days"),
        (["organiser", "sign-up-link", "--days", "366"], "bad days"),
        (["organiser", "reports"], "only an organiser"),
        (["player", "show", "nobody"], "nobody here"),
    ],
)
def test_a_mistake_gets_one_line(on, arguments, complaint):
    (line,) = on("stranger", *arguments, status=2).splitlines()
    assert complaint in line


def test_an_organiser_deals_with_a_report_from_another_machine(on):
    sign_up(on, "olga", "bob", "carl")
    on("server", "organiser", "add", "olga")
    assert on("server", "organiser", "list") == "olga"
    on("carl", "player", "block", "bob")
    assert "Blocked: bob" in on("carl", "account", "show")
    on("carl", "player", "report", "bob", "Rude \x1b[31mwords")
    (report,) = re.findall(
        r"^(\w+) .* Rude \?\[31mwords$", on("olga", "organiser", "reports"), re.M
    )
    on("olga", "organiser", "ban", "bob", "--days", "2", "--reason", "Rudeness")
    assert re.search("banned .* UTC: Rudeness", on("bob", "account", "show", status=2))
    assert '"by": "olga"' in on("olga", "organiser", "sanctions", "--json")
    on("olga", "organiser", "close", report)
    assert on("olga", "organiser", "reports") == "There are none."
    on("olga", "organiser", "lift", "ban", "bob")
    assert on("bob", "player", "show", "olga").startswith("olga, an organiser, here since")


def test_two_friends_adjourn_and_resume_in_terminals(on, club):
    sign_up(on, "dora", "emil")
    environment = {key: "" for key in os.environ if key == "PLYHALL_SERVER"}
    dora, emil = ({"home": name, "env": environment} for name in ("dora", "emil"))
    here = "--server", club.url
    first = club.start("play", "tictactoe", "--invite", "--seat", "first", *here, **dora)
    table = read_until(first.stdout, "plyhall join").split()[-3]
    second = club.start("join", table, *here, **emil)
    read_until(first.stdout, "Your move")
    for offer, asks, outcome in (("adjourn", first, "is adjourned"), ("resume", second, "resumed")):
        answers = second if asks is first else first
        tell(asks, offer)
        read_until(answers.stdout, f"asks to {offer}")
        tell(answers, "accept")
        read_until(asks.stdout, outcome)
        assert on("dora", "games", "--mine").endswith("adjourned" if asks is first else "your move")
    tell(first, "b2")
    read_until(second.stdout, "plays b2")
    tell(second, "mute")
    read_until(second.stdout, "You will not see what dora says.")


def test_web_opens_a_link_that_signs_in(on, monkeypatch):
    opened = []
    monkeypatch.setattr(webbrowser, "open", lambda url: opened.append(url) or True)
    assert on("server", "web", "--as", "root").endswith("as root.")
    assert on("browser", "login", *opened) == "Signed in as root."


def test_a_printed_qr_code_has_every_square():
    url, printed = "http://192.0.2.7:8765/", io.StringIO()
    print_qr_code(url, printed)
    rows = [
        "".join("0" if letter in light else "1" for letter in line)
        for line in printed.getvalue().splitlines()
        for light in ("█▀", "█▄")
    ]
    assert tuple(rows[:-1]) == qr_rows(url)


def test_serve_prints_a_qr_code_of_the_address_to_share(shell):
    server, _ = shell.serve("--public-url", "https://club.example")
    assert "in a browser at https://club.example/" in read_until(server.stdout, "█")
