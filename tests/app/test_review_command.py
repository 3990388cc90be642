"""`plyhall review`, the files that it writes, and the review line by line."""

import random
import re
import subprocess

import chess.pgn
import pytest
from sgfmill import sgf

from plyhall_games.catalog import load_game
from plyhall_games.core.game import CHANCE, state_after
from plyhall_games.record_formats import read_games
from plyhall_games.records import jsonl
from plyhall_games.records.record import RECORD_FORMAT, Ply, Record
from tests.support import needs
from tests.support.paths import CHECKOUT

QUICK = ("--nodes", 3000)
LEGALS_MATE = """[White "Ann"] [Black "Bo"] [WhiteElo "1400"] [Site "The club"] [Date "2026.01.31"]

1. e4 e5 2. Nf3 d6 3. Bc4 Bg4 4. Nc3 g6 5. Nxe5 Bxd1 {greedy [%clk 0:01:00]}
6. Bxf7+ Ke7 7. Nd5# 1-0
"""


def write_game(command, spec, moves, start=None):
    players = list(load_game(spec).facts.seats)
    record = Record(
        format=RECORD_FORMAT, game=spec, players=players, moves=list(map(Ply, moves)), start=start
    )
    return command.write("game.jsonl", jsonl.write(record))


def random_moves(spec, plies):
    game, rng, moves = load_game(spec), random.Random(1), []
    state = game.initial_state()
    while len(moves) < plies and not game.is_end(state):
        action = rng.choice(game.actions(state))
        moves.append(game.move_text(state, action))
        state = game.successor(state, action)
    return moves


def test_a_blunder_comes_with_the_better_move_and_its_punishment(command):
    (review,) = command.json("review", command.write("a.pgn", LEGALS_MATE), *QUICK)
    assert [move["ply"] for move in review["moves"]] == list(range(1, 14))
    blunder = review["moves"][9]
    assert [blunder[key] for key in ("move", "mark", "best", "line")] == [
        "g4d1",
        "blunder",
        "d6e5",
        ["c4f7", "e8e7", "c3d5"],
    ]
    assert [move["mark"] for move in review["moves"][10:]] == [None] * 3
    assert review["moves"][11]["loss"] is None  # Ke7 is forced.
    assert 100 >= review["accuracy"][0] > review["accuracy"][1] > 0
    assert command.json("review", "a.pgn", *QUICK) == [review]


def test_annotated_pgn_keeps_the_game_and_can_be_reviewed_again(command):
    report = command.run("review", command.write("a.pgn", LEGALS_MATE), *QUICK, "--out", "b.pgn")
    assert "Move 5: Bxd1 was a blunder" in report
    assert "Punished by: Bxf7+ Ke7 Nd5#" in report
    with (command.folder / "b.pgn").open() as file:
        game = chess.pgn.read_game(file)
    assert game.errors == []
    kept = [game.headers[tag] for tag in ("WhiteElo", "Site", "Date", "Annotator")]
    assert kept == ["1400", "The club", "2026.01.31", "plyhall"]
    blunder = list(game.mainline())[9]
    assert (blunder.nags, blunder.clock()) == ({chess.pgn.NAG_BLUNDER}, 60)
    assert blunder.eval().white().mate() == 2
    assert re.search("greedy Blunder: .* dxe5 was better", blunder.comments[0])
    _, better, punished = blunder.parent.variations
    assert (better.san(), punished.end().board().is_checkmate()) == ("dxe5", True)
    command.run("review", "b.pgn", *QUICK, "--out", "c.pgn")
    assert (command.folder / "c.pgn").read_text() == (command.folder / "b.pgn").read_text()


def test_annotated_pdn_has_numbered_variations(command):
    moves = random_moves("checkers", 16)
    command.run("review", write_game(command, "checkers", moves), *QUICK, "--out", "a.pdn")
    text = " ".join((command.folder / "a.pdn").read_text().split())
    assert re.search(
        r"\d\?[?!]? \{\[%eval [^}]*\} \{[^}]* was better.\} \( \d+\.+ \d+[-x]\d+", text
    )
    (played,) = read_games(command.folder / "a.pdn")
    assert [ply.move for ply in played.record.moves] == moves


def test_annotated_sgf_opens_in_other_programs(command):
    text = "(;SZ[9]KM[6.5]BR[5k];B[ee];W[aa]C[odd];B[ii];W[dc];B[ai];W[cd];B[ia];W[ed])"
    command.run("review", command.write("a.sgf", text), "--nodes", 300, "--out", "b.sgf")
    game = sgf.Sgf_game.from_bytes((command.folder / "b.sgf").read_bytes())
    main_line = game.get_main_sequence()
    assert (len(main_line), game.root.get("BR"), main_line[2].get("C")[:3]) == (9, "5k", "odd")
    marked = [node for node in main_line if node.has_property("BM")]
    assert marked
    for node in marked:
        colour, point = node.get_move()
        assert node.parent[1].get_move()[0] == colour
        assert node.parent[1].get_move()[1] != point
    gtp = [needs.program("gnugo"), "--mode", "gtp"]
    answer = subprocess.run(
        gtp, input=b"loadsgf b.sgf\nlast_move\n", capture_output=True, check=True
    )
    assert b"white E6" in answer.stdout


def test_with_dice_errors_are_told_from_luck(command):
    moves = ["31", "24/20", "66", "24/18(2) 13/7(2)", "42", "8/4 6/4"]
    (review,) = command.json("review", write_game(command, "backgammon", moves), "--nodes", 20_000)
    _, error, joker, best, *_ = review["moves"]
    assert (error["best"], error["line"][0]) == ("8/5 6/5", "66")
    assert error["mark"] is not None
    assert (joker["mark"], joker["loss"], joker["luck"] < -0.05) == (None, None, True)
    assert (best["mark"], review["accuracy"][1] > 95) == (None, True)
    assert re.search(
        r"Black\): accuracy .* luck \+\d+%", command.run("review", "game.jsonl", *QUICK)
    )
    assert "as .jsonl" in command.complaint("review", "game.jsonl", "--out", "a.mat")


@pytest.mark.parametrize(
    "spec",
    [
        *("chess:variant=960", "connect4", "go", "backgammon", "chinese-checkers:players=3"),
        *("kuhn:hands=3", "sticks", "picks", "dice-race"),
    ],
)
def test_every_kind_of_game_is_reviewed(command, spec):
    game, moves = load_game(spec), random_moves(spec, 12)
    limit = ("--nodes", 100) if spec == "go" else QUICK  # A node of Go's network costs far more.
    (review,) = command.json("review", write_game(command, spec, moves), *limit)
    assert len(review["accuracy"]) == len(game.facts.seats)
    assert [move["move"] for move in review["moves"]] == moves
    assert any(move["loss"] is not None for move in review["moves"])
    for plies, move in enumerate(review["moves"]):
        assert all(0 <= chance <= 1 for chance in move["chances"])
        assert (move["best"] is None) == (move["seat"] == CHANCE)
        assert not (move["mark"] and move["best"] == move["move"])
        state_after(game, None, [*moves[:plies], *filter(None, [move["best"]])])
        state_after(game, None, [*moves[: plies + 1], *move["line"]])


def test_a_card_player_is_judged_by_what_they_could_see(command):
    game = load_game("kuhn:hands=1")

    def last_move(*moves):
        (review,) = command.json("review", write_game(command, "kuhn:hands=1", moves), *QUICK)
        return review["moves"][-1]

    king, jack, queen = (
        next(each for each in map(str, game.actions(game.initial_state())) if card in each)
        for card in "KJQ"
    )
    assert last_move(jack, king, "bet", "fold")["mark"] == "blunder"
    assert (
        last_move(jack, queen, "bet", "call")["loss"]
        == last_move(king, queen, "bet", "call")["loss"]
    )


def test_bad_requests_are_named(command):
    command.write("a.pgn", LEGALS_MATE)
    assert (
        command.complaint("review", "a.pgn", "--time", 1, *QUICK) == "give either --time or --nodes"
    )
    assert "would overwrite" in command.complaint("review", "a.pgn", "--out", "a.pgn")
    assert "as .pgn or .jsonl" in command.complaint("review", "a.pgn", "--out", "a.sgf")
    assert "none.pgn" in command.complaint("review", "none.pgn")
    command.write("b.pgn", "1. e4 e4 *\n\n1. d4 *")
    assert "b.pgn" in command.run("review", "b.pgn", *QUICK, "--out", "c.pgn", status=2)
    assert len(list(read_games(command.folder / "c.pgn"))) == 1


def test_line_by_line_from_a_lost_game_to_playing_on(shell, tmp_path):
    script = """resign
        save game
        save game
        review
        play
        quit"""
    played = shell.run("play", "tictactoe", "--vs", "ai", "--seat", "second", input=script).stdout
    assert "Saved as game.jsonl\nSaved as game-2.jsonl\n" in played
    assert "accuracy 100%" in played
    over, live = re.findall(r"Table (\w+):", played)
    (stored,) = shell.json("review", over)
    assert [move["loss"] for move in stored["moves"]] == [0]
    assert shell.json("review", over, *map(str, QUICK))[0]["accuracy"] == stored["accuracy"]
    assert "once it is over" in shell.complaint("review", live, "--time", "1")

    (tmp_path / "a.pgn").write_text("1. e4 e5 2. Nf3 Qh4 3. Nxh4 1-0")
    script = "go 2\nforward\ntry\nQh4\nNc6\nreply\ngo 0\nf3\ne5\ng4\nQh4\nback\n"
    script += "save no/a.pgn\nplay\nQh4\n"
    shown = shell.run("review", "a.pgn", "--plain", *map(str, QUICK), input=script).stdout
    for phrase in (
        "After move 1: e5.",
        "After move 2: Nf3.",
        "Find a better move for Black than Qh4.",
        "Qh4 is a blunder",
        "Nc6 is ",
        "Variation: Qh4 Nxh4",
        "Variation: f3 e5 g4\n  Black wins in 1  Qh4#",
        "Variation: f3 e5 g4 Qh4# (checkmate)",
        "Not done: cannot write no/a.pgn",
        "(Black) wins: checkmate",
    ):
        assert phrase in shown


def test_a_users_game_is_reviewed_where_its_rules_run_apart(shell):
    nim = str(CHECKOUT / "games/examples/nim.py")
    _, url = shell.serve("--game", nim, workers=1)
    script = "a3\nresign\nreview\ntry\nA2\ngo 0\nb1\nplay\nhistory\nquit\n"
    shown = shell.run("play", "nim", "--vs", "ai", "--server", url, input=script).stdout
    for phrase in ("a3 was a blunder", "a2 is right", "Variation: b1", "Moves so far: b1"):
        assert phrase in shown


@pytest.mark.parametrize(
    ("suffix", "text"),
    [
        ("sgf", "(;SZ[9];B[ee];B[cc];W[gg];AB[aa]AW[bb]AE[cc];B[ff];W[];B[];W[dd];B[gf])"),
        ("pdn", '1. 11-15 23-19 /FEN "W:W18,32:B1,14"/ 2... 18x9 3. 1-6 *'),
        ("pgn", "1. e4 -- 2. Qh5 g6 3. a3 *"),
    ],
)
def test_a_game_that_leaves_the_rules_is_written_as_it_was_read(command, suffix, text):
    command.run("review", command.write(f"a.{suffix}", text), *QUICK, "--out", f"b.{suffix}")
    before, after = (next(read_games(command.folder / f"{name}.{suffix}")) for name in "ab")
    assert list(after.steps) == list(before.steps)


@pytest.mark.parametrize("nodes", [3000, 7000])
def test_a_search_that_is_stopped_part_way_still_gives_a_line(command, nodes):
    moves = "e4 e5 Nf3 d6 d4 Bg4 dxe5 Bxf3 Qxf3 dxe5 Bc4 Nf6 Qb3 Qe7 Nc3 c6 Bg5 b5 Nxb5 cxb5"
    path = command.write("a.pgn", f'[White "Ann"]\n\n{moves} Bxb5+ Nbd7 O-O-O Rd8 *')
    (review,) = command.json("review", path, "--nodes", nodes)
    short = [move for move in review["moves"] if len(move["line"]) < 2]
    assert len(short) <= 1 and not any(move["mark"] for move in short)
