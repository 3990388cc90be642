"""The operator's commands `token add`, `token list` and `token revoke`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from plyhall.cli.common.options import Json
from plyhall.runtime.output import fields_of, moment_text, print_json
from plyhall_clients.errors import UserError
from plyhall_protocol.text import name_key
from plyhall_protocol.tokens import new_token

Database = Annotated[
    str | None,
    typer.Option("--db", metavar="URL", help="Use this database, with or without a server on it."),
]

app = typer.Typer(
    name="token",
    rich_markup_mode=None,
    help="Give out and take back names. Run these on the server's machine, or with --db.\n\n"
    "Example: plyhall token add alice",
)


@app.command()
def add(
    name: Annotated[str | None, typer.Argument(help="Who it is for.")] = None,
    roster: Annotated[
        Path | None, typer.Option(metavar="FILE", help="A name on each line, or a CSV file.")
    ] = None,
    database: Database = None,
) -> None:
    """Make a token for a name, and print it. With a roster, print name,token for each.

    Example: plyhall token add --roster class.txt > tokens.csv
    """
    from plyhall.cli.token.name_list import read_roster
    from plyhall.cli.token.token_admin import TokenAdmin, administer
    from plyhall_protocol.text import as_spreadsheet_text

    if (name is None) == (roster is None):
        raise UserError("give either a NAME or --roster FILE")
    names = read_roster(roster) if roster else [name or ""]

    async def add_all(admin: TokenAdmin) -> None:
        """Prints each token as soon as it is valid, so that a later failure loses none."""
        accounts = await admin.everyone()
        holders = {name_key(account.name) for account in accounts if not account.revoked}
        for each in names:
            if roster and name_key(each) in holders:
                print(f"{each} has a token already, and keeps it.", file=sys.stderr)
                continue
            token = new_token()
            await admin.add(each, token)
            print(f"{as_spreadsheet_text(each)},{token}" if roster else token, flush=True)

    administer(database, add_all)


@app.command("list")
def list_names(as_json: Json = False, database: Database = None) -> None:
    """List the names. Tokens cannot be shown again: the server keeps only their hashes.

    Example: plyhall token list
    """
    from plyhall.cli.token.token_admin import administer
    from plyhall_clients.display.columns import aligned

    rows = [["Name", "Since", "Token"]]
    for account in administer(database, lambda admin: admin.everyone()):
        if as_json:
            print_json(fields_of(account, "name", "created", "revoked"))
        since = moment_text(account.created)
        rows.append([account.name, since, "revoked" if account.revoked else "valid"])
    if not as_json:
        print(*aligned(rows, left={0, 1, 2}), sep="\n")


@app.command()
def revoke(
    name: Annotated[str, typer.Argument(help="Whose token.")], database: Database = None
) -> None:
    """End a name's token and connections. The name stays reserved until `token add`.

    Example: plyhall token revoke alice
    """
    from plyhall.cli.token.token_admin import administer

    administer(database, lambda admin: admin.revoke(name))
    print(f"Revoked the token of {name}.")
