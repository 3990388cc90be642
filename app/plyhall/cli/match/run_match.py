"""Runs a planned match, and writes its report and its games."""

import asyncio
import sys
from dataclasses import dataclass
from pathlib import Path

from plyhall.cli.common.export_file import format_for, write_records
from plyhall.cli.match.match_plan import MatchPlan
from plyhall.embedded.connecting import ClientOptions
from plyhall.runtime import event_loop
from plyhall.runtime.data_dir import Home
from plyhall.runtime.output import check_output, print_json
from plyhall_ai.core.cores import available_cores
from plyhall_clients.bots.forfeit_log import ForfeitLog, log_file
from plyhall_clients.display import match_report as reports
from plyhall_clients.errors import UserError
from plyhall_clients.matches.client import MatchClient
from plyhall_clients.matches.progress import MatchProgress
from plyhall_clients.net.connection import Connection
from plyhall_clients.net.records import fetch_records
from plyhall_clients.players.engine_pool import EnginePool, local_player_factory
from plyhall_protocol.client.features import Feature
from plyhall_protocol.client.matches import Opening
from plyhall_protocol.client.replies import MatchReport
from plyhall_protocol.client.requests import GetRecords, StartMatch

_DEFAULT_CONCURRENCY = 32
_MIN_IDLE_PLAYERS = 8
_INTERRUPTED = 130


@dataclass(frozen=True)
class Outputs:
    """Where a match's results are written."""

    records: Path | None
    csv: Path | None
    as_json: bool

    def check(self, *inputs: Path | None) -> None:
        if self.records:
            check_output("--out", self.records, inputs)
        if self.csv:
            check_output("--csv", self.csv, inputs)
            if self.records and self.records.absolute() == self.csv.absolute():
                raise UserError("--out and --csv need a file each")


async def run_match(
    plan: MatchPlan, options: ClientOptions, outputs: Outputs, concurrency: int | None, wait: float
) -> int:
    """Runs the match to its end, and returns the exit status."""
    game = plan.settings.game
    record_format = format_for(outputs.records, None, game) if outputs.records else None
    task = asyncio.current_task()
    assert task is not None
    event_loop.on_termination(task.cancel)
    event_loop.allow_many_files()
    try:
        async with options.connection() as connection:
            if any(player.elo for player in plan.players):
                connection.require(Feature.AI_ELO, "ai:elo")
            games_at_once = concurrency or fair_concurrency(plan, connection.welcome.ai_workers)
            start = StartMatch(
                name=plan.name, settings=plan.settings, concurrency=games_at_once, wait=wait
            )
            report = await _play(connection, plan, start)
            if outputs.as_json:
                print_json(reports.report_json(report))
            else:
                print(*reports.report_lines(report), sep="\n", flush=True)
            if outputs.csv:
                outputs.csv.write_text(reports.report_csv(report), "utf-8-sig", newline="")
            if outputs.records:
                records = fetch_records(connection, GetRecords(match=plan.name))
                await write_records(records, outputs.records, record_format)
    except asyncio.CancelledError:
        print(f"Interrupted. To go on, repeat the command with --name {plan.name}", file=sys.stderr)
        return _INTERRUPTED
    return 0


def fair_concurrency(plan: MatchPlan, ai_workers: int) -> int:
    """How many games the cores allow. One player searches at a time, so the largest counts."""
    bounds = [available_cores() // each.cores for each in plan.players if each.is_local]
    bounds += [ai_workers // each.cores for each in plan.players if each.kind == "ai"]
    return max(1, min(bounds, default=_DEFAULT_CONCURRENCY))


async def _play(connection: Connection, plan: MatchPlan, start: StartMatch) -> MatchReport:
    logs = Home.find().logs / plan.name
    factories = {
        each.name: local_player_factory(
            each, [plan.settings.game], prints=log_file(logs, each.name), time_share=1
        )
        for each in plan.players
        if each.is_local
    }
    heading = f"Match {plan.name}, {start.concurrency} at a time."
    if any(each.kind == "py" for each in plan.players):
        heading += f"\nWhat the bots print is kept in {logs}"
    with MatchProgress(heading) as progress:

        async def make_book() -> list[Opening]:
            book = await asyncio.to_thread(plan.make_book)
            if len(book) < plan.openings_wanted:
                progress.show(
                    f"There are only {len(book)} different openings, so they will be repeated. "
                    "Players that never vary will then look surer than they are."
                )
            return book

        max_idle = max(2 * start.concurrency, _MIN_IDLE_PLAYERS)
        async with EnginePool(factories, max_idle) as pool:
            client = MatchClient(
                connection, start, make_book, pool, ForfeitLog(progress.show, logs)
            )
            return await client.run(progress.update)
