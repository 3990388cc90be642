"""Reports the games that players forfeited."""

import re
from collections.abc import Callable
from pathlib import Path

from plyhall_clients.bots.driver import ForfeitReport
from plyhall_clients.display import formatting
from plyhall_protocol.text import printable


def log_file(folder: Path, player: str) -> Path:
    return folder / (re.sub(r"[^\w=-]", "_", player) + ".log")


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
        headline = printable(f"{player} forfeits table {forfeit.info.table} ({cause})")
        report = [printable(line) for line in forfeit.report.splitlines()]
        if self._folder:
            path = log_file(self._folder, forfeit.info.seats[forfeit.seat].name or player)
            path.parent.mkdir(parents=True, exist_ok=True)
            with path.open("a", encoding="utf-8") as file:
                print(f"--- {headline}", *report, sep="\n", file=file)
            headline += f"; see {path}"
            if player in self._shown or not forfeit.report.startswith("Traceback"):
                report = []
            self._shown.add(player)
        self._show("\n".join([headline, *report]))
