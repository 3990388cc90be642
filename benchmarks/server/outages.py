"""A match on remote workers and PostgreSQL, while all of them keep failing.

The server has no pool of its own to fall back on. Give a number to play that many games.
"""

import contextlib
import json
import random
import signal
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

from prometheus_client.parser import text_string_to_metric_families

from benchmarks.common import PLYHALL, announce, fresh_home, listening, serve_command, verdict
from tests.support.servers import http_get
from tests.support.services import Mosquitto, PostgreSQL, signal_family

WORKERS = 3
SECONDS_BETWEEN_FAULTS = 2, 4
# On either side of the time after which a server gives a silent worker up.
SECONDS_FROZEN = 1, 7
SECONDS_DOWN = 3
MATCH = ["chess", "ai,name=a", "ai,name=b", "--tc=2+0.02", "--nodes=2000", "--concurrency=8"]


class Workers(contextlib.ExitStack):
    def __init__(self, broker_url: str) -> None:
        super().__init__()
        self.faults: Counter[str] = Counter()
        self._flags = ["--broker", broker_url, "--workers=1", "--table-mb=4", "--log-level=error"]
        self._thaws: dict[subprocess.Popen[bytes], float] = {}
        self._healthy = [self._start() for _ in range(WORKERS)]

    def kill_or_freeze_one(self) -> None:
        if not self._healthy:
            return
        victim = self._healthy.pop(random.randrange(len(self._healthy)))
        if random.random() < 0.5:
            signal_family(victim.pid, signal.SIGKILL)
            self._healthy.append(self._start())
            self.faults["workers killed"] += 1
        else:
            signal_family(victim.pid, signal.SIGSTOP)
            self._thaws[victim] = time.monotonic() + random.uniform(*SECONDS_FROZEN)
            self.faults["workers frozen"] += 1

    def thaw_those_due(self) -> None:
        for worker in [each for each, due in self._thaws.items() if due < time.monotonic()]:
            signal_family(worker.pid, signal.SIGCONT)
            del self._thaws[worker]
            self._healthy.append(worker)

    def _start(self) -> subprocess.Popen[bytes]:
        command = [*PLYHALL, "worker", *self._flags]
        worker = self.enter_context(subprocess.Popen(command, stdout=subprocess.DEVNULL))
        self.callback(signal_family, worker.pid, signal.SIGKILL)
        return worker


def metrics(url: str) -> dict[str, float]:
    """Each sample by its label's value, or if it has no label by its name."""
    families = text_string_to_metric_families(http_get(url, "/metrics")[1])
    samples = (sample for family in families for sample in family.samples)
    return {next(iter(each.labels.values()), each.name): each.value for each in samples}


def play(games: int, broker: Mosquitto, database: PostgreSQL, home: dict[str, str]) -> None:
    places = ["--broker", broker.url("server"), "--db", database.new_database("outages")]
    restarts = [(games // 3, "broker", broker), (2 * games // 3, "database", database)]
    command = [*PLYHALL, "match", *MATCH, f"--games={games}", "--json"]
    with (
        listening([*serve_command(), *places], home) as server,
        Workers(broker.url("worker")) as workers,
        subprocess.Popen(command, env=home, stdout=subprocess.PIPE) as match,
    ):
        started = next_fault = time.monotonic()
        while match.poll() is None:
            time.sleep(0.25)
            workers.thaw_those_due()
            if time.monotonic() > next_fault:
                workers.kill_or_freeze_one()
                next_fault = time.monotonic() + random.uniform(*SECONDS_BETWEEN_FAULTS)
            if restarts and metrics(server.url)["plyhall_games_ended_total"] >= restarts[0][0]:
                _, name, service = restarts.pop(0)
                service.crash()
                time.sleep(SECONDS_DOWN)
                service.start()
                workers.faults[f"{name} restarts"] += 1
        seconds, counts = time.monotonic() - started, metrics(server.url)
        report = json.loads(match.stdout.read())
    figure = (
        f"{report['games']} games and {report['forfeits']} forfeits in {seconds:.0f} s; "
        f"{dict(workers.faults)}; jobs answered {counts['answered']:.0f}, "
        f"lost {counts['lost']:.0f}, late answers {counts['late']:.0f}; {report['endings']}"
    )
    met = (report["games"], report["forfeits"], restarts) == (games, 0, [])
    verdict("a match through outages", figure, f"{games} games and no forfeit", met)


def main() -> None:
    announce("Outages")
    with (
        tempfile.TemporaryDirectory() as folder,
        Mosquitto(Path(folder)) as broker,
        PostgreSQL(durable=True) as database,
        fresh_home() as home,
    ):
        play(int(sys.argv[1]) if sys.argv[1:] else 200, broker, database, home)


if __name__ == "__main__":
    main()
