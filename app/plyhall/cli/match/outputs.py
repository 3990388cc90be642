"""Writes what a match gives: its report, standings and games, and each entrant's share of them."""

import shutil
from dataclasses import dataclass
from pathlib import Path

from plyhall.cli.common.export_file import format_for, write_records
from plyhall.runtime.data_dir import Home
from plyhall.runtime.output import check_output, print_json
from plyhall_clients.display import match_report as reports
from plyhall_clients.errors import UserError
from plyhall_clients.net.connection import Connection
from plyhall_clients.net.records import fetch_records
from plyhall_clients.players.log_files import file_name, log_file
from plyhall_games.record_formats import format_for_game
from plyhall_protocol.client.features import Feature
from plyhall_protocol.client.replies import MatchReport
from plyhall_protocol.client.requests import GetRecords


@dataclass(frozen=True)
class Outputs:
    """Where a match's results are written."""

    records: Path | None
    csv: Path | None
    hand_back: Path | None
    as_json: bool

    def check(self, *inputs: Path | None) -> None:
        if self.records:
            check_output("--out", self.records, inputs)
        if self.csv:
            check_output("--csv", self.csv, inputs)
            if self.records and self.records.absolute() == self.csv.absolute():
                raise UserError("--out and --csv need a file each")
        if self.hand_back:
            is_folder = self.hand_back.is_dir()
            if self.hand_back.exists() and not is_folder:
                raise UserError(f"--hand-back takes a folder, and {self.hand_back} is a file")
            check_output("--hand-back", self.hand_back / "games" if is_folder else self.hand_back)

    def check_for(self, game: str, connection: Connection | None = None) -> None:
        """Checks what depends on the game or the server."""
        if self.records:
            format_for(self.records, None, game)
        if self.hand_back and connection:
            connection.require(Feature.MATCH_CONTROL, "--hand-back")

    async def write(self, connection: Connection, report: MatchReport) -> None:
        if self.as_json:
            print_json(reports.report_json(report))
        else:
            print(*reports.report_lines(report), sep="\n", flush=True)
        if self.csv:
            self.csv.write_text(reports.report_csv(report), "utf-8-sig", newline="")
        if self.records:
            records = fetch_records(connection, GetRecords(match=report.match))
            await write_records(records, self.records, format_for(self.records, None, report.game))
        if self.hand_back:
            await _hand_back(connection, report, self.hand_back)


def logs_of(match_name: str) -> Path:
    return Home.find().logs / match_name


async def _hand_back(connection: Connection, report: MatchReport, root: Path) -> None:
    """Makes a folder for each entrant, with its games and its log."""
    chosen, logs = format_for_game(report.game), logs_of(report.match.partition("/")[2])
    for player in report.players:
        folder = root / file_name(player.name)
        folder.mkdir(parents=True, exist_ok=True)
        records = fetch_records(connection, GetRecords(match=report.match, entrant=player.name))
        games, log_copy = folder / f"games.{chosen.name}", folder / "log.txt"
        # In the folder of submissions itself, a student's link could lead to any file.
        for link in filter(Path.is_symlink, (games, log_copy)):
            link.unlink()
        await write_records(records, games, chosen)
        if (log := log_file(logs, player.name)).exists():
            shutil.copyfile(log, log_copy)
