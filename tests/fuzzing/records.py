"""Files of games, of positions and of openings."""

import json
from functools import partial
from pathlib import Path

from plyhall_games.catalog import load_game
from plyhall_games.core.text_files import BadFile
from plyhall_games.position_files import read_book, read_problems
from plyhall_games.record_formats import read_games
from plyhall_games.records import jsonl
from plyhall_games.records.record import score_text
from tests.fuzzing.campaign import Target, encoded
from tests.fuzzing.mutation import mutating_values
from tests.fuzzing.playing import play_on, show
from tests.support.record_files import MAT, PDN, PGN, SGF

_WRITTEN = Path(__file__).parents[1] / "promises" / "records"
_TYPESET_PGN = """Round 3, board 1
[Time-Control: “60”] [Result "0-0"]
1. e4 ♞f6 2. e5 d5 3. exd6e.p. N a6 4. dxc7 a5 5. cxb8(Q) a4
6. ♘ f3 -- 7. Be2 a3 8. 0\N{EN DASH}0 0-0
"""
_PDN_WITH_SETUPS = (
    '/FEN "B:W32:B1"/ 1-5 % remark\n/FEN "B::"/ 5-9 * [FEN "W:W9:B1"][QuietPlies "3"]'
)
_BY_OTHERS = {
    "pgn": [PGN, "1. e2e4 -- 2. Nf3 Z0 ; remark\n% escape\n3. Bc4 ½-½", _TYPESET_PGN],
    "pdn": [PDN, '[FEN "B:W6,7,14,15:B2"] 1. 2x18 7-3 *', _PDN_WITH_SETUPS],
    "sgf": [
        SGF,
        "(;SZ[5]HA[2]RU[Japanese];B[cb];B[cd];W[aa];B[];W[];XA[dead A5];XA[accept];XA[resume]"
        ";B[];W[]TB[aa:ba]TW[])",
        "(PB[山]KM[6目半]SZ[19路];B[pd]W[dp](B[pp]))",
        "(;CA[gb2312]SZ[19:19]KM[375]AB[dd][pp:qq]PL[W];W[aa];W[tt];AE[dd]AW[bb](;B[])(;B[cc]))",
    ],
    "mat": [MAT],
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
    lines = (_WRITTEN / "games.jsonl").read_bytes().splitlines()
    mutate_json = mutating_values(json.loads, lambda value: json.dumps(value).encode())
    every_kind = [*lines[:1], *(samples[-1] for samples in games.values())]
    return [
        *(Target(name, games[name], partial(_read_games, name), _replay) for name in games),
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
        assert jsonl.write(record).encode()
        assert all(-1 <= step.seat < len(record.players) for step in steps)
        assert not steps or steps[-1].state == played.last_state
        show(game, played.last_state)


def _problems(spec):
    game = load_game(spec)
    return (
        lambda data: _good_ones(read_problems(saved(data), spec)),
        lambda problems: play_on(game, game.parse_position(problems[0].position)),
    )
