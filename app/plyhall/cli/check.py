"""The `check` command, which tests a game against the rules interface."""

from typing import Annotated

import typer

from plyhall.cli.common.options import seconds

_ALGORITHMS = {
    "alphabeta": "alpha-beta search",
    "expectimax": "expectiminimax search",
    "mcts": "tree search by playouts",
    "multiplayer": "search for several seats",
    "hidden": "an equilibrium strategy",
}


def check(
    game: Annotated[str, typer.Argument(metavar="GAME", help="A game's file, or its name.")],
    games: Annotated[
        int, typer.Option(min=1, max=10**9, help="How many random games to play.")
    ] = 200,
    time: Annotated[
        float, typer.Option(metavar="S", callback=seconds, help="Begin no game after this long.")
    ] = 5,
    seed: Annotated[int, typer.Option(metavar="N", help="Another gives other games.")] = 0,
) -> None:
    """Play a game at random, and say what is wrong with its code.

    Example: plyhall check my_game.py
    """
    from plyhall.runtime import user_games
    from plyhall_ai.engine.select_algorithm import algorithm_for, refusal
    from plyhall_clients.text_ui.printing import print_lines
    from plyhall_games.catalog import load_game
    from plyhall_games.checks.conformance import check_game

    rules = load_game(user_games.game_spec(game))
    states = check_game(rules, games, seed, time)
    facts = rules.facts
    traits = [
        f"{len(facts.seats)} seat{'s' * (len(facts.seats) != 1)}",
        "zero-sum" if facts.zero_sum else "not zero-sum",
        "chance" if facts.chance else "no chance",
        "hidden information" if facts.hidden_information else "perfect information",
    ]
    print_lines(f"{facts.title or facts.name} keeps the rules interface in {states:,} states.")
    print_lines(f"It has {traits[0]}, is {traits[1]}, and has {traits[2]} and {traits[3]}.")
    if reason := refusal(facts):
        print_lines(f"People and bots can play it, but {reason}.")
    else:
        print_lines(f"The AI plays it by {_ALGORITHMS[algorithm_for(rules)]}.")
