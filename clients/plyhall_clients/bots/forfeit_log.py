"""Reports the games that players forfeited."""

from collections.abc import Callable
from pathlib import Path

from plyhall_clients.bots.seating import ForfeitReport
from plyhall_clients.display import formatting
from plyhall_clients.players.log_files import append_report, log_file
from plyhall_clients.players.python.call_bot import STACK_HEADING
from plyhall_protocol.text import printable


class ForfeitLog:
    """Shows each forfeit.

    With a folder, every report is saved there, and only each player's first traceback is shown.
    """

    def __init__(self, show: Callable[[str], None], folder: Path | None = None) -> None:
        self._show = show
        self._folder = folder
        self._shown: set[str] = set()

    def __call__(self, forfeit: ForfeitReport) -> None:
        player = formatting.player_name(forfeit.info, forfeit.seat)
        cause = ": ".join(filter(None, [forfeit.reason, forfeit.detail]))
        verb = "forfeits" if forfeit.has_lost else "failed after"
        headline = printable(f"{player} {verb} table {forfeit.info.table} ({cause})")
        report = [printable(line) for line in forfeit.report.splitlines()]
        if self._folder:
            path = log_file(self._folder, forfeit.info.seats[forfeit.seat].name or player)
            append_report(path, headline, report)
            headline += f"; see {path}"
            if player in self._shown or not forfeit.report.startswith(("Traceback", STACK_HEADING)):
                report = []
            self._shown.add(player)
        self._show("\n".join([headline, *report]))
