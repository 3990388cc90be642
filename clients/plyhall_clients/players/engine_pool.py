"""Keeps players running between games, since starting one can cost more than a whole game."""

import asyncio
import contextlib
from collections.abc import AsyncIterator, Callable, Mapping
from pathlib import Path
from typing import Self, TypeAlias

from plyhall_clients.errors import UserError
from plyhall_clients.players.player import DEFAULT_TIME_SHARE, Player, PlayerError
from plyhall_clients.players.python.process import PythonPlayer
from plyhall_clients.players.sandbox import Sandbox
from plyhall_clients.players.specs import PlayerSpec
from plyhall_protocol.text import printable

PlayerFactory: TypeAlias = Callable[[], Player]

_TRIALS_AT_ONCE = 4


def local_player_factory(
    spec: PlayerSpec,
    games: list[str],
    *,
    prints: Path | None = None,
    time_share: float = DEFAULT_TIME_SHARE,
    sandbox: Sandbox | None = None,
) -> PlayerFactory:
    """A factory for a player that runs here. `prints` is a bot's log file."""
    if spec.kind == "py":
        return lambda: PythonPlayer(spec, prints, sandbox)
    if spec.kind == "cmd":
        from plyhall_clients.players.engines.json_lines import CommandPlayer  # It loads psutil.

        return lambda: CommandPlayer(spec, prints, sandbox)
    if spec.kind == "gtp":
        # Imported late, as it needs the compiled rules, which a client may lack.
        from plyhall_clients.players.engines import gtp

        _check_games(spec, games, gtp.GAME)
        return lambda: gtp.GtpPlayer(spec, time_share, sandbox)
    from plyhall_clients.players.engines import uci  # python-chess takes a while to import.

    _check_games(spec, games, uci.GAME)
    return lambda: uci.UciPlayer(spec, time_share, games, sandbox)


def _check_games(spec: PlayerSpec, games: list[str], engine_game: str) -> None:
    if others := [game for game in games if game.partition(":")[0].lower() != engine_game]:
        kind = spec.kind.upper()
        raise UserError(f"{spec.name} is a {kind} engine, which cannot play {others[0]}")


class EnginePool:
    """The idle players, by name. Use it with `async with`, which ends every one."""

    def __init__(
        self, factories: dict[str, PlayerFactory], max_idle: int, *, is_strict: bool = True
    ) -> None:
        """Unless it `is_strict`, programs that cannot start are only noted in `faults`."""
        self.faults: dict[str, PlayerError] = {}
        self._is_strict = is_strict
        self._factories = factories
        self._max_idle = max_idle
        self._idle: list[tuple[str, Player]] = []

    async def __aenter__(self) -> Self:
        """Tries each program once, so that a broken one is found before any game."""
        turns = asyncio.Semaphore(_TRIALS_AT_ONCE)

        async def try_out(name: str) -> None:
            try:
                async with turns, self.acquire(name) as player:
                    await player.begin_game()
            except PlayerError as error:
                self.faults[name] = error

        try:
            async with asyncio.TaskGroup() as trials:
                for name in self._factories:
                    trials.create_task(try_out(name))
            if self.faults and self._is_strict:
                raise CannotStart(self.faults)
        except BaseException as error:
            await self.__aexit__()
            raise error.exceptions[0] if isinstance(error, ExceptionGroup) else error from None
        return self

    async def __aexit__(self, *_: object) -> None:
        idle, self._idle = self._idle, []
        await asyncio.gather(*(player.close() for _, player in idle))

    def __contains__(self, name: str) -> bool:
        return name in self._factories

    @contextlib.asynccontextmanager
    async def acquire(self, name: str) -> AsyncIterator[Player]:
        """Gives an idle or a new player for one game, and then takes it back."""
        index = next((i for i, (owner, _) in enumerate(self._idle) if owner == name), None)
        player = self._factories[name]() if index is None else self._idle.pop(index)[1]
        try:
            yield player
        except BaseException:
            await player.close()
            raise
        self._idle.append((name, player))
        if len(self._idle) > self._max_idle:
            await self._idle.pop(0)[1].close()


class CannotStart(UserError):
    """Players failed their trial start."""

    def __init__(self, faults: Mapping[str, PlayerError], remedy: str = "") -> None:
        lines = [f"cannot start {name}: {fault}" for name, fault in faults.items()]
        if len(lines) == 1:
            message, lines = lines[0], next(iter(faults.values())).report.splitlines()
        else:
            message = f"{len(lines)} players cannot be started"
        super().__init__(f"{message}; {remedy}" if remedy else message)
        self.report = "".join(f"{printable(line)}\n" for line in lines)
        """Each one's fault, or the traceback if there is only one."""
