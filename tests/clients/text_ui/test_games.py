"""What the line-by-line client does for games that are not like chess."""

from plyhall_games.catalog import load_game
from plyhall_games.core.game import state_after


def test_a_play_in_parts_and_one_board_a_round(shell):
    game = load_game("backgammon")
    position = game.position_text(state_after(game, None, ["31"]))
    script = "24/23\nundo\n6/5\n8/5\n"
    output = shell.run("play", "backgammon", "--vs", "random", "--position", position, input=script)
    assert "So far 24/23. Go on with one of " in output.stdout
    assert "(White) plays 8/5 6/5." in output.stdout

    script = "moves j4\nj4-k5\n"
    output = shell.run("play", "chinese-checkers:players=3", "--vs", "random", input=script)
    assert {"j4-i5 j4-k5", "j4-k5 j4-i5"} & set(output.stdout.splitlines())
    assert output.stdout.count(" plays ") == 3
    assert output.stdout.count("abcdefghijklmnopqrstuvwxy") == 2


def test_the_end_of_a_very_long_line_is_no_command(shell):
    script = "say".ljust(2000) + "resign\nb2\n"
    output = shell.run("play", "tictactoe", "--vs", "random", input=script).stdout
    assert ("plays b2" in output, "resigned" in output) == (True, False)


def test_a_money_game_is_conceded_and_never_drawn(shell):
    game = ["backgammon:cube=true", "--vs", "random", "--position", "4HPwATDgc/ABMA:-"]
    script = "draw\nconcede\nroll\nconcede backgammon\n"
    output = shell.run("play", *game, input=script).stdout
    for text in ("no draws", "say how much", "Cube: 1, centred", "conceded backgammon"):
        assert text in output
