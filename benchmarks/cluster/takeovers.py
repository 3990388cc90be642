"""How long players wait when one of three busy servers is stopped or killed."""

import asyncio
import signal

from benchmarks.cluster import busy
from benchmarks.common import Listening, run_parts, verdict
from plyhall.runtime import event_loop

TABLES = 600
"""A third of them move, and each has a move a second."""
RUNS = 3


def on_survivors(number: int, servers: int) -> tuple[int, int, int]:
    """Nobody is connected to the first server, so every wait is for a table, not a reconnection."""
    return number % servers, 1, 2


def longest_waits(number: signal.Signals, seconds: float) -> list[float]:
    """For each run, the longest that any move waited for its acknowledgement."""

    async def measure(servers: list[Listening]) -> float:
        async with busy.playing(servers, TABLES, on_survivors, TABLES) as latencies:
            servers[0].process.send_signal(number)
            await asyncio.sleep(seconds)
            longest = max(latencies)
            latencies.clear()
            await asyncio.sleep(1)
            assert len(latencies) > 0.9 * TABLES, "some tables have not come back"
        return longest

    waits = []
    with busy.backing() as shared:
        for _ in range(RUNS):
            with busy.running_servers(shared, 3) as servers:
                waits.append(event_loop.run(measure(servers)))
    print(f"  {TABLES // 3} tables moved: {', '.join(f'{each:.2f} s' for each in waits)}")
    return waits


def handover() -> None:
    longest = max(longest_waits(signal.SIGTERM, 3))
    verdict("handover", f"{longest:.2f} s", "within 1 s", longest <= 1)


def takeover() -> None:
    longest = max(longest_waits(signal.SIGKILL, 10))
    verdict("takeover", f"{longest:.2f} s", "within 10 s", longest <= 10)


if __name__ == "__main__":
    event_loop.allow_many_files()
    run_parts("Moving a busy server's tables", handover, takeover)
