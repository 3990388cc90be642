"""A local worker's process: reads jobs from standard input and reports on standard output."""

import importlib
import os
import queue
import signal
import sys
import threading
import traceback
from typing import BinaryIO

from plyhall_ai.core.control import SearchControl
from plyhall_ai.engine.engine import Engine, control_for
from plyhall_ai.engine.select_algorithm import needs_general_sum_solver
from plyhall_ai.games.registry import warm_up_ais
from plyhall_ai.workers.local import pipe
from plyhall_games.catalog import content_hash, known_games
from plyhall_games.plugins.watchdog import watchdog
from plyhall_protocol.jobs.job import Job, JobFailed, SearchResult

# Early depths finish within microseconds of each other, faster than anyone reads.
_SECONDS_BETWEEN_REPORTS = 0.05
# For one call into a user's game. It is shorter than the pool's grace, as a kill names no line.
_MAX_SECONDS_PER_CALL = 2


class WorkerProcess:
    """Searches on the main thread, while another reads orders so that it can stop the search."""

    def __init__(self, orders: BinaryIO, reports: BinaryIO, table_megabytes: int) -> None:
        self._orders = orders
        self._reports = reports
        self._engine = Engine(table_megabytes)
        self._jobs: queue.SimpleQueue[tuple[Job, SearchControl]] = queue.SimpleQueue()
        self._next_report = 0.0

    def run(self) -> None:
        threading.Thread(target=self._read_orders, daemon=True).start()
        games = known_games()  # Imports them now, rather than on the first job's clock.
        if any(needs_general_sum_solver(each) and content_hash(each.name) for each in games):
            importlib.import_module("plyhall_ai.solving.general_sum.subgame_perfect")
        warm_up_ais()
        self._send(pipe.Ready())
        while True:
            self._send(self._run_job(*self._jobs.get()))

    def _read_orders(self) -> None:
        """Exits when the pipe closes, which it does however the parent dies: no orphan is left."""
        control = SearchControl()
        try:
            while header := self._orders.read(pipe.HEADER.size):
                order = pipe.decode_order(self._orders.read(*pipe.HEADER.unpack(header)))
                if isinstance(order, Job):
                    control = control_for(order)
                    self._jobs.put((order, control))
                else:
                    control.stop()
        finally:
            os._exit(0)

    def _run_job(self, job: Job, control: SearchControl) -> pipe.Finished | pipe.Failed:
        self._next_report = _SECONDS_BETWEEN_REPORTS
        try:
            with watchdog(_MAX_SECONDS_PER_CALL):
                return pipe.Finished(self._engine.search(job, self._report_progress, control))
        except JobFailed as error:
            return pipe.Failed(str(error))
        except Exception as error:
            traceback.print_exc()
            return pipe.Failed(f"{type(error).__name__}: {error}")

    def _report_progress(self, result: SearchResult) -> None:
        if result.seconds >= self._next_report:
            self._next_report = result.seconds + _SECONDS_BETWEEN_REPORTS
            self._send(pipe.Progress(result))

    def _send(self, message: pipe.Report) -> None:
        try:
            self._reports.write(pipe.frame(message))
            self._reports.flush()
        except OSError:
            os._exit(0)


def main() -> None:
    # Ctrl-C and systemd's SIGTERM reach every process, and the parent decides when workers stop.
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, signal.SIG_IGN)
    reports = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # A game that prints must not corrupt the reports.
    # Orders are read from a copy too. On Windows, a pending read of standard input blocks any
    # library that inspects it while loading. And a game that reads it must not consume orders.
    orders = os.fdopen(os.dup(0), "rb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    WorkerProcess(orders, reports, table_megabytes=int(sys.argv[1])).run()


if __name__ == "__main__":
    main()
