import re

import pytest

from plyhall_games.builtin.backgammon.formats.mat_writer import Writer
from plyhall_games.core.game import state_after
from plyhall_games.core.text_files import BadFile
from plyhall_games.record_formats import read_games
from plyhall_games.records.record import Ply, Record
from tests.support import needs
from tests.support.backgammon import GAME, gnubg, position, random_game
from tests.support.record_files import MAT


def record(seed, players, start=None, plies=None):
    """If it is cut short, the second seat has resigned."""
    moves = [move for _, move in random_game(seed, start)][:plies]
    start = start and GAME.position_text(start)
    end = state_after(GAME, start, moves)
    utilities = list(GAME.utility(end) if plies is None else GAME.forfeit(end, 1, "resignation"))
    return Record(
        format=1,
        game="backgammon",
        players=players,
        moves=list(map(Ply, moves)),
        start=start,
        scores=[float(utility > 0) for utility in utilities],
        utilities=utilities,
    )


def gist(game):
    return game.players, game.start, [ply.move for ply in game.moves], game.scores, game.utilities


def read(path):
    return [
        str(each).removeprefix(f"{path}:") if isinstance(each, BadFile) else gist(each.record)
        for each in read_games(path)
    ]


def write(path, records):
    path.write_text("".join(map(Writer().write, records)), "utf-8")


@pytest.fixture(scope="module")
def session():
    ann, bo = "Ann", "Bö 2"
    unfinished = record(9, [ann, bo], plies=6)
    unfinished.scores = unfinished.utilities = None
    race = position({25: 1, 6: 2, 3: 12}, {20: 3, 5: 1, 1: 2}, seat=1)
    return [
        *(record(seed, [bo, ann] if seed % 2 else [ann, bo]) for seed in range(6)),
        unfinished,
        record(6, [bo, ann], plies=8),
        record(7, [ann, bo], plies=7),
        *(record(8, players, race) for players in ([ann, bo], [bo, ann])),
    ]


def test_what_is_written_reads_back(tmp_path, session):
    write(tmp_path / "games.txt", session)
    assert read(tmp_path / "games.txt") == list(map(gist, session))


def test_gnu_backgammon_imports_every_play_and_point(tmp_path, session):
    write(tmp_path / "ours.mat", session)
    commands = ["set jacoby off", "import mat ours.mat", "show score", "save match all.sgf"]
    output = gnubg(tmp_path, *commands)
    assert not re.search("warning|unrecogni|error", output, re.IGNORECASE), output
    games = (tmp_path / "all.sgf").read_text().split("(;FF")[1:]
    assert len(games) == len(session)
    for theirs, ours in zip(games, session, strict=True):
        assert len(re.findall(r";[WB]\[\d\d", theirs)) == len(ours.moves) // 2
        if ours.utilities:
            points = ours.utilities[ours.players.index("Ann")]
            assert f"RE[{'W' if points > 0 else 'B'}+{abs(points)}" in theirs


def test_a_name_cannot_break_the_file(tmp_path):
    game = record(1, ["ai:level=3", "; Game 2\n,1500"])
    game.event = 'x"]\n 3 point match'
    write(tmp_path / "odd.mat", [game])
    assert read(tmp_path / "odd.mat") == [(["ai level=3", "Game 2 1500"], *gist(game)[1:])]
    assert "(after 1 game)" in gnubg(tmp_path, "import mat odd.mat", "show score")


@pytest.mark.parametrize(
    "data",
    [
        MAT.encode(),
        MAT.replace("\n", "\r\n").encode("utf-8-sig"),
        MAT.replace("\n", "\r\r").encode("latin-1"),
        MAT.encode("utf-16"),
        re.sub(" +", " ", MAT).encode(),
        re.sub("  +", "\t", MAT).encode(),
        re.sub("Game|Wins|Doubles|Cannot", lambda word: word[0].upper(), MAT).encode(),
    ],
    ids=range(7),
)
def test_it_reads_the_same_however_it_was_saved(tmp_path, data):
    (path := tmp_path / "games.MAT").write_bytes(data)
    players = ["Müller", "Ann Lee"]
    assert read(path) == [
        (players, None, ["12", "13/11 6/5", "41", "24/23 24/20*", "66", "pass"], [1, 0], [1, -1]),
        (players, None, ["31", "8/5 6/5", "65", "24/13", "22"], [0, 1], [-4, 4]),
    ]


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        ("24/20*", "24/19", "8: '24/19 24/23' is not a legal play"),
        ("13/11 6/5", "", "7: 'pass' is not a legal play"),
        ("  3)  Doubles", "  3) Redoubles", "9: .* is not a row"),
        ("      Wins 1", "Wins 1", "10: .* neither player's column"),
        ("Müller : 0", "Müller", "5: the next line must name the players"),
        ("  1)   ", "; Set Pos=-A/0\n  1)   ", "7: Set Pos needs"),
        ("  1)   ", f"; Set Pos={'-OA':-<25}A/0\n  1)   ", "7: .* more than 15"),
    ],
)
def test_a_bad_game_names_its_line_and_the_rest_still_load(tmp_path, old, new, complaint):
    (path := tmp_path / "games.mat").write_text(MAT.replace(old, new, 1), "utf-8")
    bad, good = read(path)
    assert re.match(complaint, bad)
    assert good[3] == [0, 1]


def test_another_variation_is_refused(tmp_path):
    (path := tmp_path / "a.mat").write_text('; [Variation "NackGammon"]\n' + MAT, "utf-8")
    assert read(path)[0] == "6: the variation 'NackGammon' is not backgammon"


def test_a_public_match():
    games = read(needs.reference_data("backgammon/charlot1-charlot2_7p_2025-11-08-2305.mat"))
    assert sum(len(moves) for _, _, moves, _, _ in games) == 2 * 189
    assert [utilities[0] for *_, utilities in games] == [-2, 2, 4, 3]
