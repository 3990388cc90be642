"""The `player` commands, about other players."""

from typing import Annotated

import typer

from plyhall.cli.common.account_requests import ask
from plyhall.cli.common.options import As, Json, PlayerName, Server, Token, table_id
from plyhall.runtime.output import fields_of, moment_text, print_json
from plyhall_clients.display.columns import aligned
from plyhall_clients.display.formatting import person_text
from plyhall_protocol.client import accounts, conduct, replies
from plyhall_protocol.text import printable

app = typer.Typer(
    name="player",
    rich_markup_mode=None,
    help="Look up, mute, block or report a player.\n\nExample: plyhall player show bob",
)


@app.command()
def show(
    player: PlayerName,
    as_json: Json = False,
    server: Server = None,
    name: As = None,
    token: Token = None,
) -> None:
    """Show a player's ratings. `plyhall games --player` lists the games.

    Example: plyhall player show bob
    """
    request = accounts.GetProfile(name=player)
    profile = ask(server, name, token, request, accounts.Profile, may_visit=True)
    if as_json:
        keys = "game", "rating", "deviation", "games", "history"
        ratings = [fields_of(each, *keys) for each in profile.ratings]
        print_json(fields_of(profile, "name", "display_name", "created") | {"ratings": ratings})
        return
    facts = [person_text(profile.name, profile.display_name)]
    facts += ["an organiser"] * profile.organiser + ["online"] * profile.online
    facts += [f"here since {moment_text(profile.created)}"] if profile.created else []
    rows = [["Game", "Rating", "Deviation", "Games"]]
    for each in profile.ratings:
        figures = (f"{figure:.0f}" for figure in (each.rating, each.deviation, each.games))
        rows.append([printable(each.game), *figures])
    lines = aligned(rows, left={0}) if profile.ratings else ["No rated games yet."]
    print(", ".join(facts), *lines, sep="\n")


@app.command()
def mute(player: PlayerName, server: Server = None, name: As = None, token: Token = None) -> None:
    """Hide a player's chat from you.

    Example: plyhall player mute bob
    """
    _set_relation(server, name, token, player, "mute")


@app.command()
def block(player: PlayerName, server: Server = None, name: As = None, token: Token = None) -> None:
    """Block a player. Challenges, chat and seek pairings between you end.

    Example: plyhall player block bob
    """
    _set_relation(server, name, token, player, "block")


@app.command()
def unblock(
    player: PlayerName, server: Server = None, name: As = None, token: Token = None
) -> None:
    """Stop muting or blocking a player.

    Example: plyhall player unblock bob
    """
    _set_relation(server, name, token, player, "none")


@app.command()
def report(
    player: PlayerName,
    text: Annotated[str, typer.Argument(help="What happened, in up to 1,024 characters.")],
    table: Annotated[
        str | None, typer.Option("--table", metavar="TABLE", help="The game where it happened.")
    ] = None,
    server: Server = None,
    name: As = None,
    token: Token = None,
) -> None:
    """Tell the organisers about a player's conduct.

    Example: plyhall player report bob "Insults in the chat"
    """
    request = conduct.AddReport(name=player, text=text, table=table and table_id(table))
    ask(server, name, token, request, replies.Done)
    print(f"The organisers have your report about {player}.")


def _set_relation(
    server: str | None, name: str | None, token: str | None, player: str, relation: conduct.Relation
) -> None:
    from plyhall_clients.net.conduct import relation_text

    request = conduct.SetRelation(name=player, relation=relation)
    ask(server, name, token, request, accounts.OwnAccount)
    print(relation_text(player, relation))
