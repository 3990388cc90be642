import csv
from datetime import datetime

import pytest

from plyhall.cli.tournament.start_time import parse_start
from plyhall_clients.display.result_parser import parse_result
from plyhall_clients.errors import UserError
from tests.support.processes import read_until, tell


def test_bots_and_a_person_play_a_swiss_across_a_kill_of_the_server(shell):
    server, url = shell.serve()
    create = "create", "tictactoe", "--name", "Club night", "--rounds", 2, "--pause", 0
    created = shell.run("tournament", *create, "--clock", "1+0", "--server", url)
    assert "/#/tournament/Club%20night" in created.stdout
    away = {"home": "away", "env": {"PLYHALL_SERVER": url}}
    bot = "bot", "tictactoe", "--player", "random", "--tournament", "club night", "--as"
    bots = [shell.start(*bot, name, **away) for name in ("b1", "b2", "b3")]
    ann = shell.start("tournament", "join", "club night", "--as", "ann", **away)
    for each in bots:
        read_until(each.stderr, "has joined Club night")
    read_until(ann.stdout, "You have joined")
    assert "Round 1" in shell.run("tournament", "start", "club night").stdout
    read_until(ann.stdout, "You play ")
    server.kill()
    server.wait()
    shell.serve(port=url.rpartition(":")[2])
    tell(ann, "resign")
    read_until(ann.stdout, "You play ")
    tell(ann, "resign")
    assert "of 4, with 0 points" in ann.stdout.read()
    assert [each.wait(30) for each in (ann, *bots)] == [0] * 4

    (shown,) = shell.json("tournament", "show", "club night", **away)
    assert shown["status"] == "over"
    assert [game["round"] for game in shown["games"]] == [1, 1, 2, 2]
    for row in shown["standings"]:
        own = [
            g["scores"][g["players"].index(row["name"])]
            for g in shown["games"]
            if row["name"] in g["players"]
        ]
        assert (len(own), sum(own)) == (2, row["points"])
    shell.run("tournament", "export", "club night", "--out", "all.jsonl")
    assert (shell.folder / "all.jsonl").read_text().count('"Club night"') == 4


def test_an_organiser_runs_an_evening_on_real_boards(shell, command):
    shell.serve()

    def run(*arguments):
        return command.run("tournament", arguments[0], "cup", *arguments[1:])

    create = "create", "chess", "--name", "cup", "--format", "Round-Robin", "--over-the-board"
    command.run("tournament", *create, "--starts", "2h")
    assert "It starts in 1:59" in run("show") or "2:00:00" in run("show")
    run("add", "ann", "bob", "cy", "dee", "eve")
    run("remove", "eve")
    run("schedule", "--manual", "--starts", "none")
    run("forbid", "ann", "bob")
    run("forbid", "ann", "bob", "--cancel")
    assert "ann - dee" in run("start")
    assert "1-0" in run("result", 1, "ANN")
    assert "+/-" in run("result", 2, "--absent", "cy")
    assert "½-½" in run("result", 2, "1/2-1/2")
    run("announce", "Well", "played")
    assert "no game 9" in command.complaint("tournament", "result", "cup", 9, "1-0")
    assert "neither a result" in command.complaint("tournament", "result", "cup", 1, "2-0")
    assert "must end in" in command.complaint("tournament", "export", "cup", "--out", "a.txt")
    assert "no tournament" in command.complaint("tournament", "show", "mug")
    run("withdraw", "dee")
    run("finish")
    assert "corrected game 2 (bob - cy) from +/- to ½-½" in run("show", "--log")
    assert command.json("tournament", "list")[0]["status"] == "over"
    for suffix in ("csv", "trf", "html"):
        run("export", "--out", f"cup.{suffix}")
    with (command.folder / "cup.csv").open(encoding="utf-8-sig") as file:
        ranks = [(row["rank"], row["name"]) for row in csv.DictReader(file)]
    assert ranks == [("1", "ann"), ("2", "bob"), ("2", "cy"), ("4", "dee")]


@pytest.mark.parametrize(
    ("words", "scores"),
    [
        ("1-0", (1, 0)),
        ("0 \N{EN DASH} 1", (0, 1)),
        ("0:1", (0, 1)),
        ("Draw", (0, 0)),
        ("½-½", (0, 0)),
        ("Bob", (0, 1)),
        ("bob=ann", (1, 1)),
    ],
)
def test_a_result_is_read_as_people_write_it(words, scores):
    assert parse_result(words.split(), ("ann", "bob")) == scores


def test_a_start_is_a_time_of_day_a_date_or_a_delay():
    now = datetime(2027, 3, 5, 18, 0)
    starts = ["19:30", "7:00", "2027-04-01 09:00", "90m"]
    moments = [f"{datetime.fromtimestamp(parse_start(each, now)):%d %H:%M}" for each in starts]
    assert moments == ["05 19:30", "06 07:00", "01 09:00", "05 19:30"]
    for text in ("soon", "25:00", "2020-01-01 10:00", "20270401"):
        with pytest.raises(UserError):
            parse_start(text, now)
