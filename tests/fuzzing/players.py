"""Players and clocks, as a command line gives them, and bots' answers. No program is ever run."""

from datetime import datetime
from pathlib import Path

import msgspec

from plyhall.cli.match.adjudication import AdjudicationFlags, adjudication_for
from plyhall.cli.tournament.start_time import parse_start
from plyhall_clients.display.clock_parser import parse_clock
from plyhall_clients.display.formatting import clock_text
from plyhall_clients.display.result_parser import parse_result
from plyhall_clients.errors import UserError
from plyhall_clients.players.answers import read_answer_line
from plyhall_clients.players.player import PlayerError
from plyhall_clients.players.specs import parse_player
from plyhall_games.core.game import Facts
from plyhall_protocol.client.codec import decode_request, encode
from plyhall_protocol.client.matches import Adjudication
from plyhall_protocol.client.requests import Move
from plyhall_protocol.client.tournaments import Reschedule
from plyhall_protocol.types import Clock
from tests.fuzzing.campaign import Target, as_text, encoded

_PLAYERS = (
    "ai",
    "ai:level=3,style=exploit,name=ours",
    "ai:elo=1300",
    "ai:depth=6,nodes=1000,threads=2",
    "random,name=dice",
    "user:alice",
    "uci:engine --flag 'two words',option.Threads=1,option.Use Book=True,movetime=0.5,dir=.",
    'gtp:./engine --mode "gtp",name=theirs',
    "py:bot.py:Greedy",
    "cmd:engine bot.py --fast,tc=40/60+0.5,name=c",
    "uci:engine,ponder=true,tc=1s/move",
)
_OVERTIME = ("10+5x30", "0+3x10s", "10+25/5m", "5d3", "40/90 delay 5")
_CLOCKS = ("5+3", "90s+1s", "10s/move", "none", "0.5+0.01", "1h+2m", "40/60+1", "3d", "14 days")
_ANSWERS = (
    "e2e4",
    '"4"',
    '{"move": 4, "score": -1.5, "depth": 3, "line": ["4", 5]}',
    '{"resign": true}',
)
_RESULTS = ("1-0", "½-½", "1/2 - 1/2", "draw", "Bob", "ann=bob")
_STARTS = ("19:30", "10m", "2027-03-05 19:30", "2027-03-05T19:30+02:00")


def targets():
    for name in ("engine", "bot.py"):
        Path(name).touch(0o700)
    return [
        Target("players", encoded(*_PLAYERS), _read_player, _enter, UserError),
        Target("clocks", encoded(*_CLOCKS, *_OVERTIME), _read_clock, _send, UserError),
        Target("answers", encoded(*_ANSWERS), _read_answer, _send_move, PlayerError),
        Target("results", encoded(*_RESULTS), _read_result, _check_scores, UserError),
        Target("starts", encoded(*_STARTS), _read_start, _reschedule, UserError),
        Target("thresholds", encoded("6", "0.8,4"), _read_thresholds, _check_rules, UserError),
    ]


def _read_player(data):
    return parse_player(as_text(data), for_match=True)


def _enter(player):
    assert 0 < len(player.name.encode().decode()) <= 64
    assert player.cores >= 1
    assert bool(player.fingerprint()) == player.is_local


def _read_clock(data):
    return parse_clock(as_text(data), "m")


def _send(clock):
    assert clock_text(clock)
    assert msgspec.convert(msgspec.to_builtins(clock), Clock | None) == clock


def _read_answer(data):
    return read_answer_line(data.decode(errors="replace"))


def _send_move(answer):
    move = Move(table="t", turn=1, move="", evaluation=answer.evaluation, line=answer.line)
    assert decode_request(encode(move)) == move


def _read_result(data):
    return parse_result(as_text(data).split(), ("ann", "bob"))


def _check_scores(scores):
    assert len(scores) == 2


def _read_start(data):
    return parse_start(as_text(data), datetime(2027, 1, 1))


def _reschedule(starts):
    request = Reschedule(tournament="t", starts=starts)
    assert decode_request(encode(request)) == request


def _read_thresholds(data):
    text = as_text(data)
    return adjudication_for(Facts(name="own"), AdjudicationFlags(win=text, draw=text))


def _check_rules(rules):
    assert msgspec.convert(msgspec.to_builtins(rules), Adjudication) == rules
