"""Specs, poker ranges, and positions. A game with no notation for positions is given moves."""

from functools import partial
from itertools import islice

from plyhall_ai.games.holdem.range_notation import parse_range
from plyhall_games.catalog import canonical_spec, load_game
from plyhall_games.core.game import state_after
from tests.fuzzing.campaign import Target, as_text, encoded
from tests.fuzzing.playing import play_on, random_game, search

# The extremes, which random play never reaches: the most moves, the last count, no way to move.
EXTREMES = {
    "chess": [
        "R6R/3Q4/1Q4Q1/4Q3/2Q4Q/Q4Q2/pp1Q4/kBNN1KB1 w - - 0 1",
        "r3k2r/1P4P1/8/2pP4/8/8/1p4p1/R3K2R w KQkq c6 98 99999",
        "8/8/8/KPp4r/8/8/8/4k3 w - c6",
    ],
    "chess:variant=960": [
        "rk2r3/pp2p3/8/8/8/8/4P3/1R2K1RR w GBea - 0 1",
        "1rk3r1/8/8/8/8/8/8/RR3KR1 b KBkq - 0 1",
    ],
    "checkers": ["B:W6,7,8,14,15,16,22,23,24:BK2", "W:WK32,K5:BK1:H79", "W:W:B1"],
    "connect4": ["444444333333", "12121"],
    "backgammon": [
        "4HPwATDgc/ABMA:cIkFAAAAAAAA",
        "AACAqKokSZIAAA:11",
        "AQAAAAEAAAAAAA:66",
        "AAAAAAEAAAAAAA:-:black",
    ],
    "backgammon:match=9": [
        "sGfwATDgc/ABMA:QYkqASAAIAAA",
        "XGID=aa--BBB-B---cC---cbd--a-AB:1:1:1:D:2:4:0:9:10",
        "XGID=-H----------------------h-:0:0:-1:66:8:7:1:9:10",
    ],
    "backgammon:beavers=true,cube=true,jacoby=true": [
        "XGID=-H----------------------h-:9:1:1:00:0:0:3:0:10"
    ],
    "go": [
        "9/9/9/3XO4/2X1XO3/3XO4/9/9/9 w D5 play",
        "/".join(["XXXXXXXXX"] * 8) + "/XXXXXXX1X w - repassed",
        "4XO3/4XO3/O1X1XO3/4XO3/1X2XO3/4XO3/2X1XO1X1/4XO3/4XO3 b - proposed",
    ],
    "go:size=19,handicap=9": [],
    "go:size=5,rules=japanese,handicap=9,placement=free": [
        "X1O2/5/5/5/5 w - accepted dead=A5 prisoners=9999,9999 marks=24,25 resumes=2",
        "XXXXX/XXXXX/XXXXX/5/5 b place=9",
    ],
    "chinese-checkers": ["R/RR/RRR/RRR1/7R5/12/11/10/9/10/11/12/7Y5/YYY1/YYY/YY/Y R 150"],
    "chinese-checkers:players=3": ["1/2/3/4/YYYY9/YYY9/YY9/Y9/9/10/11/12/13/RRRR/RRR/RR/R R 9 --G"],
    "chinese-checkers:players=6": [],
}
GAMES_WITHOUT_POSITIONS = (
    "holdem:hands=2",
    "holdem:level=1,mode=sit-and-go,players=4,stack=300",
    "tictactoe",
    "kuhn:hands=3",
    "leduc:hands=2",
    "king-jack",
    "checkpoints",
)
_SPECS = (
    *EXTREMES,
    *GAMES_WITHOUT_POSITIONS,
    "go:size=13,komi=-6.5,handicap=2",
    "Kuhn: hands = 1000",
    "holdem:players=6,hands=300,stack=100000,blind=100,ante=100",
    "backgammon:match=25,crawford=false,cube=false",
)
_ONE_HAND = load_game("holdem:hands=1,players=3")
_STAKES = (
    '{"button":2,"stacks":[5,900,20],"blinds":[10,20,40],"antes":[0,30,0],"big_blind":20,'
    '"dead_antes":false,"out_of_turn":[2]}',
)
_RANGES = "TT+, AQs+, A5s-A2s, KQo:0.5, 7h6h", "any:25%; T9s - 65s 99-66:0 A♠10♦"
_PLIES_SAMPLED = 200


def targets():
    return [
        Target("specs", encoded(*_SPECS), _read_spec, _open_table),
        Target("stakes", encoded(*_STAKES), _ONE_HAND.parse_position, partial(play_on, _ONE_HAND)),
        Target("ranges", encoded(*_RANGES), _read_range, _check_weights, ValueError),
        *map(_by_position, EXTREMES),
        *map(_by_moves, GAMES_WITHOUT_POSITIONS),
    ]


def sample_states(spec):
    game = load_game(spec)
    played = [state for state, _ in islice(random_game(game, seed=1), _PLIES_SAMPLED)]
    spread = played[:: 1 + len(played) // 12 | 1]  # An odd stride, so that every seat has a turn.
    return [*spread, *map(game.parse_position, EXTREMES.get(spec, ()))]


def _read_spec(data):
    return load_game(as_text(data)), canonical_spec(as_text(data))


def _open_table(loaded):
    game, spec = loaded
    assert canonical_spec(spec) == spec
    play_on(game, game.initial_state())


def _read_range(data):
    return parse_range(as_text(data))


def _check_weights(weights):
    assert 0 <= weights.min() <= weights.max() <= 1


def _by_position(spec):
    game = load_game(spec)

    def read(data):
        return as_text(data), (), game.parse_position(as_text(data))

    samples = [*map(game.position_text, sample_states(spec)), *EXTREMES[spec]]
    return Target(spec, encoded(*samples), read, partial(_play, spec))


def _by_moves(spec):
    game = load_game(spec)

    def read(data):
        moves = game.split_moves(as_text(data))
        return None, moves, state_after(game, None, moves)

    games = [[game.move_text(*ply) for ply in random_game(game, seed)] for seed in range(6)]
    samples = [" ".join(moves[: len(moves) - cut]) for cut, moves in enumerate(games)]
    return Target(spec, encoded(*samples), read, partial(_play, spec))


def _play(spec, start):
    position, moves, state = start
    play_on(load_game(spec), state)
    search(spec, position, moves)
