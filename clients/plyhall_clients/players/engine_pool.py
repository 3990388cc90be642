"""Keeps players running between games, since starting one can cost more than a whole game."""

import asyncio
import contextlib
from collections.abc import AsyncIterator, Callable
from pathlib import Path
from typing import Self, TypeAlias

from plyhall_clients.errors import UserError
from plyhall_clients.players.player import DEFAULT_TIME_SHARE, Player, PlayerError
from plyhall_clients.players.python.process import PythonPlayer
from plyhall_clients.players.specs import PlayerSpec

PlayerFactory: TypeAlias = Callable[[], Player]


def local_player_factory(
    spec: PlayerSpec,
    games: list[str],
    *,
    prints: Path | None = None,
    time_share: float = DEFAULT_TIME_SHARE,
) -> PlayerFactory:
    """A factory for a `py:`, `uci:` or `gtp:` player. `prints` is a Python bot's log file."""
    if spec.kind == "py":
        return lambda: PythonPlayer(Path(spec.command[0]), spec.command[1], prints)
    if spec.kind == "gtp":
        # Imported late, as it needs the compiled rules, which a client may lack.
        from plyhall_clients.players.engines import gtp

        _check_games(spec, games, gtp.GAME)
        return lambda: gtp.GtpPlayer(spec, time_share)
    from plyhall_clients.players.engines import uci  # python-chess takes a while to import.

    _check_games(spec, games, uci.GAME)
    return lambda: uci.UciPlayer(spec, time_share, games)


def _check_games(spec: PlayerSpec, games: list[str], engine_game: str) -> None:
    if others := [game for game in games if game.partition(":")[0].lower() != engine_game]:
        kind = spec.kind.upper()
        raise UserError(f"{spec.name} is a {kind} engine, which cannot play {others[0]}")


class EnginePool:
    """The idle players, by name. Use it with `async with`, which ends every one."""

    def __init__(self, factories: dict[str, PlayerFactory], max_idle: int) -> None:
        self._factories = factories
        self._max_idle = max_idle
        self._idle: list[tuple[str, Player]] = []

    async def __aenter__(self) -> Self:
        """Tries each program once, so that a broken one is found before any game."""
        try:
            for name in self._factories:
                async with self.acquire(name) as player:
                    await player.begin_game()
        except BaseException as error:
            await self.__aexit__()
            if isinstance(error, PlayerError):
                raise CannotStart(f"cannot start {name}: {error}", error.report) from None
            raise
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
    """A player failed its trial start."""

    def __init__(self, message: str, report: str) -> None:
        super().__init__(message)
        self.report = report
        """The bot's own traceback, if it has one."""
