import random

import chess
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from plyhall_games.builtin.chess.helpmate import can_mate
from plyhall_games.catalog import load_game
from plyhall_games.checks.perft import perft
from plyhall_games.core.errors import AmbiguousMove, IllegalMove, InvalidPosition, MalformedMove
from plyhall_games.core.game import state_after
from tests.support import needs

GAME = load_game("chess")
KIWIPETE = "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1"


def after(fen, moves=""):
    return state_after(GAME, fen, moves.split())


def oracle_reason(board):
    reasons = {
        "checkmate": board.is_checkmate(),
        "stalemate": board.is_stalemate(),
        "insufficient material": board.is_insufficient_material(),
        "fifty moves": board.halfmove_clock >= 100,
        "threefold repetition": board.is_repetition(3),
    }
    return next((reason for reason, holds in reasons.items() if holds), None)


def oracle_can_mate(board, colour, plies=4):
    """Whether `colour` mates, or keeps the material to, in some line of that length."""
    if board.has_insufficient_material(colour):
        return False
    if not plies or board.is_checkmate():
        return board.turn != colour or not board.is_checkmate()
    for move in board.legal_moves:
        board.push(move)
        found = oracle_can_mate(board, colour, plies - 1)
        board.pop()
        if found:
            return True
    return False


def test_random_games_agree_with_python_chess():
    rng, reasons = random.Random(1), set()
    for number in range(70):
        fen = KIWIPETE if number % 2 else chess.STARTING_FEN
        board, state = chess.Board(fen), after(fen)
        while (reason := oracle_reason(board)) is None:
            assert GAME.position_text(state) == board.fen()
            assert sorted(GAME.actions(state)) == sorted(move.uci() for move in board.legal_moves)
            for seat, colour in enumerate((chess.WHITE, chess.BLACK)):
                if can_mate(GAME.position(state), seat):
                    assert not board.has_insufficient_material(colour)
                else:
                    assert not oracle_can_mate(board, colour)
            move = rng.choice(GAME.actions(state))
            state = GAME.successor(state, move)
            board.push_uci(move)
        assert GAME.is_end(state)
        assert GAME.end_reason(state) == reason
        assert GAME.utility(state)[0] == {"1-0": 1, "0-1": -1}.get(board.result(), 0)
        reasons.add(reason)
    assert len(reasons) == 5


@pytest.mark.parametrize(
    ("fen", "depth", "count"), [(chess.STARTING_FEN, 5, 4865609), (KIWIPETE, 4, 4085603)]
)
def test_perft(fen, depth, count):
    assert perft(GAME, after(fen), depth) == count


@pytest.mark.parametrize(("name", "lines"), [("perftsuite.epd", 128), ("perft-stress.epd", 174)])
def test_perft_suites(name, lines):
    checked = 0
    text = needs.reference_data(f"chess/perft/{name}").read_text().replace("\0", "")
    for line in filter(str.strip, text.splitlines()):
        fen, *answers = (field.strip() for field in line.split(";") if field.strip())
        counts = {int(answer.split()[0][1:]): int(answer.split()[1]) for answer in answers}
        quick = [depth for depth, count in counts.items() if count < 5_000_000] or [min(counts)]
        assert {d: perft(GAME, after(fen), d) for d in quick} == {d: counts[d] for d in quick}, fen
        checked += 1
    assert checked == lines


def test_a_useless_en_passant_square_does_not_hide_a_repetition():
    fen = "6k1/1p2p1rp/rP1pR3/2pP1pP1/p1P2P1P/R5K1/8/8 b - - 0 1"
    assert not GAME.is_end(after(fen, "h5 Rh6 Rh7 Re6 Rg7 Rh6 Rh7 Re6"))
    end = after(fen, "h5 Rh6 Rh7 Re6 Rg7 Rh6 Rh7 Re6 Rg7")
    assert (GAME.end_reason(end), GAME.utility(end)) == ("threefold repetition", (0, 0))


def test_mate_on_the_hundredth_half_move_is_mate():
    fen = "4Q3/8/1p4pk/1PbB1p1p/7P/p3P1PK/P3qP2/8 w - - 99 88"
    assert GAME.utility(after(fen, "Qh8")) == (1, -1)
    assert GAME.end_reason(after(fen, "Qd8")) == "fifty moves"


@pytest.mark.parametrize("reason", ["time", "resignation", "abandonment", "illegal move"])
@pytest.mark.parametrize(
    ("fen", "utilities"),
    [
        (chess.STARTING_FEN, [1, -1]),
        ("8/8/8/4k3/4p3/4N3/4K3/8 b - - 0 1", [1, -1]),
        ("8/8/3rk3/8/8/2K5/8/8 b - - 0 1", [0, 0]),
        ("6Rk/8/7K/8/8/8/8/8 b - - 0 1", [0, 0]),  # Black must take the rook.
        ("6Rk/8/8/7K/8/8/8/8 b - - 0 1", [1, -1]),  # Black may step aside.
        ("6Rk/8/7K/8/8/8/P7/8 b - - 0 1", [1, -1]),  # A pawn is left.
        ("7k/6pP/6P1/5K2/8/8/8/8 w - - 0 1", [0, 0]),  # Every move stalemates.
        ("4k3/8/8/p1p1p1p1/P1P1P1P1/8/8/4K3 b - - 0 1", [0, 0]),  # Neither king can cross.
        ("4k3/8/8/p1p1p3/P1P1P3/8/8/4K3 b - - 0 1", [1, -1]),
        ("7r/2PR4/6pk/6q1/5P1K/r7/8/8 w - - 0 40", [1, -1]),  # White's only move mates.
    ],
)
def test_a_side_that_cannot_be_mated_does_not_lose(fen, utilities, reason):
    assert list(GAME.forfeit(after(fen), 1, reason)) == utilities
    mirrored = after(chess.Board(fen).mirror().fen())
    assert list(GAME.forfeit(mirrored, 0, reason)) == utilities[::-1]


def test_a_side_whose_only_move_mates_does_not_lose_on_time():
    state = after("7r/2PR4/6pk/6q1/5P1K/r7/8/8 w - - 0 40")
    assert list(GAME.forfeit(state, 0, "time")) == [0, 0]


@pytest.mark.parametrize(
    ("fen", "text", "move"),
    [
        (KIWIPETE, "O-O", "e1g1"),
        (KIWIPETE, "0-0-0", "e1c1"),
        (KIWIPETE, "o-o", "e1g1"),
        (KIWIPETE, "e1h1", "e1g1"),
        (KIWIPETE, "E1A1", "e1c1"),
        (KIWIPETE, "nxf7", "e5f7"),
        (KIWIPETE, "Qxf6!?", "f3f6"),
        (KIWIPETE, " a2-a4 ", "a2a4"),
        (KIWIPETE, "A4", "a2a4"),
        ("4k3/8/8/8/8/2n5/1P1B4/4K3 w - - 0 1", "bxc3", "b2c3"),
        ("4k3/8/8/8/8/2n5/1P1B4/4K3 w - - 0 1", "Bxc3", "d2c3"),
        ("4k3/8/8/8/8/2n5/1P1B4/4K3 w - - 0 1", "be3", "d2e3"),
        ("3k4/8/8/8/8/8/K7/4R3 w - - 0 1", "e1h1", "e1h1"),
        ("8/4P3/8/8/8/k7/8/K7 w - - 0 1", "e8=N", "e7e8n"),
        ("8/4P3/8/8/8/k7/8/K7 w - - 0 1", "e7e8Q", "e7e8q"),
    ],
)
def test_moves_as_people_write_them(fen, text, move):
    assert GAME.parse_move(after(fen), text) == move


@pytest.mark.parametrize(
    ("fen", "text", "error", "cause"),
    [
        (None, "e5", IllegalMove, "not a legal move"),
        (None, "hello", MalformedMove, "not a chess move"),
        (None, "", MalformedMove, "not a chess move"),
        (None, "--", MalformedMove, "not a chess move"),
        (None, "0000", MalformedMove, "not a chess move"),
        (None, "\x1b[2J", MalformedMove, r"\\x1b"),
        ("4k3/8/8/8/8/8/4K3/R6R w - - 0 1", "Rd1", AmbiguousMove, "more than one"),
        ("8/4P3/8/8/8/k7/8/K7 w - - 0 1", "e7e8", IllegalMove, "name the new piece"),
        ("4k3/4r3/8/8/8/8/P7/4K3 w - - 0 1", "a3", IllegalMove, "in check"),
    ],
)
def test_bad_moves_are_told_apart(fen, text, error, cause):
    with pytest.raises(error, match=cause):
        GAME.parse_move(after(fen), text)


@pytest.mark.parametrize(
    ("fen", "cause"),
    [
        ("", "4 to 6 fields"),
        ("8/8/8/8/8/8/8 w - - 0 1", "8 ranks"),
        ("4k3/9/8/8/8/8/8/4K3 w - - 0 1", "'9' on rank 7"),
        ("4k3/7/8/8/8/8/8/4K3 w - - 0 1", "rank 7 needs 8 squares"),
        ("8/8/8/8/8/8/8/4K3 w - - 0 1", "Black needs one king"),
        ("4k3/8/8/8/8/8/8/3KK3 w - - 0 1", "White needs one king"),
        ("P3k3/8/8/8/8/8/8/4K3 w - - 0 1", "pawn stands"),
        ("7k/8/8/8/8/8/PPPPPPPP/KQQ5 w - - 0 1", "promoted"),
        ("4k3/8/8/8/8/8/8/4K3 x - - 0 1", "w or b"),
        ("4k3/8/8/8/8/8/8/4K3 w K - 0 1", "rook on h1"),
        ("4k3/8/8/8/8/8/8/4K3 w - e6 0 1", "no pawn has just passed"),
        ("4k3/8/8/8/8/8/8/4K3 w - h8 0 1", "no pawn has just passed"),
        ("4k3/8/8/8/8/8/8/4K3 w - a1 0 1", "no pawn has just passed"),
        ("4k3/8/8/8/8/8/8/4K3 w - - -1 1", "half-move clock"),
        ("4k3/8/8/8/8/8/8/4K3 w - - 0 99999999999", "move number"),
        ("4k3/4R3/8/8/8/8/8/4K3 w - - 0 1", "not to move is in check"),
        ("8/8/8/8/8/8/8/3kK3 w - - 0 1", "not to move is in check"),
    ],
)
def test_an_impossible_fen_names_its_fault(fen, cause):
    with pytest.raises(InvalidPosition, match=cause):
        GAME.parse_position(fen)


def test_four_fields_keep_their_en_passant_square():
    assert "e5d6" in GAME.actions(after("4k3/8/8/3pP3/8/8/8/4K3 w - d6"))


@settings(max_examples=400)
@given(st.lists(st.tuples(st.integers(0, 67), st.sampled_from("KkQqPpr18/ -wa3e6")), max_size=4))
def test_a_damaged_fen_is_refused_or_played_correctly(damage):
    letters = list(KIWIPETE)
    for index, letter in damage:
        letters[index] = letter
    try:
        state = GAME.parse_position("".join(letters))
    except InvalidPosition:
        return
    board = chess.Board(GAME.position_text(state))
    assert sorted(GAME.actions(state)) == sorted(move.uci() for move in board.legal_moves)


def test_the_view_marks_check_and_keeps_the_black_pawn_from_becoming_an_emoji():
    cells = {cell.name: cell for cell in GAME.view(after(None, "e4 f6 Qh5")).cells}
    assert [name for name, cell in cells.items() if cell.alert] == ["e8"]
    assert cells["a7"].piece.symbol == "\u265f\ufe0e"
    assert (cells["a1"].dark, cells["a1"].column, cells["a1"].row) == (True, 0, 7)


def test_the_move_number_stops_where_it_can_still_be_read():
    state = after("4k3/8/8/8/8/8/8/4K2R b - - 0 99999", "e8d7")
    assert GAME.position_text(state) == "8/3k4/8/8/8/8/8/4K2R w - - 1 99999"
