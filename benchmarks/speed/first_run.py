"""How long `make run` takes in a fresh clone to show a board, beside an earlier release."""

import argparse
import os
import resource
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

from benchmarks.common import announce, verdict

TARGET_RATIO = 0.8


def cpu_seconds_of_children() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def seconds_to_board(revision: str, python: str) -> float:
    with tempfile.TemporaryDirectory() as folder:
        clone = Path(folder, "plyhall")
        subprocess.run(["git", "clone", "--quiet", "--no-checkout", ".", clone], check=True)
        subprocess.run(["git", "checkout", "--quiet", "--detach", revision], cwd=clone, check=True)
        environment = os.environ | {"PLYHALL_HOME": str(Path(folder, "home"))}
        environment.pop("PYTHONDONTWRITEBYTECODE", None)
        started, cpu_before = time.perf_counter(), cpu_seconds_of_children()
        with subprocess.Popen(
            ["make", "run", f"PYTHON={python}"],
            cwd=clone,
            env=environment,
            text=True,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
        ) as make:
            assert make.stdout
            if not any("a b c d e f g h" in line for line in make.stdout):
                raise SystemExit(f"`make run` showed no board at {revision}")
            seconds = time.perf_counter() - started
            make.communicate("")
        cpu = cpu_seconds_of_children() - cpu_before
        subprocess.run([clone / ".venv/bin/plyhall", "stop"], env=environment, check=True)
    print(f"{revision}: {seconds:.1f} s, with {cpu:.0f} s of CPU time", flush=True)
    return seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--release", default="b316615", help="the commit to compare with")
    parser.add_argument("--python", default="python3")
    parser.add_argument("--rounds", type=int, default=3)
    arguments = parser.parse_args()
    announce("The first run")
    rounds = [
        [seconds_to_board(revision, arguments.python) for revision in ("HEAD", arguments.release)]
        for _ in range(arguments.rounds)
    ]
    ours, theirs = map(statistics.median, zip(*rounds, strict=True))
    figure = f"{ours:.0f} s against the release's {theirs:.0f} s, or {ours / theirs:.2f} times"
    verdict("first board", figure, f"{TARGET_RATIO} times", ours <= TARGET_RATIO * theirs)


if __name__ == "__main__":
    main()
