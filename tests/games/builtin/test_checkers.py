import csv

import pytest

from benchmarks.oracles.checkers import compare_checkers
from plyhall_games.builtin.checkers.formats import pdn_writer
from plyhall_games.catalog import load_game
from plyhall_games.checks.perft import perft
from plyhall_games.core.errors import AmbiguousMove, IllegalMove, InvalidPosition, MalformedMove
from plyhall_games.core.game import state_after
from plyhall_games.core.text_files import BadFile
from plyhall_games.position_files import read_book
from plyhall_games.record_formats import read_games
from plyhall_games.records.record import Ply, Record
from tests.support import needs
from tests.support.record_files import PDN, gist

GAME = load_game("checkers")
TWO_WAYS_TO_18 = "B:W6,7,14,15:B2"


def after(position=None, moves=""):
    return state_after(GAME, position, moves.split())


def test_perft_has_the_published_counts_to_depth_11():
    with needs.reference_data("checkers/perft_start.tsv").open() as file:
        counts = [int(row["nodes"]) for row in csv.DictReader(file, delimiter="\t")]
    assert [perft(GAME, after(), depth) for depth in range(1, 12)] == counts[:11]


def test_random_games_agree_with_openspiel():
    assert compare_checkers(needs.module("pyspiel"), 1000) > 50_000


@pytest.mark.parametrize(
    ("position", "moves"),
    [
        pytest.param("B:W18:B1,15", "15x22", id="a capture is forced"),
        pytest.param("B:W14,23,16:B9,12", "9x18x27 12x19x26", id="any jump will do, if finished"),
        pytest.param("B:W10:B15", "15-18 15-19", id="a man never goes back"),
        pytest.param("B:W10:BK15", "15x6", id="a king does"),
        pytest.param("B:W26,27:B22", "22x31", id="crowning ends the move"),
        pytest.param("B:W26,27:BK22", "22x31x24", id="a king jumps on from the far row"),
        pytest.param("B:W6,7,14,15:BK2", "2x9x18x11x2 2x11x18x9x2", id="a ring"),
    ],
)
def test_legal_moves(position, moves):
    assert set(GAME.actions(after(position))) == set(moves.split())


@pytest.mark.parametrize(
    ("position", "moves", "reason", "utility"),
    [
        ("B:W18:B15", "15x22", "no piece left", (1, -1)),
        ("W:W32,31:B28", "31-26", "no move left", (-1, 1)),
        ("B:WK32:BK1", "1-5 32-28 5-1 28-32 " * 2, "threefold repetition", (0, 0)),
        ("B:WK32:BK1:H78", "1-5 32-28", "forty moves", (0, 0)),
        ("W:W32,K31:B28:H79", "31-26", "no move left", (-1, 1)),
    ],
)
def test_endings(position, moves, reason, utility):
    assert not GAME.is_end(after(position, moves.strip().rpartition(" ")[0]))
    state = after(position, moves)
    assert (GAME.end_reason(state), GAME.utility(state)) == (reason, utility)


@pytest.mark.parametrize(("position", "move"), [("B:WK32:B1", "1-5"), ("B:WK6,K32:BK1", "1x10")])
def test_a_mans_move_or_a_capture_starts_the_forty_moves_again(position, move):
    assert not GAME.is_end(after(f"{position}:H79", f"{move} 32-28"))


@pytest.mark.parametrize("text", ["22x15x6", "22x6", "22-6", " 22 X 15 X 6", "22:6", "22 15 6"])
def test_a_jump_is_read_however_it_is_written(text):
    assert GAME.parse_move(after("W:W22:B18,10"), text) == "22x15x6"


@pytest.mark.parametrize(
    ("position", "text", "error", "cause"),
    [
        (None, "e2e4", MalformedMove, "like 11-15"),
        (None, "11-18", IllegalMove, "choose from 9-13, 9-14"),
        ("W:W22,32:B18,10", "32-28", IllegalMove, "you must jump: 22x15x6"),
        ("W:W22:B18,10", "22x15", IllegalMove, "you must jump: 22x15x6"),
        (TWO_WAYS_TO_18, "2x18", AmbiguousMove, "2x9x18 or 2x11x18"),
    ],
)
def test_a_bad_move_names_its_fault(position, text, error, cause):
    with pytest.raises(error, match=cause):
        GAME.parse_move(after(position), text)


@pytest.mark.parametrize(
    "text", ["W:W18,K22:B1,2,3,K12", '"w:b1-3,k12:w K22, 18."', "W:W18,K22:B1-3,K12:H0:F9"]
)
def test_a_position_has_one_spelling(text):
    assert GAME.position_text(after(text)) == "W:W18,K22:B1,2,3,K12"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "write who moves"),
        ("B:W21:W22", "write who moves"),
        ("B:W33:B1", "from 1 to 32"),
        ("B:W21:B1,21", "21 is named twice"),
        ("B:W32:B1-13", "more than 12"),
        ("B:Wx:B1", "not a square"),
        ("B:W:B1", "must have a piece"),
        ("B:W21:B" + "," * 500, "over 400"),
    ],
)
def test_a_bad_position_names_its_fault(text, cause):
    with pytest.raises(InvalidPosition, match=cause):
        GAME.parse_position(text)


@pytest.mark.parametrize(
    "data",
    [
        PDN.encode(),
        PDN.replace("\n", "\r\n").encode("utf-8-sig"),
        PDN.replace("\n", "\n\n").encode("latin-1"),
        PDN.replace("\n", " ").encode(),
        PDN.swapcase().replace("mÜLLER", "Müller").replace('o\\"nEIL', 'O"Neil').encode(),
        PDN.replace("Black", "Red").replace("0-1", "0-2").replace("x", " x ").encode(),
    ],
    ids=range(6),
)
@pytest.mark.parametrize("name", ["games.PDN", "games.txt"])
def test_pdn_reads_the_same_however_it_was_saved(tmp_path, data, name):
    (path := tmp_path / name).write_bytes(data)
    assert gist(path) == [
        (["Müller", 'O"Neil'], ["11-15", "22-18", "15x22", "25x18"], [0, 1]),
        (["?", "?"], ["22x15x6", "1x10"], None),
    ]


@pytest.mark.parametrize(
    ("bad", "complaint"),
    [
        ("1. 11-15 22-18\n2. 9-13 *", "3: move 2: '9-13' is not a legal move; you must jump"),
        ("1. e4 *", "2: 'e4' does not belong here"),
        ('[GameType "20"] 1. 32-28 *', "1: GameType '20' is not English checkers"),
        ('[FEN "B:W40:B1"] *', "1: invalid checkers FEN"),
        (f'[FEN "{TWO_WAYS_TO_18}"] 1. 2x18 *', "2: 2x18 fits more than one jump"),
    ],
)
def test_a_bad_game_is_reported_by_line_and_the_rest_load(tmp_path, bad, complaint):
    (path := tmp_path / "a.pdn").write_text(f'[Event "Bad"]\n{bad}\n{PDN}', "utf-8")
    fault, *rest = gist(path)
    assert (fault[: len(complaint)], len(rest)) == (complaint, 2)


@pytest.mark.parametrize(("reply", "jump"), [("6-1", "2x11x18"), ("7-3", "2x9x18")])
def test_later_moves_tell_which_jump_was_meant(tmp_path, reply, jump):
    (path := tmp_path / "a.pdn").write_text(f'[FEN "{TWO_WAYS_TO_18}"] 1. 2x18 {reply} *')
    assert gist(path) == [(["?", "?"], [jump, reply], None)]


def test_a_file_may_go_on_past_a_draw_that_nobody_claimed(tmp_path):
    moves = "1-5 32-28 5-1 28-32 " * 3
    (path := tmp_path / "a.pdn").write_text(f'[FEN "B:WK32:BK1"] {moves} 1/2-1/2')
    assert gist(path) == [(["?", "?"], moves.split(), [0.5, 0.5])]


def test_pdn_keeps_names_clocks_and_evaluations(tmp_path):
    record = Record(
        format=1,
        game="checkers",
        players=['a "b"', "c\\"],
        start="W:W22,K30:B1,10,18",
        moves=[
            Ply("22x15x6", book=True),
            Ply("1x10", seconds=0.25, clock=61.5, score=-35, depth=9),
            Ply("30-26", win_in=5, depth=7),
        ],
        scores=[0, 1],
        reason="resignation",
    )
    (path := tmp_path / "a.pdn").write_text(text := pdn_writer.write(record))
    assert '[GameType "21"]' in text
    assert "1... 22x15x6 {book} 2. 1x10" in text
    (read,) = (each.record for each in read_games(path))
    for field in ("players", "start", "scores", "reason"):
        assert getattr(read, field) == getattr(record, field)
    assert read.moves[1:] == record.moves[1:]


@pytest.mark.parametrize(
    ("name", "games"), [("OCA_2.0", 43), ("Tricks_traps_and_shots", 91), ("beginner", 58)]
)
def test_public_files_load_and_survive_a_round_trip(tmp_path, name, games):
    source = needs.reference_data(f"checkers/pdn/{name}.pdn")
    text = "".join(pdn_writer.write(each.record) for each in read_games(source))
    (copy := tmp_path / "copy.pdn").write_text(text, "utf-8")
    assert len(gist(copy)) == games
    assert gist(copy) == gist(source)


def test_the_three_move_ballots_are_a_book_without_the_barred_ones():
    book = read_book(needs.reference_data("checkers/three_move_ballots.tsv"), "checkers")
    assert len(set(book)) == 156
    assert {len(line.moves) for line in book} == {3}
    assert (None, ("9-13", "21-17", "10-14")) not in book


@pytest.mark.parametrize("name", ["ballots.TSV", "ballots.csv", "ballots.txt"])
@pytest.mark.parametrize("divider", ["\t", ",", ";"])
def test_ballots_read_as_a_spreadsheet_saves_them(tmp_path, name, divider):
    rows = [
        "Title",
        "#|Moves|Deck",
        "||",
        '#1|"9-13  21-17 5-9"|',
        '"a,\nb"|9-13 21-17 10-14|BARRED',
    ]
    (path := tmp_path / name).write_text("\r\n".join(rows).replace("|", divider), "utf-8-sig")
    assert read_book(path, "checkers") == [(None, ("9-13", "21-17", "5-9"))]


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("9-13 21-17 5-9\n", ":1: its first line must name the columns"),
        ("name\tmoves\nx\n", ":2: this row has no moves"),
        ("moves\n9-13 21-17 5-9\n9-13 21-18\n", ":3: move 2: '21-18' is not a legal move"),
        ("moves\tdeck\n9-13\tbarred\n", "no opening that may be played"),
    ],
)
def test_a_bad_ballot_refuses_the_book(tmp_path, text, complaint):
    (path := tmp_path / "ballots.tsv").write_text(text)
    with pytest.raises(BadFile, match=complaint):
        read_book(path, "checkers")


def test_a_start_keeps_its_count_of_plies_when_it_is_stored_or_exported(tmp_path):
    start = GAME.position_text(after("B:WK32:BK1:H78"))
    assert start == "B:WK32:BK1:H78"
    assert GAME.position_text(after(start, "1-5")) == "W:WK32:BK5"
    moves = [Ply("1-5"), Ply("32-28")]
    record = Record(format=1, game="checkers", players=["a", "b"], moves=moves, start=start)
    (path := tmp_path / "a.pdn").write_text(pdn_writer.write(record))
    assert GAME.is_end(next(read_games(path)).steps[-1].state)
