"""KataGo over GTP, with the small networks that conda-forge's package holds for its tests."""

import subprocess
import sys
from pathlib import Path
from typing import Self

from plyhall_games.builtin.go.game import Go

_MODELS = "etc/conda/test-files/katago/0/cpp/tests/models"
_NETWORKS = {
    6: "g170-b6c96-s175395328-d26788732.bin.gz",
    10: "g170e-b10c128-s1141046784-d204142634.bin.gz",
}


class KataGo:
    """One engine for one game's size, komi and rules. It never resigns, and has no clock."""

    def __init__(self, prefix: Path, blocks: int, visits: int, game: Go) -> None:
        program, model = prefix / "bin/katago", prefix / _MODELS / _NETWORKS[blocks]
        if not (program.is_file() and model.is_file()):
            sys.exit(
                f"{prefix} lacks conda-forge's katago 1.16.4; see docs/internals/go-network.md"
            )
        settings = {
            "rules": "japanese" if game.is_japanese else "chinese-ogs",
            "maxVisits": visits,
            "numSearchThreads": 1,
            "numEigenThreadsPerModel": 1,
            "nnCacheSizePowerOfTwo": 14,
            "defaultBoardSize": game.size,
            "allowResignation": "false",
            "resignThreshold": -1,
            "ponderingEnabled": "false",
            "logAllGTPCommunication": "false",
            "logSearchInfo": "false",
            "logToStderr": "false",
            "startupPrintMessageToStderr": "false",
        }
        overrides = ",".join(f"{name}={value}" for name, value in settings.items())
        self._process = subprocess.Popen(
            [
                program,
                "gtp",
                "-model",
                model,
                "-config",
                "/dev/null",
                "-override-config",
                overrides,
            ],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        )
        self._moves: list[str] = []
        self._ask(f"komi {game.komi}")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._process.communicate()

    def move_after(self, moves: list[str]) -> str:
        self._set_up(moves)
        self._moves.append(self._ask(f"genmove {'bw'[len(moves) % 2]}"))
        return self._moves[-1]

    def dead_stones(self, moves: list[str]) -> frozenset[str]:
        self._set_up(moves)
        return frozenset(self._ask("final_status_list dead").split())

    def _set_up(self, moves: list[str]) -> None:
        if moves[: len(self._moves)] != self._moves:
            self._ask("clear_board")
            self._moves = []
        for move in moves[len(self._moves) :]:
            self._ask(f"play {'bw'[len(self._moves) % 2]} {move}")
            self._moves.append(move)

    def _ask(self, command: str) -> str:
        replies = self._process.stdout
        assert replies
        print(command, file=self._process.stdin, flush=True)
        lines = iter(lambda: replies.readline().strip(), "")
        if not (reply := " ".join(lines)).startswith("="):
            raise RuntimeError(f"KataGo answered {command!r} with {reply!r}")
        return reply[1:].strip()
