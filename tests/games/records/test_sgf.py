import subprocess

import pytest
from msgspec.structs import replace

from plyhall_games.builtin.go.formats.sgf_writer import write
from plyhall_games.catalog import load_game
from plyhall_games.core.game import state_after
from plyhall_games.core.text_files import BadFile
from plyhall_games.position_files import read_book
from plyhall_games.record_formats import read_games
from plyhall_games.records.record import RECORD_FORMAT, Ply, Record
from tests.support import needs
from tests.support.go_positions import SETTLED
from tests.support.record_files import SGF


@pytest.fixture
def read(tmp_path):
    def read(content):
        path = tmp_path / "game.sgf"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return list(read_games(path))

    return read


def moves_of(played):
    return " ".join(step.shown.label for step in played.steps)


def last_position(played):
    return load_game(played.record.game).position_text(played.steps[-1].state)


def record(moves, game="go", **fields):
    plies = [Ply(move) for move in load_game(game).split_moves(moves)]
    return Record(format=RECORD_FORMAT, game=game, moves=plies, **{"players": ["a", "b"], **fields})


@pytest.mark.parametrize(
    ("name", "plies", "passes", "count"),
    [
        ("gnugo-cgos-390115", 88, 14, "B+5.5"),
        ("gnugo-cgos-403788", 72, 4, "W+24.5"),
        ("gnugo-9x9-4", 33, 2, None),
        ("gnugo-9handicap", 400, 11, None),
        ("katrain-ogs", 113, 0, None),
        ("sabaki-utf8bom", 164, 0, None),
    ],
)
def test_public_files(name, plies, passes, count):
    (played,) = read_games(needs.reference_data(f"go/{name}.sgf"))
    assert (len(played.steps), moves_of(played).count("pass")) == (plies, passes)
    if count:
        game = load_game(played.record.game)
        assert game.score(played.steps[-1].state).result == played.record.reason == count


@pytest.mark.parametrize(
    "content",
    [
        SGF,
        SGF.replace("\n", "\r\n\r\n").encode("utf-8-sig"),
        SGF.encode("latin-1"),
        SGF.encode("utf-16"),
        SGF.replace("FF", "CA[ISO-8859-1]FF"),
        SGF.replace("FF", "CA[no-such]FF").encode("latin-1"),
        SGF.replace(";B[ee]", "; b [EE]").replace("SZ", "SiZe"),
        SGF.replace("7.5", "7,50"),
        SGF.replace("7.5", "375"),
        SGF.replace(";W[cg])", "(;W[cg])(;W[aa];B[bb]))"),
        f"Subject: my game\n\n{SGF}\nRegards (me)",
    ],
)
def test_a_file_reads_the_same_however_it_was_saved(read, content):
    (played,) = read(content)
    about = played.record
    assert (about.game, about.players, moves_of(played)) == ("go", ["René", "b]c"], "E5 C3")
    assert (about.scores, about.reason) == ([0, 1], "resignation")


@pytest.mark.parametrize(("charset", "name"), [("Shift_JIS", "江表"), ("GB2312", "吴清源")])
def test_a_declared_charset_is_used(read, charset, name):
    """The first of these holds the bytes of both ] and a backslash."""
    (played,) = read(f"(;CA[{charset}]PB[{name}];B[pd])".encode(charset))
    assert (played.record.players[0], moves_of(played)) == (name, "Q16")


@pytest.mark.parametrize(
    ("nodes", "moves", "position"),
    [
        (";B[aa];B[bb];W[tt]", "A9 B8 pass", "X8/1X7/9/9/9/9/9/9/9 b - passed"),
        (";W[aa]", "A9", "O8/9/9/9/9/9/9/9/9 b - play"),
        (";B[];W[];B[aa]", "pass pass A9", "X8/9/9/9/9/9/9/9/9 w - play"),
        ("AB[aa:bb]AW[ca];B[ii]", "J1", "XXO6/XX7/9/9/9/9/9/9/8X w - play"),
        (";B[aa];AE[aa]AW[bb]PL[B];B[cc]", "A9 setup C7", "9/1O7/2X6/9/9/9/9/9/9 w - play"),
    ],
)
def test_a_record_may_go_where_our_rules_would_not(read, nodes, moves, position):
    (played,) = read(f"(;SZ[9]{nodes})")
    assert (moves_of(played), last_position(played)) == (moves, position)


@pytest.mark.parametrize(
    ("game", "cause"),
    [
        ("(;SZ[9]\n;B[aa]\n;W[aa])", ":4: move 2: there is a stone on A9"),
        ("(;SZ[9]\n;B[zz])", ":3: 'zz' is not a point on 9 lines"),
        ("(;SZ[21])", ":2: SZ is '21'"),
        ("(;SZ[9:13])", ":2: SZ is '9:13'"),
        ("(;GM[3])", ":2: GM '3' is not Go"),
        ("(;KM[nan])", ":2: KM is 'nan'"),
        ("(;KM[6.3])", ":2: go: komi must be"),
        ("(;SZ[9]AB[aa]AW[ab][ba])", "A9 has no liberties"),
        ("(;SZ[9];B[aa]\n#;W[bb](;B[cc]))", ":3: cannot read '#;W"),
        ("(;SZ[9];B)", ":2: "),
        ("(;" + ";" * 10_000 + ")", "over 10,000 nodes"),
    ],
    ids=lambda text: text[:30],
)
def test_a_bad_game_is_told_with_its_line_and_the_rest_are_read(read, game, cause):
    first, fault, last = read(f"(;GM[1];B[aa])\n{game}\n(;GM[1];B[bb])")
    assert isinstance(fault, BadFile)
    assert cause in str(fault)
    assert (moves_of(first), moves_of(last), last.line) == ("A19", "B18", 3 + game.count("\n"))


def test_a_file_that_is_cut_short_is_refused(read):
    assert "no closing )" in str(read("(;SZ[9];B[aa]")[0])
    (fault,) = read("(;GM[" * 100_000)
    assert "no closing ]" in str(fault)
    with pytest.raises(BadFile, match="no games"):
        read("hello")


def test_variations_may_nest_without_limit(read):
    (played,) = read("(;SZ[9]" + "(;C[x]" * 5000 + ";B[aa]" + ")" * 5001)
    assert moves_of(played) == "A9"


@pytest.mark.parametrize(
    "original",
    [
        record("E5 pass pass resume C3 pass pass accept accept", scores=[0.5, 0.5]),
        record("E5 C3 pass pass dead C3 alive E5 accept dead E5 resume D4 F6"),
        record("A1 B1 E5 A2", "go:komi=6.5,rules=japanese,size=6", unstated=("rules",)),
        record("C3 T19", "go:handicap=3,komi=0.5,size=19", scores=[1, 0], reason="time"),
        record("A1", start=f"{SETTLED[:-1]}w - play", scores=[0, 1], reason="resignation"),
        record("", players=["x];B[aa]", "\\ 碁"], event="(;)", round="3", time="2026-01-31"),
    ],
)
def test_what_is_written_reads_back(read, original):
    expected = replace(original, tags={"PC": "plyhall"})
    assert [played.record for played in read(write(original) * 2)] == [expected] * 2


def test_gnu_go_reads_a_finished_game_and_counts_it_alike(tmp_path):
    game, moves = load_game("go"), "A1 pass pass accept accept"
    reason = game.end_reason(state_after(game, SETTLED, moves.split()))
    text = write(record(moves, start=SETTLED, scores=[1, 0], reason=reason))
    assert "RE[B+1.5]" in text
    assert "[ac]" in text.partition("TB")[2].partition("TW")[0], "a dead stone is territory"
    (tmp_path / "game.sgf").write_text(text)
    command = [needs.program("gnugo"), "--mode", "gtp", "--chinese-rules"]
    orders = "loadsgf game.sgf\nfinal_score\n"
    done = subprocess.run(
        command, input=orders, cwd=tmp_path, capture_output=True, text=True, check=True
    )
    assert done.stdout.split()[-1] == "B+1.5"


@pytest.mark.parametrize(
    ("name", "rules"),
    [
        *(("Japanese", "japanese"), ("JAPANESE", "japanese"), ("jp", "japanese")),
        *(("Korean", "japanese"), ("AGA", "chinese"), ("Chinese", "chinese"), ("?", "chinese")),
    ],
)
def test_the_rules_are_read(read, name, rules):
    (played,) = read(f"(;SZ[9]RU[{name}]KM[7.5];B[aa])")
    game = load_game(played.record.game)
    assert (game.rules, game.komi) == (rules, 7.5)


@pytest.mark.parametrize("komi", [201, 250, -300])
def test_a_very_large_komi_is_not_read_as_hundredths(read, komi):
    (played,) = read(write(record("D4", f"go:size=19,komi={komi}")))
    assert load_game(played.record.game).komi == komi


def test_a_free_handicap_is_written_as_setup_stones_and_read_in_either_form(read):
    spec = "go:handicap=2,komi=0.5,placement=free"
    text = write(record("A9 B8 C7 D6", spec))
    assert all(part in text for part in ("HA[2]", "AB[bb][aa]", ";W[cc];B[dd]"))
    for content in (text, "(;SZ[9]KM[0.5]HA[2];B[aa];B[bb];W[cc];B[dd])"):
        (played,) = read(content)
        assert (played.record.game, last_position(played)) == (
            spec,
            "X8/1X7/2O6/3X5/9/9/9/9/9 w - play",
        )


def test_another_programs_territories_mark_the_dead_stones(read):
    walls = "AB[ea:ei]AW[fa:fi][bc]"
    (played,) = read(f"(;SZ[9]RU[Japanese]KM[6.5]{walls};B[];W[]TB[aa:di]TW[ga:ii])")
    score = load_game(played.record.game).score(played.steps[-1].state)
    assert (score.dead, score.result) == (("B7",), "B+3.5")
    (again,) = read(write(played.record))
    assert last_position(again) == last_position(played)


def test_a_file_of_games_is_a_book(tmp_path):
    (path := tmp_path / "book.sgf").write_text(SGF)
    assert read_book(path, "go") == [(None, ("E5", "C3"))]


def test_a_declared_encoding_that_is_not_for_files_is_passed_over(read):
    (played,) = read(b"(;CA[idna]PB[Ren\xe9];B[aa])")
    assert played.record.players[0] == "René"
