import contextlib
import random
import re

import pytest

from plyhall_games.builtin.backgammon.formats.mat_writer import Writer
from plyhall_games.catalog import canonical_spec, load_game
from plyhall_games.core.game import state_after
from plyhall_games.core.text_files import BadFile
from plyhall_games.record_formats import read_games, steps
from plyhall_games.records.record import Ply, Record
from tests.support import needs
from tests.support.backgammon import GAME, gnubg, position, random_game, random_match
from tests.support.record_files import GNUBG_SGF, MAT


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
    first = "12,13/11 6/5,roll,41,24/23 24/20*,roll,66,pass,double,drop"
    second = "31,8/5 6/5,double,take,65,24/13,roll,22,concede gammon,accept"
    assert read(path) == [(players, None, f"{first},{second}".split(","), None, None)]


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
    assert good[2][-2:] == ["concede gammon", "accept"]
    assert load_game("backgammon:match=5").parse_position(good[1]).score == (1, 0)


def test_another_variation_is_refused(tmp_path):
    (path := tmp_path / "a.mat").write_text('; [Variation "NackGammon"]\n' + MAT, "utf-8")
    assert read(path)[0] == "6: the variation 'NackGammon' is not backgammon"


PUBLIC_MATCH = "backgammon/charlot1-charlot2_7p_2025-11-08-2305.mat"
VARIANTS = ["match=7", "match=3,crawford=false", "cube=false,match=3", "cube=true"]


def played(options, seed):
    game = load_game(spec := canonical_spec(f"backgammon:{options}"))
    moves = [move for _, move in random_match(game, seed)]
    utilities = list(game.utility(state_after(game, None, moves)))
    scores = [float(utility > 0) for utility in utilities]
    plies = list(map(Ply, moves))
    players = ["Ann", "Bo"]
    return Record(
        format=1, game=spec, players=players, moves=plies, scores=scores, utilities=utilities
    )


def plays(game):
    """What a file must keep: each play and cube action, with the score and the cube then.

    Forced plays are left out, as GNU Backgammon adds one where a player conceded instead.
    """
    rules = load_game(game.game)
    states = [state_after(rules, game.start), *(step.state for step in steps(game))]
    kept = [
        (state.score, state.cube, state.is_crawford, state.dice, ply.move)
        for state, ply in zip(states, game.moves, strict=False)
        if ply.move in ("double", "take", "drop", "beaver")
        or ("/" in ply.move and len(rules.actions(state)) > 1)
    ]
    return game.game, kept, states[-1].score, game.utilities


def records_in(path):
    return [each.record for each in read_games(path)]


def test_matches_and_money_games_in_one_file_read_back_whole(tmp_path):
    variants = [*VARIANTS, "beavers=true,cube=true,jacoby=true", ""]
    games = [played(options, seed) for options in variants for seed in range(3)]
    write(tmp_path / "all.mat", games)
    assert list(map(plays, records_in(tmp_path / "all.mat"))) == list(map(plays, games))


@pytest.mark.parametrize("seed", range(6))
def test_gnu_backgammon_imports_a_match_and_we_read_both_its_formats(tmp_path, seed):
    write(tmp_path / "ours.mat", [ours := played("match=7", seed)])
    saving = ["save match theirs.sgf", "export match mat theirs.mat"]
    output = gnubg(tmp_path, "import mat ours.mat", "show score", *saving)
    assert not re.search("warning|unrecogni|error", output, re.IGNORECASE), output
    assert "Ann {}, Bo {} (match to 7".format(*plays(ours)[2]) in output
    for name in ("theirs.sgf", "theirs.mat"):
        assert list(map(plays, records_in(tmp_path / name))) == [plays(ours)]


def test_gnu_backgammon_imports_money_play_with_beavers(tmp_path):
    games = [played("beavers=true,cube=true", seed) for seed in range(8)]
    assert any(ply.move == "beaver" for game in games for ply in game.moves)
    write(tmp_path / "ours.mat", games)
    output = gnubg(tmp_path, "set jacoby off", "import mat ours.mat", "save match theirs.sgf")
    assert not re.search("warning|unrecogni|error", output, re.IGNORECASE), output
    theirs = records_in(tmp_path / "theirs.sgf")
    assert [plays(game)[1:] for game in theirs] == [plays(game)[1:] for game in games]


@pytest.mark.parametrize(
    "moves", ["31 8/5 6/5 roll 21", "31 8/5 6/5 double drop", "31 8/5 6/5 double"]
)
@pytest.mark.parametrize("scores", [[1, 0], [0, 1], None])
def test_a_match_that_was_forfeited_or_left_keeps_its_result(tmp_path, moves, scores):
    game = played("match=7", 0)
    game.moves, game.scores = list(map(Ply, GAME.split_moves(moves))), scores
    write(tmp_path / "a.mat", [game])
    assert read(tmp_path / "a.mat")[0][:4] == gist(game)[:4]


def test_a_start_keeps_its_cube_score_and_dice(tmp_path):
    game = played("match=9", 0)
    rules = load_game(game.game)
    game.start = rules.position_text(rules.parse_position("sGfwATDgc/ABMA:QYkqASAAIAAA"))
    game.moves, game.scores, game.utilities = [Ply("13/6")], None, None
    write(tmp_path / "a.mat", [game])
    assert read(tmp_path / "a.mat") == [gist(game)]


def test_a_public_match(tmp_path):
    (match,) = read_games(path := needs.reference_data(PUBLIC_MATCH))
    results = dict.fromkeys((step.state.score, step.state.last_game) for step in match.steps)
    assert [last for _, last in results if last] == [
        (1, 2, "concession"),
        (0, 2, "dropped double"),
        (0, 4, "gammon"),
        (0, 3, "conceded backgammon"),
    ]
    assert (match.record.game, match.record.scores) == ("backgammon:match=7", [1, 0])
    gnubg(tmp_path, f"import mat {path}", "save match theirs.sgf")
    write(tmp_path / "ours.mat", [match.record])
    assert read(tmp_path / "theirs.sgf") == read(tmp_path / "ours.mat") == [gist(match.record)]


def session_of(heading, rows):
    return f" {heading} point match\n Game 1\n Ann : 0     Bo : 0\n 1) 31: 8/5 6/5    {rows}\n"


def test_a_double_of_a_dead_cube_is_read(tmp_path):
    rows = "Doubles => 2\n 2) Takes   21: 13/10\n 3) Doubles => 4   Takes\n 4) 21: 13/10"
    (path := tmp_path / "a.mat").write_text(session_of(2, rows))
    assert next(read_games(path)).last_state.cube == 4


def test_money_play_without_a_tag_has_a_cube_if_anyone_doubles(tmp_path):
    quiet = session_of(0, "21: 13/10")
    (path := tmp_path / "a.mat").write_text(quiet * 2)
    assert [game.game for game in records_in(path)] == ["backgammon"] * 2
    path.write_text(quiet + session_of(0, "Doubles => 2").partition("\n")[2])
    assert [game.game for game in records_in(path)] == ["backgammon:cube=true"] * 2


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        ("31qtst", "31qtsu", "2: .* is not a legal play"),
        ("B[take]", "W[take]", "4: this take is out of turn"),
        ("B[take]", "B[maybe]", "1: 'maybe' on line 4 is neither"),
        (";B[take]", ";CV[2]", "1: .* edited during this game"),
        ("Crawford", "Nackgammon", "1: the variation 'nackgammon'"),
        ("length:3", "length:99", "1: .* between 1 and 25"),
        ("ws:0", "ws:3", "1: a match to 3 is over"),
        ("])", "]", "1: "),
    ],
)
def test_a_bad_sgf_game_names_its_cause_and_the_rest_still_load(tmp_path, old, new, complaint):
    (path := tmp_path / "a.sgf").write_text(f"{GNUBG_SGF.replace(old, new)}\n{GNUBG_SGF}")
    bad, good = read(path)
    assert re.match(complaint, bad)
    assert good[2] == ["13", "8/5 6/5", "double", "take"]


def test_an_sgf_game_from_a_position(tmp_path):
    setup = ";PL[B]AE[a:y]AW[a][y]AB[x][w];CV[4];CP[b];B[21wzxz])"
    (path := tmp_path / "a.sgf").write_text(f"(;FF[4]GM[6]MI[length:0]{setup}")
    assert read(path)[0][2:] == (["roll", "21", "2/off 1/off"], [0, 1], [-4, 4])


@pytest.mark.parametrize(("name", "text"), [("a.sgf", GNUBG_SGF * 2), ("a.mat", MAT)], ids=range(2))
def test_a_damaged_file_is_read_or_refused(tmp_path, name, text):
    rng, parts = random.Random(1), re.findall(r"\w+|\W", text)
    for _ in range(150):
        changed = list(parts)
        changed[rng.randrange(len(parts))] = rng.choice(["", "0", "Beavers", "drop", *parts])
        (path := tmp_path / name).write_text("".join(changed), "utf-8")
        with contextlib.suppress(BadFile):
            good = [each.record for each in read_games(path) if not isinstance(each, BadFile)]
            write(tmp_path / "again.mat", [each for each in good if "backgammon" in each.game])
