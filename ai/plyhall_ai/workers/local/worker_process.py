"""A worker process: takes jobs on standard input and answers on standard output."""

import os
import queue
import signal
import sys
import threading
import traceback
from typing import BinaryIO

from plyhall_ai.core.control import SearchControl
from plyhall_ai.engine.engine import Engine, control_for
from plyhall_ai.workers.local import pipe
from plyhall_games.catalog import known_games
from plyhall_protocol.jobs.job import (
    Failed,
    Finished,
    Job,
    JobFailed,
    Progress,
    Ready,
    SearchResult,
)

# Early depths finish within microseconds of each other, faster than anyone reads.
_SECONDS_BETWEEN_REPORTS = 0.05


class Worker:
    def __init__(self, orders: BinaryIO, reports: BinaryIO, table_megabytes: int) -> None:
        self._orders = orders
        self._reports = reports
        self._engine = Engine(table_megabytes)
        self._jobs: queue.SimpleQueue[tuple[Job, SearchControl]] = queue.SimpleQueue()
        self._next_report = 0.0

    def run(self) -> None:
        threading.Thread(target=self._listen, daemon=True).start()
        known_games()  # Imports them now, rather than on the first job's clock.
        self._send(Ready())
        while True:
            self._send(self._carry_out(*self._jobs.get()))

    def _listen(self) -> None:
        """Runs beside the search. The pipe closes however the parent dies, so no orphan stays."""
        budget = SearchControl()
        try:
            while header := self._orders.read(pipe.HEADER.size):
                order = pipe.decode_order(self._orders.read(*pipe.HEADER.unpack(header)))
                if isinstance(order, Job):
                    budget = control_for(order)
                    self._jobs.put((order, budget))
                else:
                    budget.stop()
        finally:
            os._exit(0)

    def _carry_out(self, job: Job, budget: SearchControl) -> Finished | Failed:
        self._next_report = _SECONDS_BETWEEN_REPORTS
        try:
            return Finished(self._engine.search(job, self._report, budget))
        except JobFailed as error:
            return Failed(str(error))
        except Exception as error:
            traceback.print_exc()
            return Failed(f"{type(error).__name__}: {error}")

    def _report(self, thought: SearchResult) -> None:
        if thought.seconds >= self._next_report:
            self._next_report = thought.seconds + _SECONDS_BETWEEN_REPORTS
            self._send(Progress(thought))

    def _send(self, message: pipe.FromWorker) -> None:
        try:
            self._reports.write(pipe.frame(message))
            self._reports.flush()
        except OSError:
            os._exit(0)


def main() -> None:
    # Ctrl-C and systemd's SIGTERM reach every process, and it is for the parent to wind them down.
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, signal.SIG_IGN)
    reports = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # A game that prints must not corrupt the reports.
    Worker(sys.stdin.buffer, reports, table_megabytes=int(sys.argv[1])).run()


if __name__ == "__main__":
    main()
