"""Compares Japanese scoring with GNU Go's and goscorer's, on games that GNU Go plays itself.

python -m benchmarks.oracles.go_scoring --size 9 --games 100 --goscorer goscorer/python

GNU Go says which stones are dead. goscorer is https://github.com/lightvector/goscorer.
"""

import argparse
import importlib
import subprocess
import sys
from collections import Counter
from types import ModuleType

from plyhall_games.builtin.go.game import Go, load_go
from plyhall_games.builtin.go.notation import point_names


def finished_game(game: Go, seed: int) -> tuple[bytes, list[str], str]:
    """The state after two passes, with GNU Go's dead stones and its result."""
    command = f"gnugo --mode gtp --japanese-rules --never-resign --level 0 --seed {seed}".split()
    pipe = subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True, bufsize=1) as engine:

        def ask(order: str) -> str:
            assert engine.stdin and engine.stdout
            engine.stdin.write(f"{order}\n")
            return "".join(iter(engine.stdout.readline, "\n"))[1:].strip()

        ask(f"boardsize {game.size}")
        ask(f"komi {game.komi}")
        state = game.initial_state()
        while game.position(state).allows("pass"):
            move = ask(f"genmove {'bw'[game.player(state)]}")
            state = game.successor(state, game.parse_move(state, move))
        return state, ask("final_status_list dead").split(), ask("final_score")


def goscorer_lead(goscorer: ModuleType, game: Go, state: bytes, dead: list[str]) -> float:
    setup, names = game.position(state).setup(), point_names(game.size)
    rows = [range(start, start + game.size) for start in range(0, len(names), game.size)]
    totals = goscorer.final_territory_score(
        [[".XO".index(setup.stones[point]) for point in row] for row in rows],
        [[names[point] in dead for point in row] for row in rows],
        *setup.prisoners,
        game.komi,
    )
    return float(totals[goscorer.BLACK] - totals[goscorer.WHITE])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--size", type=int, default=9)
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--goscorer", metavar="FOLDER", help="the folder that holds goscorer.py")
    arguments = parser.parse_args()
    if arguments.goscorer:
        sys.path.append(arguments.goscorer)
    game, agreed = load_go(arguments.size, 6.5, rules="japanese"), Counter[str]()
    for seed in range(1, arguments.games + 1):
        state, dead, result = finished_game(game, seed)
        ours = game.score(state, dead)
        verdicts = {"GNU Go": ours.result == result}
        if arguments.goscorer:
            lead = goscorer_lead(importlib.import_module("goscorer"), game, state, dead)
            verdicts["goscorer"] = ours.lead == lead
        agreed.update({name: int(agrees) for name, agrees in verdicts.items()})
        if not all(verdicts.values()):
            print(game.position_text(state), dead, f"{ours.result}, GNU Go {result}", verdicts)
    for name, count in agreed.items():
        print(f"{name}: the same score in {count} of {arguments.games} games")


if __name__ == "__main__":
    main()
