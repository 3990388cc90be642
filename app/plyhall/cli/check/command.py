"""The `check` command, which tests a game against the rules interface, or a bot at a game."""

import contextlib
import re
from pathlib import Path
from typing import Annotated

import typer

from plyhall.cli.common.options import SANDBOX_MEGABYTES, Sandboxed, SandboxMegabytes, seconds
from plyhall_clients.errors import UserError

_SNIFFED_CHARACTERS = 100_000
_ALGORITHMS = {
    "alphabeta": "alpha-beta search",
    "expectimax": "expectiminimax search",
    "mcts": "Monte Carlo tree search",
    "multiplayer": "search for several seats",
    "holdem": "a trained blueprint, and search over the ranges",
}


def check(
    game: Annotated[
        str,
        typer.Argument(
            metavar="GAME", help="A game's file or name; or with --game, a bot or a folder of them."
        ),
    ],
    bots_game: Annotated[
        str | None,
        typer.Option(
            "--game", metavar="GAME", help="Try a bot at this game.", allow_from_autoenv=False
        ),
    ] = None,
    games: Annotated[
        int, typer.Option(min=1, max=10**9, help="How many random games to play.")
    ] = 200,
    time: Annotated[
        float, typer.Option(metavar="S", callback=seconds, help="Begin no game after this long.")
    ] = 5,
    seed: Annotated[int, typer.Option(metavar="N", help="Another gives other games.")] = 0,
    movetime: Annotated[
        float | None,
        typer.Option(
            metavar="S",
            callback=seconds,
            help="A bot's clock. [default: none, and 10 s for a move]",
        ),
    ] = None,
    sandbox: Sandboxed = False,
    sandbox_megabytes: SandboxMegabytes = SANDBOX_MEGABYTES,
) -> None:
    """Say what is wrong with a game's code, or with a bot.

    Example: plyhall check my_game.py
             plyhall check my_bot.py --game connect4
    """
    if bots_game:
        from plyhall.cli.check.try_bots import check_bots
        from plyhall.embedded import private_servers
        from plyhall.embedded.connecting import ClientOptions
        from plyhall.runtime import event_loop
        from plyhall_games.catalog import canonical_spec

        spec = canonical_spec(
            private_servers.for_game(bots_game, ClientOptions(None, None, None))[0]
        )
        megabytes = sandbox_megabytes if sandbox else None
        event_loop.run(
            check_bots(
                game,
                spec,
                games=games,
                seconds=time,
                movetime=movetime,
                seed=seed,
                sandbox_megabytes=megabytes,
            )
        )
    elif sandbox or _looks_like_a_bot(game):
        raise UserError("to try a bot, name its game too, as in --game connect4")
    else:
        _check_game(game, games, time, seed)


def _looks_like_a_bot(text: str) -> bool:
    """Decides without running the file, as its author may not be trusted."""
    if text.lower().startswith(("py:", "cmd:", "uci:", "gtp:")):
        return True
    if not text.endswith(".py"):
        return False
    with contextlib.suppress(OSError, ValueError), Path(text).open(errors="replace") as file:
        source = file.read(_SNIFFED_CHARACTERS)
        return bool(re.search(r"\bBot\):", source)) and "initial_state(self" not in source
    return False


def _check_game(game: str, games: int, time: float, seed: int) -> None:
    from plyhall.runtime import user_games
    from plyhall_ai.engine.select_algorithm import algorithm_for, refusal
    from plyhall_clients.text_ui.printing import print_lines
    from plyhall_games.catalog import load_game
    from plyhall_games.checks.conformance import check_game

    rules = load_game(spec := user_games.game_spec(game))
    states = check_game(rules, games, seed, time)
    facts = rules.facts
    traits = [
        f"{len(facts.seats)} seat{'s' * (len(facts.seats) != 1)}",
        "zero-sum" if facts.zero_sum else "not zero-sum",
        "chance" if facts.chance else "no chance",
        "simultaneous moves"
        if facts.simultaneous
        else f"{'hidden' if facts.hidden_information else 'perfect'} information",
    ]
    print_lines(f"{facts.title or facts.name} keeps the rules interface in {states:,} states.")
    print_lines(f"It has {traits[0]}, is {traits[1]}, and has {traits[2]} and {traits[3]}.")
    if reason := refusal(facts):
        print_lines(f"People and bots can play it, but {reason}.")
    elif algorithm_for(rules) == "hidden":
        print_lines(*_hidden_play_lines(spec, seed))
    else:
        print_lines(f"The AI plays it by {_ALGORITHMS[algorithm_for(rules)]}.")


def _hidden_play_lines(spec: str, seed: int) -> list[str]:
    from plyhall_ai.engine.hidden_play import TRIAL_SECONDS, is_solved_whole, try_sampling
    from plyhall_ai.players.sampled import mixes_its_moves
    from plyhall_games.catalog import load_game

    rules = load_game(spec)
    search = "sampled CFR" if mixes_its_moves(rules.facts) else "information-set MCTS"
    if is_solved_whole(rules):
        return [f"The AI plays it by an equilibrium strategy, and by {search} until it has one."]
    lines = [f"The AI cannot solve it whole, so it plays by {search}, which is no equilibrium."]
    positions, failures = try_sampling(spec, seed)
    if failures:
        lines.append(
            f"In {failures} of {positions} positions, it found no state that fits what its seat "
            f"saw within {TRIAL_SECONDS:g} s. There it would move at random, and say so. "
            "Define sample_state() to prevent that."
        )
    return lines
