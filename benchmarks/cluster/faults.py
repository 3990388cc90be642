"""Three servers under load through 1,000 faults, and the same with fencing switched off.

It needs root, for network namespaces. Several clusters run side by side, since a fault is mostly a
wait for a lease to end. Each round's result is kept in build/faults, or in PLYHALL_FAULTS_FOLDER,
so a run that was interrupted goes on where it stopped. Delete that folder to start afresh.
"""

import json
import os
import random
import shutil
import subprocess
import sys
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, NamedTuple

from benchmarks.cluster.checker import VIOLATIONS
from benchmarks.cluster.load import THINKING_SECONDS
from benchmarks.cluster.rounds import FAILOVER, FAULTS, HANDOVER
from benchmarks.common import percentile, run_parts, verdict

FOLDER = Path(os.environ.get("PLYHALL_FAULTS_FOLDER", "build/faults")).resolve()
CLUSTERS_AT_ONCE = 8
ROUND = [*FAULTS * 7, *[HANDOVER] * 5]
ROUNDS = 24


class Totals(NamedTuple):
    faults: Counter[str]
    counts: Counter[str]
    seconds: dict[str, list[float]]

    @property
    def violations(self) -> int:
        return sum(self.counts[each] for each in VIOLATIONS)

    def describe(self) -> str:
        found = ", ".join(f"{self.counts[each]} {each}" for each in VIOLATIONS)
        return f"{self.counts['acknowledged']} moves in {self.counts['games']} games: {found}"


def run_round(name: str, kinds: list[str], *, is_fenced: bool) -> dict[str, Any]:
    folder = FOLDER / name
    if not (folder / "result.json").exists():
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir(parents=True)
        # With a process namespace too, nothing that a round starts can outlive it.
        unshare = ["unshare", "--net", "--pid", "--mount-proc", "--kill-child"]
        order = random.Random(name).sample(kinds, len(kinds))
        arguments = [str(folder), "fenced" if is_fenced else "unfenced", *order]
        with (folder / "round.log").open("w") as log:
            command = [*unshare, sys.executable, "-m", "benchmarks.cluster.rounds", *arguments]
            if subprocess.run(
                command, stdout=log, stderr=log, check=False, start_new_session=True
            ).returncode:
                sys.exit(f"a round broke off; see {log.name}")
    return json.loads((folder / "result.json").read_text())


def run_rounds(name: str, count: int, kinds: list[str], *, is_fenced: bool = True) -> Totals:
    with ThreadPoolExecutor(CLUSTERS_AT_ONCE) as pool:
        rounds = [
            pool.submit(run_round, f"{name}-{number}", kinds, is_fenced=is_fenced)
            for number in range(count)
        ]
    results = [each.result() for each in rounds]
    totals, errors = Totals(Counter(), Counter(), defaultdict(list)), Counter()
    for result in results:
        totals.faults.update(result["faults"])
        totals.counts.update(result["counts"])
        errors.update(result["errors"])
        for kind, seconds in result["seconds"].items():
            totals.seconds[kind] += seconds
    for kind, times in sorted(totals.faults.items()):
        print(f"  {kind}: {times} times{_spread(totals.seconds[kind])}")
    charged = max(result["longest charge"] for result in results)
    print(
        f"  most charged for a move: {charged:.2f} s, with up to {THINKING_SECONDS[1]} s of thought"
    )
    print(f"  errors that clients were sent: {dict(errors)}")
    return totals


def _spread(seconds: list[float]) -> str:
    if not seconds:
        return ""
    median, p99, most = (percentile(seconds, share) for share in (0.5, 0.99, 1))
    return f"; of {len(seconds)} timed: median {median:.2f} s, p99 {p99:.2f} s, most {most:.2f} s"


def fenced() -> None:
    totals = run_rounds("fenced", ROUNDS, ROUND)
    count = sum(totals.faults[kind] for kind in FAULTS)
    verdict(f"{count} faults", totals.describe(), "no violation", not totals.violations)


def timings() -> None:
    """Apart from `fenced`, as only these figures need a machine that has nothing else to do."""
    totals = run_rounds("timings", CLUSTERS_AT_ONCE // 2, ROUND)
    assert not totals.violations, totals.describe()
    takeover = percentile([each for kind in FAULTS for each in totals.seconds[kind]], 0.99)
    verdict("takeover", f"p99 {takeover:.2f} s", "within 10 s", takeover <= 10)
    handover = max(totals.seconds[HANDOVER])
    verdict("handover", f"at most {handover:.2f} s", "within 1 s", handover <= 1)


def unfenced() -> None:
    totals = run_rounds("unfenced", 1, ROUND, is_fenced=False)
    verdict("without fencing", totals.describe(), "the checker fails", bool(totals.counts["lost"]))


def standby() -> None:
    totals = run_rounds("standby", 1, [FAILOVER] * 20)
    verdict("failovers", totals.describe(), "no violation", not totals.violations)


if __name__ == "__main__":
    run_parts("A cluster through faults", fenced, timings, unfenced, standby)
