"""A UCI engine that plays the first legal move, or misbehaves as told in its first game."""

import os
import sys
import time
from pathlib import Path

import chess

fault = sys.argv[1] if sys.argv[1:] else None
board = chess.Board()
with Path("heard.txt").open("a", buffering=1) as log:
    for line in sys.stdin:
        log.write(line)
        words = line.split()
        if words == ["uci"]:
            print("option name Skill Level type spin default 5 min 0 max 20\nuciok")
        elif words == ["isready"]:
            print("readyok")
        elif words == ["quit"]:
            os.abort() if fault == "abort-on-quit" else sys.exit()
        elif words[0] == "position":
            split = words.index("moves") if "moves" in words else len(words)
            board = (
                chess.Board() if words[1] == "startpos" else chess.Board(" ".join(words[2:split]))
            )
            for move in words[split + 1 :]:
                board.push_uci(move)
        elif words[0] == "go":
            move = min(
                board.legal_moves, key=lambda move: (not board.is_castling(move), move.uci())
            )
            text = board.uci(move, chess960=True)
            if fault in ("crash", "hang", "illegal") and not Path("failed").exists():
                Path("failed").touch()
                print("info string last words", flush=True)
                if fault == "crash":
                    os._exit(3)
                Path("hanging").write_text(str(os.getpid()))
                time.sleep(3600 * (fault == "hang"))
                text = "a1a1"
            print(f"info depth 3 multipv 1 score cp 25 pv {text}")
            print(f"info depth 3 multipv 2 score cp -90\nbestmove {text}")
        sys.stdout.flush()
