import re
import socket

import pytest
import trustme

from plyhall.cli.main import command_tree
from plyhall.embedded.connecting import ClientOptions
from tests.support.processes import read_until, tell

KIWIPETE = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1"


def commands(group=None, path=()):
    group = group or command_tree()
    yield path, group
    for name, command in getattr(group, "commands", {}).items():
        yield from commands(command, (*path, name))


def test_every_command_has_an_example():
    for path, command in commands():
        assert re.search(rf"Example: .*plyhall {' '.join(path)}", command.help), path


def test_the_help_lists_each_command_once_under_its_purpose(shell):
    sections = shell.run("--help").stdout.split("\n\n")
    groups = {
        section.partition(":")[0]: re.findall(r"^  (\w+)  +\S.*\.$", section, re.M)
        for section in sections
    }
    listed = [name for names in groups.values() for name in names]
    assert sorted(listed) == sorted(command_tree().commands)
    assert listed[0] == "play"
    assert "tournament" in groups["Play and watch"]
    assert groups["Run a server"][0] == "serve"


def test_the_help_of_a_subcommand_names_its_arguments_without_their_types(shell):
    text = shell.run("tournament", "add", "--help").stdout
    assert re.search(r"Arguments:\n  NAME  +\w.*\n  PLAYER  +\w", text)
    assert "--server ADDRESS" in text.partition("Options:")[2]


def test_playing_the_ai_from_a_pipe_and_coming_back(shell):
    first = shell.run("play", "chess", input="\ufeffe4\r\n\r\ne4\nhelp\n").stdout
    assert "An even game" in first
    assert re.search(r"AI rated \d+ \(Black\) plays", first)
    assert "Not played: 'e4' is not a legal move." in first
    second = shell.run(
        *first.splitlines()[-1].split("plyhall ")[1].split(), input="takeback\npieces\nresign\n"
    ).stdout
    assert "Moves so far: e4 " in second
    assert "2 moves are taken back." in second
    assert "White: R a1, N b1" in second
    assert re.search(r"AI rated \d+ \(Black\) wins", second)


def test_an_opponent_by_rating(shell, command):
    played = shell.run("play", "chess", "--vs", "ai:elo=1300", input="e4\n").stdout
    assert "AI rated 1300 (Black) plays" in played
    assert "from 400 to 4000" in command.complaint("play", "chess", "--vs", "ai:elo=50")
    assert "either level or elo" in command.complaint("play", "go", "--vs", "ai:elo=900,level=2")


def test_a_seat_a_position_a_clock_and_a_rematch(shell):
    flags = ["--position", "112233", "--seat", "second", "--clock", "5+3", "--vs", "ai:level=3"]
    output = shell.run("play", "connect4", *flags, input="rematch\n4\n").stdout
    assert "Connect four, 5+3, casual" in output
    assert re.findall(r"(AI level 3|\S+) \(Red\) wins: four in a row", output)[0] == "AI level 3"
    assert output.count("wins: four in a row") == 2


def test_two_people_in_one_home_and_a_spectator(shell):
    alice = shell.start(
        "play", "tictactoe", "--invite", "--seat", "first", "--as", "alice", "--rated"
    )
    line = read_until(alice.stdout, "plyhall join").split("plyhall ")[1].split()
    assert line[2:] == ["--as", "friend"]
    read_until(alice.stderr, "Only this machine can join")
    friend = shell.start(*line)
    read_until(friend.stdout, "You play O")
    watcher = shell.start("watch", line[1], "--as", "alice")
    read_until(watcher.stdout, "alice (X) vs friend (O)")
    tell(alice, "say hello [b]there\ndraw")
    assert "alice says: hello [b]there" in read_until(friend.stdout, "offers a draw")
    tell(friend, "decline\nb1\nb2")
    tell(alice, "a1\na2\na3")
    for process in (alice, friend, watcher):
        assert "alice (X) wins: three in a row. (1-0)" in read_until(
            process.stdout, "Ratings: alice +162"
        )
        assert process.wait(30) == 0
    assert [(each["name"], round(each["rating"])) for each in shell.json("ratings")] == [
        ("alice", 1662),
        ("friend", 1338),
    ]
    assert "1-0 three in a row" in shell.run("games", "--as", "alice").stdout
    assert shell.json("games", "--as", "nobody") == []
    meant_for_others = {"PLYHALL_GAME": "go", "PLYHALL_PLAYER": "ai", "PLYHALL_FORMAT": "swiss"}
    assert shell.run("export", "--as", "alice", env=meant_for_others).stdout.count("\n") == 1
    assert line[1] in shell.run("export", line[1].upper()).stdout


def test_a_challenge_is_seen_line_by_line(shell):
    bob = shell.start("play", "tictactoe", "--vs", "random", "--as", "bob")
    read_until(bob.stdout, "Your move.")
    alice = shell.start("play", "chess", "--vs", "user:bob", "--seat", "first", "--as", "alice")
    table = read_until(bob.stderr, "A seat is kept for you: alice vs bob").split()[-1]
    lobby = shell.run("--plain", "--as", "bob").stdout
    assert "Online (2): alice, bob" in lobby
    assert re.search(rf"{table} +waiting +Chess, no clock, rated +alice vs bob", lobby)
    shell.run("--as", "bob", "join", table, input="resign\n")
    read_until(alice.stdout, "bob resigned")


def test_a_bot_without_a_name_leaves_its_owners_games_alone(shell):
    shell.serve()
    invitation = shell.run("play", "tictactoe", "--invite", "--seat", "first", input="quit\n")
    table = invitation.stdout.split("plyhall join ")[1].split()[0]
    shell.run("join", table, "--as", "friend", input="quit\n")
    bot = shell.start("bot", "tictactoe", "--player", "random")
    read_until(bot.stderr, "is online")
    moves = shell.run("join", table, input="a1\nquit\n").stdout
    assert "(X) plays a1" in moves
    assert "Moves so far" not in moves


def test_a_closed_server_with_tokens_over_tls(shell):
    authority = trustme.CA()
    authority.cert_pem.write_to_path(shell.folder / "ca.pem")
    authority.issue_cert("127.0.0.1").private_key_and_cert_chain_pem.write_to_path(
        shell.folder / "cert.pem"
    )
    _, url = shell.serve("--closed", "--cert", "cert.pem")
    token = shell.run("token", "add", "alice").stdout.strip()
    (shell.folder / "class.csv").write_bytes(
        "Class;7\r\nFull name;Login\r\nZoë Q;zoe\r\n;\r\nA;Alice\r\nTotal;2".encode("latin-1")
    )
    assert [
        row.split(",")[0]
        for row in shell.run("token", "add", "--roster", "class.csv").stdout.split()
    ] == ["zoe"]

    play = ["play", "tictactoe", "--vs", "random", "--server", url]
    away = {"home": "laptop", "env": {"SSL_CERT_FILE": "ca.pem"}}
    assert "SSL_CERT_FILE" in shell.complaint(*play, home="laptop")
    assert "by invitation" in shell.complaint(*play, **away)
    assert "alice (X)" in shell.run(*play, "--token", token, **away).stdout
    assert "alice (X)" in shell.run(*play, **away).stdout
    shell.run("token", "revoke", "alice")
    assert "by invitation" in shell.complaint(*play, **away)
    assert [(each["name"], each["revoked"]) for each in shell.json("token", "list")] == [
        ("alice", True),
        ("zoe", False),
    ]


def test_a_bad_roster_makes_no_token(shell):
    (shell.folder / "class.txt").write_text("ann\nbob smith\n")
    assert "class.txt:2: 'bob smith' cannot be a name" in shell.complaint(
        "token", "add", "--roster", "class.txt"
    )


def test_perft_and_analyse(shell):
    assert shell.run("perft", "chess", 3, "--position", KIWIPETE).stdout.splitlines()[-1] == "97862"
    assert shell.run("perft", "tictactoe", 0).stdout == "1\n"
    (found,) = shell.json("analyse", "chess", "--moves", "f3 e5 g4", env={"PLYHALL_DEPTH": "4"})
    assert list(found) == ["move", "score", "win_in", "depth", "nodes", "seconds", "pv"]
    assert (found["move"], found["win_in"], found["pv"]) == ("d8h4", 1, ["d8h4"])
    lines = shell.run("analyse", "chess", "--depth", 3).stdout.splitlines()
    assert [line.split()[0] for line in lines] == ["depth", "1", "2", "3", "Best"]


def test_a_suite_is_scored_and_a_bad_line_is_passed_over(shell):
    mate = "6k1/5ppp/8/8/8/8/8/R3K3 w - -"
    (shell.folder / "s.epd").write_text(f'{mate} bm Ra8#; id "one";\nnonsense\n{mate} am Ra8;\n')
    done = shell.run("analyse", "chess", "--positions", "s.epd", "--depth", 3, status=2)
    assert done.stdout.endswith("Solved 1 of 2.\n")
    assert done.stderr.startswith("s.epd:2: invalid FEN")


def test_replay_reports_a_bad_game_and_keeps_names_as_text(shell):
    (shell.folder / "a.pgn").write_text('1. e5 *\n[White "\x1b[2J"]\n1. e4 e5 1-0\n')
    done = shell.run("replay", "a.pgn", status=2)
    assert done.stderr.startswith("a.pgn:1: ")
    assert "Game 2: ?[2J vs ?" in done.stdout
    (game,) = shell.json("replay", "a.pgn", "--from", 2)
    assert (game["game"], game["plies"], game["result"]) == ("chess", 2, "1-0")
    assert game["position"] == "rnbqkbnr/pppp1ppp/8/4p3/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - 0 2"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["dance"], "No such command"),
        (["play", "chest"], "no game is named 'chest'"),
        (["play", "chess", "--position", "8/8/8/8/8/8/8/8 w - - 0 1"], "White needs one king"),
        (["play", "chess", "--vs", "ai:level=0"], "from 1 to 8"),
        (["play", "chess", "--seat", "3"], "2 seats, not 3"),
        (["play", "chess", "--clock", "soon"], "not a clock"),
        (["play", "chess", "--as", "a b"], "cannot be a name"),
        (["play", "chess", "--position", "\udcff"], "not valid text"),
        (["export", "no such"], "not a table's id"),
        (["join", "nowhere"], "no table 'nowhere'"),
        (["perft", "chess", "99"], "42"),
        (["perft", "chess", "1", "--moves", "e4 e4"], "move 2: 'e4' is not a legal move"),
        (["analyse", "connect4", "--position", "1212121"], "the game is over"),
        (["analyse", "chess", "--time", "-1"], "seconds above 0"),
        (["replay", "none.pgn"], "none.pgn: cannot read it"),
        (["serve", "--limit", "speed=1"], "no limit is named"),
        (["serve", "--cert", "none.pem"], "cannot load none.pem"),
    ],
    ids=lambda value: " ".join(value)[:30] if isinstance(value, list) else "",
)
def test_a_mistake_gives_one_line_and_status_two(shell, arguments, cause):
    assert cause in shell.complaint(*arguments)


def test_no_output_destroys_an_input(shell):
    (shell.folder / "class.csv").write_text("ai\nrandom\n")
    match = ["match", "tictactoe", "--players", "class.csv"]
    assert "--csv would overwrite class.csv" in shell.complaint(*match, "--csv", "./class.csv")
    assert "need a file each" in shell.complaint(*match, "--csv", "a.jsonl", "--out", "a.jsonl")


def test_a_busy_port_a_silent_port_and_a_second_server(shell):
    with socket.socket() as taken:
        taken.bind(("127.0.0.1", 0))
        port = taken.getsockname()[1]
        assert "nothing is listening" in shell.complaint("watch", "--server", f"127.0.0.1:{port}")
        taken.listen()
        assert "choose another with --port" in shell.complaint("serve", "--port", port)
    shell.serve()
    assert "already running" in shell.complaint("serve", "--port", 0)
    database = shell.home / "plyhall.db"
    assert "another server is using the database" in shell.complaint(
        "serve", "--port", 0, "--db", database, home="other"
    )


def test_the_line_back_to_a_game_can_be_pasted_into_a_shell():
    told = ClientOptions(server="ws://[::1]:8765", name="ann").rejoin_hint("abc")
    assert told.endswith("plyhall join abc --server 'ws://[::1]:8765' --as ann")
