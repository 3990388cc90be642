"""Files as books, web pages and other programs write them. No text that could be a move is lost."""

import pytest

from plyhall_games.builtin.checkers.formats import pdn_writer
from plyhall_games.core.text_files import BadFile
from plyhall_games.position_files import read_problems
from plyhall_games.record_formats import read_games
from plyhall_games.records.movetext import MAX_PLIES
from plyhall_games.records.record import score_text
from tests.support.record_files import GNUBG_SGF, MAT, PDN, PGN, SGF, gist

DASH = "\N{EN DASH}"
TO_CASTLE = "1. Nf3 Nf6 2. g3 g6 3. Bg2 Bg7 4."
CASTLED = "Nf3 Nf6 g3 g6 Bg2 Bg7 O-O O-O"
TO_PROMOTE = '[FEN "8/P7/8/8/8/2k5/8/4K3 w - - 0 1"] 1.'


@pytest.fixture
def saved(tmp_path):
    def saved(suffix, content):
        path = tmp_path / f"a.{suffix}"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return saved


def told(path):
    """Each game's moves and result, or its fault."""
    return [
        str(each).removeprefix(f"{path}:")
        if isinstance(each, BadFile)
        else " ".join([*(step.shown.label for step in each.steps), score_text(each.record.scores)])
        for each in read_games(path)
    ]


@pytest.mark.parametrize(
    ("text", "game"),
    [
        ("1. e4 e5 2. ♘f3 ♞c6 *", "e4 e5 Nf3 Nc6 *"),
        ("1.e4,e5 2.♘ f3 2…N\N{ZERO WIDTH SPACE}c6² ½\N{EN DASH}½", "e4 e5 Nf3 Nc6 1/2-1/2"),
        (f"{TO_CASTLE} 0{DASH}0 O{DASH}O 1{DASH}0", f"{CASTLED} 1-0"),
        (f"{TO_CASTLE} 0 - 0 00 0 - 1", f"{CASTLED} 0-1"),
        (f"{TO_CASTLE} 0-0 0-0", f"{CASTLED} *"),
        *(
            (f"1. e4 a6 2. e5 d5 3. exd6{suffix} *", "e4 a6 e5 d5 exd6 *")
            for suffix in ("ep", "e.p.", " e.p.", " ep", " (e.p.)")
        ),
        *((f"{TO_PROMOTE} a8{piece} *", "a8=Q *") for piece in (" = Q", "(Q)", "/Q", "=♕")),
        ("1. e4 N e5 += 2. Nf3 (N) D Nc6-+ 3. Bb5!1:0", "e4 e5 Nf3 Nc6 Bb5 1-0"),
        ("1. e4 @@@@ 2. d4 <> 3. c4 -- *", "e4 -- d4 -- c4 -- *"),
        ('[BlackType: "program"] [Time-Control "60"] [White Elo “1”] 1. e4 e5 *', "e4 e5 *"),
        ('[Result "0-0"] 1. e4 e5 2. Nf3 Nf6 3. Bc4 Bc5 0-0', "e4 e5 Nf3 Nf6 Bc4 Bc5 0-0"),
        ('[Result "0-0"] 0-0', "0-0"),
        ("0. e4 0.5-0.5", "e4 1/2-1/2"),
        ('[Result "--/+"] --/+', "0-1"),
        ('[Result "+/-"] +/-', "1-0"),
        ('[Result "1/2"] 1. e4 e5 1/2', "e4 e5 1/2-1/2"),
        ('[FEN "4k3/8/8/8/8/8/8/4K2R w KQkq e6"] 1. O-O *', "O-O *"),
    ],
)
def test_pgn(saved, text, game):
    assert told(saved("pgn", f'[Event "a"]\n{text}\n' * 2)) == [game, game]


@pytest.mark.parametrize("word", ["¤f3", "?f3", "Sf3", "Кf3", "N f3", "N@f3", "7163", "0"])  # noqa: RUF001
def test_a_piece_that_is_not_understood_is_never_taken_for_a_pawn(saved, word):
    (fault,) = told(saved("pgn", f"1. e4 e5 2. {word} *"))
    assert (
        fault
        == f"1: move 2: {word.split()[0]!r} is not a chess move; write one like e4, Nf3 or g1f3"
    )


@pytest.mark.parametrize(
    "title", ["Round 3, board 1", "Club games (2023-24)\n-------", "1) Ann - Bob 1-0", "[Final]"]
)
@pytest.mark.parametrize(
    ("suffix", "text"), [("pgn", PGN), ("pdn", PDN), ("sgf", SGF), ("mat", MAT)]
)
def test_a_title_is_passed_over(saved, title, suffix, text):
    clean = gist(saved(suffix, text))
    assert (
        gist(saved(suffix, f"{title}\n{text}")) == clean == gist(saved("txt", f"{title}\n{text}"))
    )


@pytest.mark.parametrize(
    ("suffix", "text", "fault"),
    [
        ("pgn", f"Opening 1. e4\n{PGN}", "1: move 1: 'Opening' is not a chess move"),
        ("pgn", f"1. Sf3 Sf6 *\n{PGN}", "1: move 1: 'Sf3' is not a chess move"),
        ("pgn", '[FEN 4k3/8/8/8/8/8/4P3/4K3]\n[Event "a"]\ne4 *', "1: this tag is not written"),
        ("pgn", "Nf3 Nf6 Ng1 Ng8\n" * (MAX_PLIES // 4 + 1), "5001: the game has over 20,000 moves"),
        ("pdn", f"1. a3-b4 *\n{PDN}", "1: move 1: 'a3-b4' is not a move"),
        ("mat", MAT.replace("Game 1", "Partie 1"), "7: these moves need a line such as Game 1"),
        ("sgf", "(;SZ[9];B[aa]);W[bb];B[cc])", "1: moves follow the )"),
        ("sgf", GNUBG_SGF.replace("\n;W", ")\n;W"), "2: moves follow the )"),
        ("sgf", "(;SZ[9];B[aa]W[bb]B[cc])", "1: this node has several B moves"),
        ("sgf", "(;KM[6 and a half])", "1: KM is '6 and a half'"),
        ("sgf", "(;GM[2]PW[Ann];B[dc])", "1: GM '2' is not Go"),
    ],
    ids=range(11),
)
def test_what_could_be_a_move_is_reported(saved, suffix, text, fault):
    assert told(saved(suffix, text))[0].startswith(fault)


@pytest.mark.parametrize(
    ("text", "game"),
    [
        (
            f"1. 11{DASH}15 22{DASH}18 2. 15\N{MULTIPLICATION SIGN}22 1/2",
            "11-15 22-18 15x22 1/2-1/2",
        ),
        ("1. 11-15 % not 9-13 {\n22-18 (!) *", "11-15 22-18 *"),
        ('[FEN "W:W31,27:B17,12"]', "*"),
        ('/FEN "W:W32:B1"/ 1... 32-28 *', "32-28 *"),
        ('1. 11-15 /FEN "W:W32:B1"/ 32-28 /FEN "W::"/ 28-24 *', "11-15 setup 32-28 setup 28-24 *"),
        ('[Result "0-0"] [Time-Control: "60"] 0-0', "0-0"),
        ('[Result "--/+"] --/+', "0-1"),
    ],
)
def test_pdn(saved, text, game):
    assert told(saved("pdn", f'[Event "a"]\n{text}\n' * 2)) == [game, game]


def test_the_count_of_quiet_plies_is_written_apart_from_the_fen(saved):
    (played,) = read_games(saved("pdn", '[FEN "B:WK32:BK1:H30"] 1-5 *'))
    text = pdn_writer.write(played.record)
    assert '[FEN "B:WK32:BK1"]\n[QuietPlies "30"]' in text
    assert next(read_games(saved("pdn", text))).record.start == "B:WK32:BK1:H30"


def test_mat_with_typeset_marks(saved):
    typeset = MAT.replace("13/11", f"13{DASH}11").replace(
        "Cannot", "Can\N{RIGHT SINGLE QUOTATION MARK}t"
    )
    assert gist(saved("mat", typeset)) == gist(saved("mat", MAT))


@pytest.mark.parametrize(
    ("root", "name", "encoding"),
    [
        ("(\n", "Ann", "ascii"),
        ("(;CA[SJIS]", "山の能", "cp932"),
        ("(;", "Šárka", "cp1252"),
        ("(;", "ÄÄNI ÅSÅ", "cp1252"),
        ("(;CA[euc-kr]", "이세돌 九단", "cp949"),
        ("(;CA[GBK]", "聂卫平", "gbk"),
        ("(;CA[gb18030]", "柯洁 九段", "gbk"),
        ("(;CA[EUC-JP]", "井山ゆうた", "euc_jp"),
        ("(;CA[Big5]", "周俊勳 許", "big5"),
        ("(;CA[Shift_JIS]", "髙い山", "cp932"),
        ("(;CA[x-sjis]", "髙", "cp932"),
        ("(;CA[EUC-KR]", "똠이", "cp949"),
        ("(;CA[GB2312]", "聶衛平", "gbk"),
    ],
)
def test_sgf_names(saved, root, name, encoding):
    path = saved("sgf", f"{root}PB[{name}]PW[Bob];B[pd];W[dp](B[pp]))".encode(encoding))
    assert gist(path) == [([name, "Bob"], ["Q16", "D4", "Q4"], None)]


def test_one_bad_byte_does_not_make_utf_8_an_east_asian_encoding(saved):
    path = saved("sgf", "(;PB[Ганна Левина]PW[Bob]".encode() + b"C[caf\xe9s];B[pd])")
    assert gist(path)[0][0] == ["Ганна Левина", "Bob"]


@pytest.mark.parametrize(
    ("name", "encoding"), [("許", "big5"), ("山の能", "cp932"), ("江表", "cp932")]
)
def test_an_unnamed_encoding_that_would_hide_a_property_is_refused(saved, name, encoding):
    with pytest.raises(BadFile, match=r"names no encoding; add CA\[Shift_JIS\], CA\[GBK\] or"):
        gist(saved("sgf", f"(;PB[{name}]PW[Bob];B[pd])".encode(encoding)))


def test_the_moves_are_read_in_an_unnamed_encoding_that_hides_nothing(saved):
    ((_, moves, _),) = gist(saved("sgf", "(;PB[柯洁]PW[Bob];B[pd];W[dp])".encode("gbk")))
    assert moves == ["Q16", "D4"]


def test_go_and_backgammon_may_share_a_file(saved):
    go, backgammon = gist(saved("sgf", SGF)), gist(saved("sgf", GNUBG_SGF))
    assert gist(saved("sgf", SGF + GNUBG_SGF + SGF)) == go + backgammon + go


def test_a_game_that_was_cut_short_does_not_swallow_the_next(saved):
    found = gist(saved("sgf", f"(;GM[1]\n;B[aa]\n{SGF}"))
    assert found == ["1: the game has no closing )", *gist(saved("sgf", SGF))]


@pytest.mark.parametrize("komi", ["6.5目", "6目半", "6.5 points", "3.25子", "6집반", "\uff16.5"])
def test_komi_with_its_unit(saved, komi):
    (played,) = read_games(saved("sgf", f"(;SZ[19]KM[{komi}];B[pd])"))
    assert played.record.game == "go:komi=6.5,size=19"


@pytest.mark.parametrize(
    ("line", "best", "name"),
    [
        ("6k1/5ppp/8/8/8/8/8/R3K3 w - - ; bm Ra8 + ; id one", ["a1a8"], "one"),
        ("7k/P7/6K1/8/8/8/8/8 w - - ; bm a8 = Q ; id three", ["a7a8q"], "three"),
        ("6k1/5ppp/8/8/8/8/8/2R1K3 w - - 0 1 bm Rc8# dm 1", ["c1c8"], None),
        ('6k1/5ppp/8/8/8/8/8/4K2R w KQkq e6 id "bm" bm 1. ♖h2 ! or 0-0;', ["h1h2", "e1g1"], "bm"),
        (r'6k1/8/8/8/8/8/8/4K2R w K - id "a \"b; c\" \\"; bm Rh2;', ["h1h2"], 'a "b; c" \\'),
        (r'6k1/8/8/8/8/8/8/4K2R w K - id "C:\"; c0 "d"; bm Rh2;', ["h1h2"], "C:\\"),
    ],
)
def test_epd(saved, line, best, name):
    (problem,) = read_problems(saved("epd", f"Mates, 1/2/2024\n{line}"), "chess")
    assert (problem.best, problem.name) == (best, name)


def test_a_chess960_start_does_not_lose_its_rights_unnoticed(saved):
    path = saved("epd", "bbqnnrkr/pppppppp/8/8/8/8/PPPPPPPP/BBQNNRKR w KQkq -")
    assert "for Chess960, name the game" in str(next(read_problems(path, "chess")))
    assert " KQkq " in next(read_problems(path, "chess:variant=960")).position


def test_games_given_as_positions_get_one_message(saved):
    with pytest.raises(BadFile, match="to analyse games, use plyhall review"):
        list(read_problems(saved("pgn", PGN), "chess"))
