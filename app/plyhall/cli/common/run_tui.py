"""Runs the full-screen client, for the commands that open it."""

from __future__ import annotations

import asyncio
import contextlib
import os
import signal
import threading
from collections.abc import Callable
from typing import TYPE_CHECKING

from plyhall.embedded.connecting import ClientOptions
from plyhall.runtime import event_loop
from plyhall.runtime.data_dir import Home
from plyhall_clients.net.connection import Connection
from plyhall_clients.players.engine_pool import EnginePool

if TYPE_CHECKING:
    from plyhall_clients.tui.screens.base import BaseScreen, ScreenContext

_HANGUP_GRACE_SECONDS = 3


async def show(
    first_screen: Callable[[ScreenContext], BaseScreen],
    ascii_only: bool,
    options: ClientOptions | None = None,
    connection: Connection | None = None,
    engines: EnginePool | None = None,
) -> None:
    from plyhall_clients.tui.application import Application
    from plyhall_clients.tui.screens.base import ScreenContext
    from plyhall_clients.tui.theme import Theme

    setup_file = Home.find().lobby_settings if connection else None
    theme = Theme.detect(ascii_only=ascii_only)
    context = ScreenContext(theme, connection, engines or EnginePool({}, 0), setup_file)
    app = Application(context, first_screen)
    # Being killed by a signal would leave the terminal in raw mode, with mouse reporting on.
    event_loop.on_termination(app.exit)
    if hasattr(signal, "SIGHUP"):
        _on_hangup(app.exit)
    await app.run_async()
    if options and app.table and app.table.seat is not None and not app.table.is_over:
        with contextlib.suppress(OSError):  # The terminal may have been closed.
            print(options.rejoin_hint(app.table.id))
    if app.failure:
        raise app.failure
    if app.return_code:
        raise SystemExit(app.return_code)


def _on_hangup(leave: Callable[[], object]) -> None:
    """Exits on SIGHUP. A timer forces it, as Textual can block for ever on a closed terminal."""
    loop = asyncio.get_running_loop()

    def hang_up(number: int, _: object) -> None:
        deadline = threading.Timer(_HANGUP_GRACE_SECONDS, os._exit, [128 + number])
        deadline.daemon = True
        deadline.start()
        if not loop.is_closed():
            loop.call_soon_threadsafe(leave)

    signal.signal(signal.SIGHUP, hang_up)
