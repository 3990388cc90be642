"""A UCI engine that answers at once, with a random move."""

import random
import sys

from plyhall_games.catalog import load_game
from plyhall_games.core.game import state_after


def main() -> None:
    game = load_game("chess")
    state, played = game.initial_state(), []
    for line in sys.stdin:
        command, *words = line.split()
        if command == "position":
            moves = words[2:]
            if moves[: len(played)] != played:
                state, played = state_after(game), []
            for move in moves[len(played) :]:
                state = game.successor(state, move)
            played = moves
        elif command == "go":
            move = random.choice(game.actions(state))
            print(f"info depth 1 score cp 0 pv {move}\nbestmove {move}", flush=True)
        elif command == "quit":
            return
        elif answer := {"uci": "uciok", "isready": "readyok"}.get(command):
            print(answer, flush=True)


if __name__ == "__main__":
    main()
