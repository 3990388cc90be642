"""Keeps programs running between games, since starting one can cost more than a whole game."""

import asyncio
import contextlib
from collections.abc import AsyncIterator, Callable
from pathlib import Path
from typing import Self, TypeAlias

from plyhall_clients.errors import UserError
from plyhall_clients.players.player import SHARE_OF_A_MOVES_TIME, Mover, PlayerError
from plyhall_clients.players.python.process import PythonMover
from plyhall_clients.players.specs import PlayerSpec

MoverFactory: TypeAlias = Callable[[], Mover]


def local_program(
    spec: PlayerSpec,
    games: list[str],
    *,
    prints: Path | None = None,
    share: float = SHARE_OF_A_MOVES_TIME,
) -> MoverFactory:
    if spec.kind == "py":
        return lambda: PythonMover(Path(spec.command[0]), spec.command[1], prints)
    if spec.kind == "gtp":
        # It needs the compiled rules, which a client may lack.
        from plyhall_clients.players.engines import gtp

        _check_games(spec, games, gtp.GAME)
        return lambda: gtp.GtpMover(spec, share)
    from plyhall_clients.players.engines import uci  # python-chess takes a while to import.

    _check_games(spec, games, uci.GAME)
    return lambda: uci.UciMover(spec, share)


def _check_games(spec: PlayerSpec, games: list[str], its_game: str) -> None:
    if others := [game for game in games if game.partition(":")[0].lower() != its_game]:
        kind = spec.kind.upper()
        raise UserError(f"{spec.name} is a {kind} engine, which cannot play {others[0]}")


class EnginePool:
    """Use it with `async with`, which ends every program."""

    def __init__(self, factories: dict[str, MoverFactory], most_idle: int) -> None:
        self._factories = factories
        self._most_idle = most_idle
        self._idle: list[tuple[str, Mover]] = []

    async def __aenter__(self) -> Self:
        """Tries each program once, so that a broken one is found before any game."""
        try:
            for name in self._factories:
                async with self.lend(name) as mover:
                    await _try_out(name, mover)
        except BaseException:
            await self.__aexit__()
            raise
        return self

    async def __aexit__(self, *_: object) -> None:
        idle, self._idle = self._idle, []
        await asyncio.gather(*(mover.close() for _, mover in idle))

    def __contains__(self, name: str) -> bool:
        return name in self._factories

    @contextlib.asynccontextmanager
    async def lend(self, name: str) -> AsyncIterator[Mover]:
        index = next((i for i, (owner, _) in enumerate(self._idle) if owner == name), None)
        mover = self._factories[name]() if index is None else self._idle.pop(index)[1]
        try:
            yield mover
        except BaseException:
            await mover.close()
            raise
        self._idle.append((name, mover))
        if len(self._idle) > self._most_idle:
            await self._idle.pop(0)[1].close()


async def _try_out(name: str, mover: Mover) -> None:
    try:
        await mover.begin_game()
    except PlayerError as failure:
        raise CannotStart(f"cannot start {name}: {failure}", failure.report) from None


class CannotStart(UserError):
    def __init__(self, message: str, report: str) -> None:
        super().__init__(message)
        self.report = report
        """The bot's own traceback, if it has one."""
