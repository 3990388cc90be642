"""The `bot` command, which keeps a program online as a player."""

import contextlib
import sys
from typing import Annotated

import typer

from plyhall.cli.common.options import As, Rules, Server, Token
from plyhall_clients.errors import UserError


def bot(
    games: Annotated[list[str], typer.Argument(metavar="GAME", help="The games it accepts.")],
    player: Annotated[
        str,
        typer.Option(
            metavar="PLAYER",
            help="py:FILE[:CLASS], cmd:COMMAND, uci:COMMAND, gtp:COMMAND, ai:level=3 or random.",
        ),
    ],
    concurrency: Annotated[int, typer.Option(min=1, max=1000, help="Games at once.")] = 4,
    tournament: Annotated[
        str | None, typer.Option(metavar="NAME", help="Join this tournament, and stop at its end.")
    ] = None,
    game_files: Rules = None,
    server: Server = None,
    name: As = None,
    token: Token = None,
) -> None:
    """Keep a program online for others to play.

    It accepts challenges, and plays its games of matches and tournaments.

    Example: plyhall bot chess --player py:my_bot.py --as my-bot --server club.example
    """
    import asyncio

    from plyhall.embedded import private_servers
    from plyhall.embedded.connecting import ClientOptions
    from plyhall.runtime import event_loop, user_games
    from plyhall_clients.bots.online import stay_online
    from plyhall_clients.players.engine_pool import PlayerFactory, local_player_factory
    from plyhall_clients.players.in_process import AiPlayer, RandomPlayer
    from plyhall_clients.players.specs import parse_player
    from plyhall_protocol.text import printable

    user_games.load_for_client(game_files or [])
    games, options = private_servers.for_games(games, ClientOptions(server, name, token))
    spec = parse_player(player)
    if spec.kind == "user":
        raise UserError("a user plays from their own machine; give a program as --player")

    def show(text: str) -> None:
        print(*map(printable, text.splitlines()), sep="\n", file=sys.stderr, flush=True)

    async def factory(resources: contextlib.AsyncExitStack) -> PlayerFactory:
        if spec.is_local:
            return local_player_factory(spec, games)
        if spec.kind == "random":
            return RandomPlayer
        from plyhall_ai.core.cores import available_cores
        from plyhall_ai.workers.local.pool import Pool

        pool = Pool(min(concurrency, available_cores()))
        if reasons := [
            reason for game in games if (reason := pool.refusal(game, spec.style, spec.elo))
        ]:
            raise UserError(reasons[0])
        await resources.enter_async_context(pool)
        return lambda: AiPlayer(pool, spec)

    async def run() -> None:
        task = asyncio.current_task()
        assert task is not None
        event_loop.on_termination(task.cancel)
        with contextlib.suppress(asyncio.CancelledError):
            async with contextlib.AsyncExitStack() as resources:
                make_player = await factory(resources)
                connection = options.connection(capacity=concurrency)
                await resources.enter_async_context(connection)
                await stay_online(
                    connection,
                    games,
                    make_player,
                    show,
                    has_own_name=options.has_own_name,
                    tournament=tournament,
                )

    event_loop.run(run())
