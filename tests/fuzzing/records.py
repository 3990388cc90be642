"""Files of games, of positions and of openings."""

import bz2
import gzip
import io
import json
import lzma
import zipfile
from functools import partial
from itertools import islice
from pathlib import Path

from xopen import xopen

from plyhall_games.catalog import load_game
from plyhall_games.core.text_files import BadFile
from plyhall_games.position_files import read_book, read_problems
from plyhall_games.record_formats import FORMATS, read_games
from plyhall_games.records.record import score_text
from tests.fuzzing.campaign import Target, encoded
from tests.fuzzing.mutation import mutating_values
from tests.fuzzing.playing import play_on, random_game, show
from tests.support.record_files import GNUBG_SGF, MAT, PDN, PGN, PHH, SGF

_WRITTEN = Path(__file__).parents[1] / "promises" / "records"
_TYPESET_PGN = """Round 3, board 1
[Time-Control: “60”] [Result "0-0"]
1. e4 ♞f6 2. e5 d5 3. exd6e.p. N a6 4. dxc7 a5 5. cxb8(Q) a4
6. ♘ f3 -- 7. Be2 a3 8. 0\N{EN DASH}0 0-0
"""
_PDN_WITH_SETUPS = (
    '/FEN "B:W32:B1"/ 1-5 % remark\n/FEN "B::"/ 5-9 * [FEN "W:W9:B1"][QuietPlies "3"]'
)
_CHESS960_PGN = """[Variant "Chess960"] [FEN "rk2r3/pp2p3/8/8/8/8/4P3/1R2K1RR w GBea - 0 1"]
[TimeControl "600"] [Overtime "5x30 byo-yomi"]
1. O-O {[%clk 0:00:30] [%overtime 3] [%eval #-2,9]} O-O-O {[%emt 0:00:01.5] A remark} *
"""
_MONEY_MAT = """; [Beaver "On"]
; [Jacoby "On"]
; [EventDate "2024.01.02"]
 0 point match
 Game 1 (White on the right)
 Ann : 0                Bo : 0
; Set Pos=-H----------------------h-/0
  1) 21: 1/off 1/off           Doubles => 2
  2)  Beavers => 4             Takes
  3)                           Wins 8 points
"""
_GNUBG_WITH_A_SETUP = """(;FF[4]GM[6]RU[Jacoby]RE[W+4R]DT[2024-01-02]
;AE[a:y]AW[a][b][f]AB[x][w][s]PL[W]CV[2]CP[w]
;W[double]DA[E ver 3 0.5];B[double];W[take];W[21bzaz]C[A remark])"""
_CASH_PHH = """[1]
variant = "NT"
ante_trimming_status = true
antes = [0.1, 0.1, 0.1, 0.1]
blinds_or_straddles = [0.25, 0.5, 1, -0.5]
min_bet = 0.5
starting_stacks = [inf, 20.10, 3, 0.2]
actions = ["d dh p3 2c2d", "p1 cbr 4.5", "p2 cc", "p3 cc", "d db 3c4c5c", "p1 f", "p2 sm AsAh",
  "p3 sm -", "p4 sm", "d db 9d", "d db Td"]
year = 2024
month = 2
day = 29
"""
_BY_OTHERS = {
    "pgn": [
        PGN,
        "1. e2e4 -- 2. Nf3 Z0 ; remark\n% escape\n3. Bc4 ½-½",
        _TYPESET_PGN,
        _CHESS960_PGN,
    ],
    "pdn": [PDN, '[FEN "B:W6,7,14,15:B2"] 1. 2x18 7-3 *', _PDN_WITH_SETUPS],
    "sgf": [
        SGF,
        "(;TM[60]OT[5x30 byo-yomi]RU[NZ]HA[2];B[dd]BL[30]OB[4];B[pp];W[dp]WL[1.5]OW[25])",
        "(;SZ[5]HA[2]RU[Japanese];B[cb];B[cd];W[aa];B[];W[];XA[dead A5];XA[accept];XA[resume]"
        ";B[];W[]TB[aa:ba]TW[])",
        "(PB[山]KM[6目半]SZ[19路];B[pd]W[dp](B[pp]))",
        "(;CA[gb2312]SZ[19:19]KM[375]AB[dd][pp:qq]PL[W];W[aa];W[tt];AE[dd]AW[bb](;B[])(;B[cc]))",
    ],
    "mat": [MAT, _MONEY_MAT],
}
_PROBLEMS = {
    "chess": '4k3/8/8/3pP3/8/8/8/4K2R w K d6 bm exd6 O-O; am Kd1; id "a; b"; hmvc 2; fmvn 9;\n'
    '7k/P7/6K1/8/8/8/8/8 w Kq e6 ; bm a8 = Q + dm 1; id "a \\"b\\""\n',
    "checkers": "# A remark\nW:W18,K22:B1-4,K12\nB:W21-32:B1-12 0\n",
}
_BALLOTS = (
    "number,moves,deck\n1,9-13 21-17 5-9,crossboard\n3,9-13 21-17 10-14,barred\n",
    'A title\n"Moves";deck\n# A remark\n"11-15 23-19";\n',
    "moves\tdeck\n9-14 22-18\tmail\n",
)


def targets():
    games = {
        suffix: [*encoded(*texts), (_WRITTEN / f"games.{suffix}").read_bytes()]
        for suffix, texts in _BY_OTHERS.items()
    }
    lines = [*(_WRITTEN / "games.jsonl").read_bytes().splitlines(), *_full_records()]
    mutate_json = mutating_values(json.loads, lambda value: json.dumps(value).encode())
    every_kind = [*lines[:1], *(samples[-1] for samples in games.values())]
    return [
        *(Target(name, games[name], partial(_read_games, name), _replay) for name in games),
        Target(
            "gnubg", encoded(GNUBG_SGF, _GNUBG_WITH_A_SETUP), partial(_read_games, "sgf"), _replay
        ),
        Target("phh", encoded(PHH, _CASH_PHH), partial(_read_games, "phhs"), _replay),
        Target("compressed", _compressed(PGN.encode()), partial(_read_games, "pgn"), _replay),
        Target("jsonl", lines, partial(_read_games, "jsonl"), _replay, mutate=mutate_json),
        Target("no-suffix", every_kind, partial(_read_games, "txt"), _replay),
        Target("epd", encoded(_PROBLEMS["chess"]), *_problems("chess")),
        Target("position-lines", encoded(_PROBLEMS["checkers"]), *_problems("checkers")),
        Target("ballots", encoded(*_BALLOTS), lambda data: read_book(saved(data), "checkers")),
    ]


def saved(data, suffix="txt"):
    """In the working folder, which the caller has made for the purpose."""
    (path := Path(f"input.{suffix}")).write_bytes(data)
    return path


def _compressed(data):
    with zipfile.ZipFile(archive := io.BytesIO(), "w") as files:
        files.writestr(zipfile.ZipInfo("a.pgn"), data, zipfile.ZIP_DEFLATED)
        files.writestr(zipfile.ZipInfo("b/c.sgf"), SGF)
    with xopen("a.zst", "wb", threads=0) as file:
        file.write(data)
    others = gzip.compress(data, mtime=0), bz2.compress(data), lzma.compress(data, preset=0)
    return [archive.getvalue(), Path("a.zst").read_bytes(), *others]


def _full_records():
    """A short game of each format's kind, with every field that a writer reads."""
    for spec in ("chess", "checkers", "go", "backgammon:match=3", "holdem:hands=1"):
        game = load_game(spec)
        moves = [game.move_text(*ply) for ply in islice(random_game(game, seed=1), 5)]
        review = {"mark": "blunder", "comment": "Bad.", "best": moves[:2], "reply": moves[1:2]}
        first = {"seconds": 1, "clock": 9, "overtime": 2, "score": 5, "depth": 3, "win_in": 3}
        first |= {"move": moves[0], "comment": "Hm.", "line": moves[:2], "annotation": review}
        clock = {"base": 60, "periods": 5, "period": 30}
        fields = {
            "format": 1,
            "game": spec,
            "players": ["Ann", "Bo"],
            "tags": {"Site": "Oslo"},
            "moves": [first, *({"move": move} for move in moves[1:])],
            "reason": "time",
            "scores": [1, 0],
            "utilities": [1, -1],
            "accuracy": [90, 80],
            "round": "1",
            "time": "2027-01-02T03:04:05+00:00",
            "clock": clock,
            "clocks": [clock, clock],
            "last_turn": {"seat": 1, "seconds": 2, "clock": 0},
        }
        yield json.dumps(fields).encode()


def _good_ones(items):
    items = list(items)
    if good := [item for item in items if not isinstance(item, BadFile)]:
        return good
    raise items[0]


def _read_games(suffix, data):
    return _good_ones(read_games(saved(data, suffix)))


def _replay(games):
    for played in games[:3]:
        _, record, steps = played
        game = load_game(record.game)
        assert score_text(record.scores)
        for each in FORMATS:  # A review writes again what was read.
            if each.holds(record.game) and each.holds_annotations:
                assert each.begin_file()(record).encode()
        assert all(-1 <= step.seat < len(record.players) for step in steps)
        assert not steps or steps[-1].state == played.last_state
        show(game, played.last_state)


def _problems(spec):
    game = load_game(spec)
    return (
        lambda data: _good_ones(read_problems(saved(data), spec)),
        lambda problems: play_on(game, game.parse_position(problems[0].position)),
    )
