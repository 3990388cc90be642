"""The lines that `plyhall uci` and `plyhall gtp` read. Neither may refuse by raising."""

import re
import threading
from unittest import mock

from plyhall_ai.frontends.gtp.session import GtpSession
from plyhall_ai.frontends.uci.session import UciSession
from tests.fuzzing.campaign import Target, as_text, encoded
from tests.fuzzing.records import saved
from tests.support.record_files import SGF

_UCI = (
    "setoption name UCI_LimitStrength value true\nsetoption name UCI_Elo value 900\ngo depth 2",
    "uci\nsetoption name Level value 3\nposition startpos moves e2e4 e7e5\ngo depth 2\nisready",
    "position fen r3k2r/1P6/8/2pP4/8/8/8/R3K2R w KQkq c6 98 7 moves e1h1 e8e7\ngo mate 1 nodes 50",
    "setoption name Move Overhead value 1\ngo ponder wtime 9 btime 9 winc 1 movestogo 2\nponderhit",
    "ucinewgame\nsetoption name Threads value 2\ngo infinite searchmoves e2e4 d2d4\ngo movetime 1",
    "setoption name UCI_Chess960 value true\nsetoption name MultiPV value 3\n"
    "position fen rk2r3/pp2p3/8/8/8/8/4P3/1R2K1RR w GBea - 0 1 moves e1g1\ngo depth 2",
    "setoption name UCI_ShowWDL value true\nsetoption name SyzygyPath value tables\n"
    "position fen 4k3/8/8/8/8/8/8/4K2R w - - 0 1\nd\neval\ngo nodes 50",
)
_GTP = (
    "1 boardsize 9\nkomi 6.5\nplay b E5\nplay b pass\ngenmove w\nundo\nfinal_score # remark",
    "boardsize 9\nfixed_handicap 3\ntime_settings 1 1 5\ntime_left w 1 2\nreg_genmove white",
    "boardsize 13\nset_free_handicap A1 B2\nfinal_status_list dead\nclear_board\nshowboard",
    "place_free_handicap 12\nloadsgf input.sgf 2\nkgs-genmove_cleanup b\nknown_command quit",
    "boardsize 5\nkgs-rules japanese\nkgs-time_settings byoyomi 0 1 3\ntime_left b 1 2\ngenmove b",
    "boardsize 7\nkgs-rules aga\nkgs-time_settings canadian 1 1 5\nfixed_handicap 2\nfinal_score",
)
_HASH_OPTION = re.compile("hash", re.IGNORECASE)
_MAX_LINES = 30


def targets():
    saved(SGF.encode(), "sgf")
    return [
        Target("uci", encoded(*_UCI), _speak_uci, refusal=()),
        Target("gtp", encoded(*_GTP), _speak_gtp, refusal=()),
    ]


def _lines(data):
    return as_text(data).split("\n")[:_MAX_LINES]


def _speak_uci(data):
    # A long search and a huge table may both be asked for, and neither is a fault.
    lines = [line for line in _lines(data) if not _HASH_OPTION.search(line)]
    script = ["setoption name Hash value 1", *(each for line in lines for each in (line, "stop"))]
    answers, thread_errors = [], []
    with mock.patch.object(threading, "excepthook", thread_errors.append):
        UciSession(answers.append).run(script)
    if thread_errors:
        raise thread_errors[0].exc_value
    assert all(answer.encode() and "\n" not in answer for answer in answers)


def _speak_gtp(data):
    answers = []
    GtpSession(1, 0.01, captures_dead=False).run(_lines(data), answers.append)
    assert all(re.fullmatch(rb"[=?](.+\n)+\n", answer.encode()) for answer in answers)
