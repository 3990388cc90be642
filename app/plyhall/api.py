"""Puts a `Bot` online from its author's own program."""

from plyhall_clients.players.bot_api import Bot


def connect(
    bot: type[Bot],
    *games: str,
    server: str | None = None,
    name: str | None = None,
    token: str | None = None,
    concurrency: int = 4,
) -> None:
    """Keeps a bot online for `games`, accepting challenges and match games, until Ctrl-C.

    `server`, `name` and `token` mean what `--server`, `--as` and `--token` do, and have the same
    defaults. Raises `ConnectionError` if the server cannot be reached or turns the bot away.
    """
    # Imported here, so that `import plyhall` stays light for the bots that never connect.
    import asyncio
    import contextlib
    import os

    from plyhall.embedded.connecting import ClientOptions
    from plyhall_clients.bots.online import stay_online
    from plyhall_clients.errors import UserError
    from plyhall_clients.players.in_process import ThreadPlayer
    from plyhall_clients.text_ui.printing import print_notice
    from plyhall_protocol.errors import RequestError

    if not (isinstance(bot, type) and issubclass(bot, Bot)):
        raise TypeError("give the bot's class, not an instance: each game gets a new one")
    if not games or concurrency < 1:
        raise ValueError('name a game, as in connect(MyBot, "chess"), and a concurrency above 0')
    options = ClientOptions(
        server or os.environ.get("PLYHALL_SERVER") or None,
        name or os.environ.get("PLYHALL_AS") or None,
        token or os.environ.get("PLYHALL_TOKEN") or None,
    )

    async def run() -> None:
        async with options.connection(capacity=concurrency) as connection:
            await stay_online(
                connection,
                games,
                lambda: ThreadPlayer(bot),
                print_notice,
                has_own_name=options.has_own_name,
            )

    try:
        with contextlib.suppress(KeyboardInterrupt):
            asyncio.run(run())
    except (UserError, RequestError) as error:
        raise ConnectionError(str(error)) from None
