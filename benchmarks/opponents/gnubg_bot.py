"""GNU Backgammon at 0 ply, cubeless, as a `py:` player."""

import ctypes
import shutil
import signal
import socket
import subprocess
from functools import cache
from typing import TextIO

import plyhall
from plyhall_games.builtin.backgammon.state import BAR, OFF, State

_PROGRAM = shutil.which("gnubg") or "/usr/games/gnubg"  # Debian's folder is not on every PATH.
_SETTINGS = (
    "set jacoby off",
    "set evaluation chequerplay evaluation plies 0",
    "set evaluation chequerplay evaluation cubeful off",
    "set evaluation chequerplay evaluation noise 0",
)
_SIGNAL_ON_PARENT_DEATH = 1


class Gnubg(plyhall.Bot):
    def move(self, turn: plyhall.Turn) -> str:
        if len(turn.legal_moves) == 1:
            return turn.legal_moves[0]
        assert turn.position is not None
        state = turn.rules.parse_position(turn.position)
        print(_fibs_board(state), file=_engine(), flush=True)
        return turn.rules.move_text(state, turn.rules.parse_move(state, _engine().readline()))


def _fibs_board(state: State) -> str:
    assert state.dice
    points = [state.own[point] - state.other[BAR - point] for point in range(1, BAR)]
    board = [-state.other[BAR], *points, state.own[BAR]]
    # It answers with a cube decision unless both sides may double.
    turn_and_cube = [1, *state.dice, 0, 0, 1, 1, 1, 0]
    colour_and_direction = [1, -1, OFF, BAR]
    checkers = [state.own[OFF], state.other[OFF], state.own[BAR], state.other[BAR]]
    fields = [0, 0, 0, *board, *turn_and_cube, *colour_and_direction, *checkers, 0, 0, 0, 0]
    return ":".join(["board", "gnubg", "plyhall", *map(str, fields)])


@cache
def _engine() -> TextIO:
    with socket.create_server(("127.0.0.1", 0)) as spare:
        address = spare.getsockname()
    process = subprocess.Popen(
        ["stdbuf", "-oL", _PROGRAM, "-t", "-q", "-r"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: ctypes.CDLL(None).prctl(_SIGNAL_ON_PARENT_DEATH, signal.SIGKILL),
    )
    assert process.stdout is not None
    print(*_SETTINGS, "external {}:{}".format(*address), sep="\n", file=process.stdin, flush=True)
    next(line for line in process.stdout if "Waiting for a connection" in line)
    while True:  # It says that it waits just before it listens.
        try:
            return socket.create_connection(address).makefile("rw")
        except ConnectionRefusedError:
            if process.poll() is not None:
                raise
