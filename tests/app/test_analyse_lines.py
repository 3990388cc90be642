import pytest


def lines_of(command, *arguments):
    (result,) = command.json("analyse", *arguments)
    lines = result["lines"]
    scores = [line["score"] for line in lines]
    assert scores == sorted(scores, reverse=True)
    assert lines[0] == {key: result[key] for key in ("move", "score", "pv")}
    assert len({line["move"] for line in lines}) == len(lines)
    assert all(line["pv"][0] == line["move"] for line in lines)
    return lines


@pytest.mark.parametrize("game", ["chess", "checkers", "connect4", "tictactoe"])
@pytest.mark.parametrize("limit", [("--depth", 4), ("--nodes", 20_000), ("--time", 0.3)])
@pytest.mark.parametrize("count", [1, 3])
def test_every_alphabeta_game_has_lines(command, game, limit, count):
    assert len(lines_of(command, game, *limit, "--lines", count)) == count


@pytest.mark.parametrize(
    ("game", "position"), [("connect4", "4444445326"), ("checkers", "B:WK32:BK1,K5")]
)
def test_a_solver_scores_each_line_as_it_would_the_position_after_it(command, game, position):
    arguments = game, "--position", position, "--time", 60
    lines = lines_of(command, *arguments, "--lines", 4)
    assert len(lines) > 1
    for line in lines:
        (reply,) = command.json("analyse", *arguments, "--moves", line["move"])
        assert abs(line["score"] + reply["score"]) <= 1


def test_the_lines_are_listed_for_people(command):
    output = command.run("analyse", "chess", "--moves", "f3 e5 g4", "--depth", 3, "--lines", 2)
    *_, best, first, second = output.splitlines()
    assert "Qh4#" in best and first.split()[0] == "1." and "Qh4#" in first
    assert second.split()[0] == "2."


def test_backgammon_lists_plays_and_cube_actions(command):
    flags = "--depth", 3, "--lines", 12
    (found,) = command.json("analyse", "backgammon", "--moves", "31", *flags)
    scores = [line["score"] for line in found["lines"]]
    assert (found["lines"][0]["move"], len(scores)) == ("8/5 6/5", 12)
    assert scores == sorted(scores, reverse=True)
    four_rolls_each = "XGID=-H----------------------h-:0:0:1:00:0:0:0:0:10"
    (found,) = command.json(
        "analyse", "backgammon:cube=true", "--position", four_rolls_each, *flags
    )
    assert [line["pv"] for line in found["lines"]] == [["double", "take"], ["roll"]]


@pytest.mark.parametrize("arguments", [["go"], ["kuhn", "--moves", "J Q"], ["chess", "--compare"]])
def test_other_searches_refuse(command, arguments):
    assert "--lines" in command.complaint("analyse", *arguments, "--lines", 2)
