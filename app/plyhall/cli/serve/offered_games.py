"""Checks the game files of `serve` in a child process, so that the server never runs them."""

import contextlib

from plyhall.runtime import user_games
from plyhall_clients.errors import UserError
from plyhall_games.core.errors import GameError
from plyhall_games.plugins.environment import GameFile, export_to_children, inherited_files
from plyhall_server.common.limits import ServerLimits
from plyhall_server.isolation.process import RulesProcess


def offer(paths: list[str], limits: ServerLimits) -> None:
    """Like `user_games.offer`. Raises `GameError`, also for a file that hangs or crashes."""
    if paths:
        with contextlib.closing(RulesProcess(limits)) as process:
            for file in process.load(_offer_here, paths):
                export_to_children(file)


def _offer_here(paths: list[str]) -> list[GameFile]:
    try:
        user_games.offer(paths)
    except UserError as error:
        raise GameError(str(error)) from None
    return inherited_files()
