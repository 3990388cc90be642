"""A match's progress on standard error: a bar in a terminal, and otherwise occasional lines."""

import time
from contextlib import AbstractContextManager

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeRemainingColumn

from plyhall_clients.display.match_report import running_score, waiting_text
from plyhall_protocol.client.replies import MatchReport

_SECONDS_BETWEEN_LINES = 5


class MatchProgress(AbstractContextManager["MatchProgress"]):
    """Shows each report's running score."""

    def __init__(self, heading: str) -> None:
        """`heading` is shown once the match is under way, so that an early error stays one line."""
        self._heading = heading
        self._console = Console(stderr=True, markup=False, highlight=False, emoji=False)
        self._bar = Progress(
            BarColumn(bar_width=20),
            MofNCompleteColumn(),
            TimeRemainingColumn(),
            TextColumn("{task.description}", markup=False),
            console=self._console,
            transient=True,
            refresh_per_second=2,
            speed_estimate_period=600,
        )
        self._next_line = 0.0
        self._waiting = ""

    def __exit__(self, *_: object) -> None:
        if self._bar.tasks:
            self._bar.stop()

    def show(self, text: str) -> None:
        self._console.print(text, soft_wrap=True)

    def update(self, report: MatchReport) -> None:
        score, waiting = running_score(report), waiting_text(report)
        if self._heading:
            self.show(self._heading)
            self._heading = ""
        if not self._console.is_terminal:
            if time.monotonic() >= self._next_line or waiting != self._waiting:
                self._waiting = waiting
                self._next_line = time.monotonic() + _SECONDS_BETWEEN_LINES
                self.show(f"{report.games}/{report.planned} games: {score}")
        elif self._bar.tasks:
            self._bar.update(self._bar.task_ids[0], completed=report.games, description=score)
        else:
            self._bar.add_task(score, total=report.planned, completed=report.games)
            self._bar.start()
