"""`plyhall solve`: Gambit's files, Leduc beside OpenSpiel's CFR+, and how time grows with size."""

import argparse
import json
import re
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator
from fractions import Fraction
from pathlib import Path
from typing import Any

from benchmarks.common import PLYHALL, announce, reference_data, verdict

_EXPLOITABILITY = 0.001
_ITERATIONS_BETWEEN_CHECKS = 10
_SIZES = (100_000, 1_000_000)
_MAX_LINEAR_RATIO = 12  # Ten, and a fifth for noise and the processor's caches.

_PYTHON_GAME = """
from plyhall import Facts, Game

class Heap(Game):
    facts = Facts(name="heap", max_utility=1000)

    def initial_state(self): return 0, 0
    def player(self, state): return state[1]
    def actions(self, state): return range(1, min(4, {size} - 3 * state[0]))
    def successor(self, state, action): return 3 * state[0] + action, 1 - state[1]
    def is_end(self, state): return 3 * state[0] + 1 >= {size}
    def utility(self, state): return state[0] ** 2 % 997, -(state[0] ** 2 % 997)
"""


def solve(*arguments: object) -> tuple[dict[str, Any], float]:
    """What the whole command prints, and the seconds that it takes."""
    started = time.perf_counter()
    command = [*PLYHALL, "solve", *map(str, arguments), "--json"]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    seconds = time.perf_counter() - started
    assert done.returncode in (0, 2), done.stderr
    return json.loads(done.stdout) if done.stdout else {"refusal": done.stderr}, seconds


def is_as_listed(found: dict[str, Any], notes: str) -> bool:
    values = [Fraction(value) for value in found.get("value", ())]
    if exact := re.search(r"backward induction \((.*?)\)", notes):
        return values == [Fraction(value) for value in exact[1].split(",")]
    if near := re.search(r"CFR\+ value (\S+), NashConv ([\d.]+)", notes):
        return bool(values) and abs(values[0] - Fraction(near[1])) <= Fraction(near[2])
    return found.get("regret") == 0


def gambit_files() -> None:
    rows = re.findall(
        r"^\| (efg/\S+) .*\| (.*) \|$", reference_data("SOURCES.md").read_text(), re.M
    )
    assert len(rows) == len(list(reference_data("efg").rglob("*.efg")))
    wrong = [
        name for name, notes in rows if not is_as_listed(solve(reference_data(name))[0], notes)
    ]
    figure = " ".join([f"{len(rows) - len(wrong)} of {len(rows)}", *wrong])
    verdict("Gambit files with the listed value, or else no regret", figure, "all", not wrong)


def leduc() -> None:
    """Our time is the whole command's. OpenSpiel's leaves out its start-up and all its checks."""
    import pyspiel

    game = pyspiel.load_game("leduc_poker")
    solver, theirs, iterations = pyspiel.CFRPlusSolver(game), 0.0, 0
    while pyspiel.exploitability(game, solver.average_policy()) > _EXPLOITABILITY:
        started = time.perf_counter()
        for _ in range(_ITERATIONS_BETWEEN_CHECKS):
            solver.evaluate_and_update_policy()
        theirs += time.perf_counter() - started
        iterations += _ITERATIONS_BETWEEN_CHECKS
    found, ours = solve("leduc", "--exploitability", _EXPLOITABILITY)
    assert found["method"] == "cfr+" and found["exploitability"] <= _EXPLOITABILITY
    figure = f"{ours:.2f} s, OpenSpiel {theirs:.2f} s in {iterations} iterations"
    what = f"Leduc to exploitability {_EXPLOITABILITY}"
    verdict(what, f"{figure}, ratio {ours / theirs:.3f}", "0.2", ours <= theirs / 5)
    found, seconds = solve("leduc")
    print(f"Leduc by the linear program: {seconds:.2f} s, to {found['exploitability']:.0e}")


def children(node: int, size: int) -> range:
    """Each tree is laid out as a heap, with three moves at a node."""
    return range(3 * node + 1, min(3 * node + 4, size))


def bare_list(size: int, node: int = 0) -> str:
    below = [bare_list(size, child) for child in children(node, size)]
    return f"[{','.join(below)}]" if below else str(node**2 % 997)


def efg_of_three_players_and_chance(size: int) -> str:
    """Chance has a quarter of the moves at every size, so that a node costs the same."""

    def lines(node: int) -> Iterator[str]:
        count = len(children(node, size))
        if not count:
            yield f't "" {node + 1} "" {{ {node**2 % 997} {node**2 % 991} {node**2 % 983} }}'
        elif node % 4 == 3:
            outcomes = " ".join(f'"{move}" 1/{count}' for move in "abc"[:count])
            yield f'c "" {node + 1} "" {{ {outcomes} }} 0'
        else:
            moves = " ".join(f'"{move}"' for move in "abc"[:count])
            yield f'p "" {node % 4 + 1} {node + 1} "" {{ {moves} }} 0'
        for child in children(node, size):
            yield from lines(child)

    return "\n".join(['EFG 2 R "Heap" { "A" "B" "C" }', *lines(0)])


def growth() -> None:
    """Start-up is taken off, as it would flatter the ratio. The small tree's time is its best."""
    writers: dict[str, Callable[[int], str]] = {
        "list.json": bare_list,
        "three.efg": efg_of_three_players_and_chance,
        "game.py": lambda size: _PYTHON_GAME.format(size=size),
    }
    with tempfile.TemporaryDirectory() as folder:
        for name, write in writers.items():
            path, times = Path(folder, name), []
            for size, rounds in ((4, 3), (_SIZES[0], 2), (_SIZES[1], 1)):
                path.write_text(write(size))
                runs = [solve(path) for _ in range(rounds)]
                assert runs[0][0]["nodes"] == size
                times.append(min(seconds for _, seconds in runs))
            small, large = (seconds - times[0] for seconds in times[1:])
            figure = f"{small:.2f} s and {large:.2f} s, ratio {large / small:.1f}"
            what = f"{name}, {_SIZES[0]:,} and {_SIZES[1]:,} nodes"
            verdict(what, figure, "about 10", large / small <= _MAX_LINEAR_RATIO)


def main() -> None:
    parts = {"files": gambit_files, "leduc": leduc, "growth": growth}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=parts)
    only = parser.parse_args().only
    announce("Solving")
    for name in [only] if only else parts:
        parts[name]()


if __name__ == "__main__":
    main()
