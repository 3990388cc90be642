"""Runs a planned match, or reports on one that was begun earlier."""

import asyncio
import sys
from collections.abc import Callable
from dataclasses import dataclass

from msgspec.structs import replace

from plyhall.cli.match.match_plan import MatchPlan
from plyhall.cli.match.outputs import Outputs, logs_of
from plyhall.embedded.connecting import ClientOptions
from plyhall.runtime import event_loop, user_games
from plyhall.runtime.data_dir import Home
from plyhall_ai.core.cores import available_cores
from plyhall_clients.bots.forfeit_log import ForfeitLog
from plyhall_clients.errors import UserError
from plyhall_clients.matches.client import MatchClient
from plyhall_clients.matches.progress import MatchProgress
from plyhall_clients.net.connection import Connection
from plyhall_clients.net.remote_table import require_clock
from plyhall_clients.players.engine_pool import (
    CannotStart,
    EnginePool,
    PlayerFactory,
    local_player_factory,
)
from plyhall_clients.players.log_files import append_report, log_file
from plyhall_clients.players.player import PlayerError
from plyhall_clients.players.sandbox import Sandbox
from plyhall_protocol.client import replies, requests
from plyhall_protocol.client.features import Feature
from plyhall_protocol.client.matches import MatchSettings, Opening
from plyhall_protocol.text import NAME_RULE, is_name, printable

_DEFAULT_CONCURRENCY = 32
_MIN_IDLE_PLAYERS = 8
_MAX_FAULT_CHARACTERS = 300
_INTERRUPTED = 130


@dataclass(frozen=True, kw_only=True)
class RunFlags:
    """The flags of `match` that may change when it is resumed."""

    concurrency: int | None
    wait: float
    sandbox_megabytes: int | None
    """Each sandbox's memory, or `None` to run programs bare."""
    forfeit_broken: bool


async def run_match(
    plan: MatchPlan, options: ClientOptions, outputs: Outputs, flags: RunFlags
) -> int:
    """Runs the match until it ends or is stopped, and returns the exit status."""
    outputs.check_for(plan.settings.game)
    run = _Run(plan, flags)
    task = asyncio.current_task()
    assert task is not None
    event_loop.on_termination(task.cancel, on_ctrl_c=lambda: run.stop() or task.cancel())
    event_loop.allow_many_files()
    try:
        async with options.connection() as connection:
            outputs.check_for(plan.settings.game, connection)
            report, error = await run.play(connection)
            await outputs.write(connection, report)
        if error:
            raise error
        if report.finished:
            return 0
    except asyncio.CancelledError:
        pass
    print(f"Interrupted. To go on, repeat the command with --name {plan.name}", file=sys.stderr)
    return _INTERRUPTED


async def report_match(name: str, options: ClientOptions, outputs: Outputs, *, end: bool) -> None:
    """Writes a match's results so far, and plays nothing. With `end`, it is ended first."""
    if end and not is_name(name):
        raise UserError(f"--end takes the name of a match of your own, which is {NAME_RULE}")
    async with options.connection(may_visit=not end) as connection:
        if end:
            connection.require(Feature.MATCH_CONTROL, "--end")
            await connection.request(requests.StopMatch(name=name, end=True), replies.Done)
        report = await connection.request(requests.GetMatch(match=name), replies.MatchReport)
        user_games.register_saved(report.game.partition(":")[0])
        outputs.check_for(report.game, connection)
        await outputs.write(connection, report)
    if end and not report.finished:
        print("The games in progress will be played out, and no more begun.", file=sys.stderr)


def fair_concurrency(plan: MatchPlan, ai_workers: int) -> int:
    """How many games the cores allow. The mover searches, and so does an opponent that ponders."""
    pondering = max((each.cores for each in plan.players if each.ponder), default=0)
    bounds = [
        available_cores() // (each.cores + pondering) for each in plan.players if each.is_local
    ]
    bounds += [ai_workers // each.cores for each in plan.players if each.kind == "ai"]
    return max(1, min(bounds, default=_DEFAULT_CONCURRENCY))


class _Run:
    """One run of a match: it tries the local players, and then plays their seats."""

    def __init__(self, plan: MatchPlan, flags: RunFlags) -> None:
        self._plan = plan
        self._flags = flags
        self._logs = logs_of(plan.name)
        self._factories = self._make_factories()
        self._client: MatchClient | None = None
        self._show: Callable[[str], None] = print

    def stop(self) -> bool:
        """Lets the games in progress finish, and returns whether that is what will happen."""
        if is_stopping := bool(self._client and self._client.stop()):
            self._show("The games in progress will finish. Press Ctrl-C again to leave at once.")
        return is_stopping

    async def play(self, connection: Connection) -> tuple[replies.MatchReport, UserError | None]:
        """The last report, and the error that stopped the match, if one did."""
        plan, flags = self._plan, self._flags
        concurrency = flags.concurrency or fair_concurrency(plan, connection.welcome.ai_workers)
        heading = f"Match {plan.name}, {concurrency} at a time."
        if any(each.kind in ("py", "cmd") for each in plan.players):
            heading += f"\nWhat the bots print is kept in {self._logs}"
        engines = [each.name for each in plan.players if each.kind in ("uci", "gtp")]
        max_idle = max(2 * concurrency, _MIN_IDLE_PLAYERS)
        with MatchProgress(heading) as progress:
            self._show = progress.show
            async with EnginePool(self._factories, max_idle, is_strict=False) as pool:
                settings = self._with_faults(pool.faults)
                _require_features(connection, settings)
                start = requests.StartMatch(
                    name=plan.name,
                    settings=settings,
                    concurrency=concurrency,
                    wait=flags.wait,
                    resize=plan.may_resize,
                )
                on_forfeit = ForfeitLog(progress.show, self._logs)
                must_not_crash = () if flags.forfeit_broken else engines
                client = MatchClient(
                    connection, start, self._book, pool, on_forfeit, must_not_crash
                )
                self._client = client
                try:
                    return await client.run(progress.update), client.error
                finally:
                    self._client = None

    def _make_factories(self) -> dict[str, PlayerFactory]:
        local = [each for each in self._plan.players if each.is_local and not each.fault]
        megabytes = self._flags.sandbox_megabytes
        sandbox = Sandbox(local, Home.find().path, megabytes) if megabytes else None
        return {
            each.name: local_player_factory(
                each,
                [self._plan.settings.game],
                prints=log_file(self._logs, each.name),
                time_share=1,
                sandbox=sandbox,
            )
            for each in local
        }

    def _with_faults(self, failed_trials: dict[str, PlayerError]) -> MatchSettings:
        """The settings, with each broken entrant marked. Raises `CannotStart` if none may be."""
        faults = {
            each.name: failed_trials.get(each.name) or PlayerError("crash", each.fault)
            for each in self._plan.players
            if each.fault or each.name in failed_trials
        }
        for name, fault in faults.items():
            lines = list(map(printable, fault.report.splitlines()))
            append_report(log_file(self._logs, name), printable(f"cannot start: {fault}"), lines)
        if faults and not self._flags.forfeit_broken:
            is_class = len(self._plan.players) > 2
            raise CannotStart(faults, "--forfeit-broken plays on without them" * is_class)
        texts = {
            name: printable(str(each))[:_MAX_FAULT_CHARACTERS] for name, each in faults.items()
        }
        for name, text in texts.items():
            self._show(f"{name} forfeits every game: {text}")
        settings = self._plan.settings
        entrants = (replace(each, fault=texts.get(each.name, "")) for each in settings.entrants)
        return replace(settings, entrants=tuple(entrants))

    async def _book(self) -> list[Opening]:
        book = await asyncio.to_thread(self._plan.make_book)
        if len(book) < self._plan.openings_wanted:
            self._show(
                f"There are only {len(book)} different openings, so they will be repeated. "
                "Players that never vary will then look surer than they are."
            )
        return book


def _require_features(connection: Connection, settings: MatchSettings) -> None:
    if any(each.clock for each in settings.entrants) or (settings.clock and settings.clock.moves):
        connection.require(Feature.MATCH_CLOCKS, "time odds, or clocks such as 40/60")
    for clock in (settings.clock, *(each.clock for each in settings.entrants)):
        require_clock(connection, clock)
    if any(each.elo for each in settings.entrants):
        connection.require(Feature.AI_ELO, "ai:elo")
    if any(each.fault for each in settings.entrants):
        connection.require(Feature.MATCH_CONTROL, "--forfeit-broken")
