"""Checks seeded Swiss events against programs that we did not write.

bbpPairings 6 checks every round of each exported TRF. It shares no code with Gacrux, which paired
them. Gacrux's tie-break checker works out the standings, which plyhall computes by itself.

    python -m benchmarks.oracles.swiss PATH/TO/bbpPairings.exe
"""

import argparse
import asyncio
import random
import subprocess
import tempfile
from collections import Counter
from pathlib import Path

from plyhall_server.tournaments.core import events
from tests.support.tournaments import eventful, tie_break_differences


def pairing_faults(checker: str, trf: str) -> list[str]:
    """The checker's complaints. For a sound file it prints only each round's heading."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "event.trf")
        path.write_bytes(trf.encode())
        checked = subprocess.run([checker, "--dutch", path, "-c"], capture_output=True, text=True)
    lines = (checked.stdout + checked.stderr).strip().splitlines()
    is_sound = lines and all(": Round #" in line for line in lines) and not checked.returncode
    return [] if is_sound else lines or ["no round was checked"]


def features(event) -> Counter[str]:
    games = event.state.games.values()
    return Counter(
        {
            "rounds": event.state.round,
            "games": sum(not game.pairing.bye for game in games),
            "allocated byes": sum(game.pairing.bye == "allocated" for game in games),
            "requested byes": sum(game.pairing.bye == "requested" for game in games),
            "forfeits": sum(bool(game.result.absent) for game in games),
            "late entries": sum(
                isinstance(each, events.Entered) and each.at > event.state.started
                for each in event.log
            ),
            "withdrawals": sum(getattr(each, "status", "") == "withdrawn" for each in event.log),
            "forbidden pairs": len(event.state.prohibitions),
            "events that ended early": bool(event.state.end_reason),
        }
    )


async def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checker", help="the path of bbpPairings")
    parser.add_argument("--events", type=int, default=200)
    parser.add_argument("--first-seed", type=int, default=0)
    arguments = parser.parse_args()
    control = (await eventful(0, 20)).export("trf")
    swapped = control.translate(str.maketrans("wb", "bw"))
    assert pairing_faults(arguments.checker, swapped), "the checker passes the wrong colours"
    totals, wrong_pairings, wrong_standings = Counter(), 0, 0
    for seed in range(arguments.first_seed, arguments.first_seed + arguments.events):
        event = await eventful(seed, random.Random(seed).randint(5, 60))
        totals += features(event)
        if faults := pairing_faults(arguments.checker, event.export("trf")):
            wrong_pairings += 1
            print(f"seed {seed}:", *faults, sep="\n", flush=True)
        if differences := tie_break_differences(event):
            wrong_standings += 1
            print(f"seed {seed}: {differences}", flush=True)
    print(", ".join(f"{count} {name}" for name, count in totals.items()))
    print(f"pairings agree in {arguments.events - wrong_pairings} of {arguments.events} events")
    print(f"standings agree in {arguments.events - wrong_standings} of {arguments.events} events")
    raise SystemExit(bool(wrong_pairings or wrong_standings))


if __name__ == "__main__":
    asyncio.run(main())
