"""Tells of the games that programs threw away."""

import re
from collections.abc import Callable
from pathlib import Path

from plyhall_clients.bots.driver import Incident
from plyhall_clients.display import formatting
from plyhall_protocol.text import printable


def log_file(folder: Path, player: str) -> Path:
    return folder / (re.sub(r"[^\w=-]", "_", player) + ".log")


class IncidentLog:
    """With a folder, every report is kept there, and only each player's first is shown whole."""

    def __init__(self, show: Callable[[str], None], folder: Path | None = None) -> None:
        self._show = show
        self._folder = folder
        self._shown: set[str] = set()

    def __call__(self, incident: Incident) -> None:
        player = formatting.player_name(incident.info, incident.seat)
        cause = ": ".join(filter(None, [incident.reason, incident.detail]))
        headline = printable(f"{player} forfeits table {incident.info.table} ({cause})")
        report = [printable(line) for line in incident.report.splitlines()]
        if self._folder:
            path = log_file(self._folder, player)
            path.parent.mkdir(parents=True, exist_ok=True)
            with path.open("a", encoding="utf-8") as file:
                print(f"--- {headline}", *report, sep="\n", file=file)
            headline += f"; see {path}"
            if player in self._shown or not incident.report.startswith("Traceback"):
                report = []
            self._shown.add(player)
        self._show("\n".join([headline, *report]))
