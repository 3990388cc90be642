"""`token add`, `token list` and `token revoke`, for the operator."""

import csv
import re
import sys
from collections.abc import Iterator
from datetime import datetime
from pathlib import Path
from typing import Annotated

import typer

from plyhall.commands.options import Json, print_json
from plyhall_clients.errors import UserError
from plyhall_games.records.text_files import BadFile, content_lines
from plyhall_protocol.parts import Account
from plyhall_protocol.text import NAME_RULE, is_name, name_key
from plyhall_protocol.tokens import new_token

Database = Annotated[
    str | None,
    typer.Option("--db", metavar="URL", help="Use this database, with or without a server on it."),
]

# In order of preference, for a sheet that has both a full name and a login.
_HEADINGS = ("username", "login", "user", "player", "name", "names")
_ROWS_BEFORE_A_HEADING = 5

app = typer.Typer(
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
    from plyhall import event_loop

    if (name is None) == (roster is None):
        raise UserError("give either a NAME or --roster FILE")
    names = _read_roster(roster) if roster else [name or ""]
    event_loop.run(_add(names, database, as_csv=bool(roster)))


@app.command("list")
def list_names(as_json: Json = False, database: Database = None) -> None:
    """List the names. Tokens cannot be shown again: the server keeps only their hashes.

    Example: plyhall token list
    """
    from plyhall import event_loop
    from plyhall_clients.columns import aligned

    accounts = event_loop.run(_everyone(database))
    rows = [["Name", "Since", "Token"]]
    for account in accounts:
        if as_json:
            print_json(
                {"name": account.name, "created": account.created, "revoked": account.revoked}
            )
        since = datetime.fromtimestamp(account.created).strftime("%Y-%m-%d %H:%M")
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
    from plyhall import event_loop

    event_loop.run(_revoke(name, database))
    print(f"Revoked the token of {name}.")


async def _everyone(database: str | None) -> tuple[Account, ...]:
    from plyhall.registrar import open_registrar

    async with open_registrar(database) as registrar:
        return await registrar.everyone()


async def _revoke(name: str, database: str | None) -> None:
    from plyhall.registrar import open_registrar

    async with open_registrar(database) as registrar:
        await registrar.revoke(name)


async def _add(names: list[str], database: str | None, *, as_csv: bool) -> None:
    """Each token is printed as soon as it is valid, so that a later failure loses none."""
    from plyhall.registrar import open_registrar
    from plyhall_clients.columns import as_spreadsheet_text

    async with open_registrar(database) as registrar:
        accounts = await registrar.everyone()
        holders = {name_key(account.name) for account in accounts if not account.revoked}
        for name in names:
            if as_csv and name_key(name) in holders:
                print(f"{name} has a token already, and keeps it.", file=sys.stderr)
                continue
            token = new_token()
            await registrar.add(name, token)
            print(f"{as_spreadsheet_text(name)},{token}" if as_csv else token, flush=True)


def _read_roster(path: Path) -> list[str]:
    """The whole file is checked before any token is made."""
    names: dict[str, str] = {}
    for number, name in _name_cells(path):
        if not is_name(name):
            raise BadFile(path, number, f"{name[:40]!r} cannot be a name, which is {NAME_RULE}")
        if name_key(name) in names:
            raise BadFile(path, number, f"{name} is listed twice")
        names[name_key(name)] = name
    if not names:
        raise BadFile(path, None, "it holds no names")
    return list(names.values())


def _name_cells(path: Path) -> Iterator[tuple[int, str]]:
    """The first column, or the one that a heading calls the name. Titles and totals are skipped."""
    rows = []
    for number, line in content_lines(path):
        delimiter = re.search(r"[,;\t]", re.sub(r'"[^"]*"', "", line))
        cells = next(csv.reader([line[:10_000]], delimiter=delimiter[0] if delimiter else ","))
        if any(cells := [cell.strip() for cell in cells]) and not line.lower().startswith("sep="):
            rows.append((number, cells))
    column = 0
    for index, (_, cells) in enumerate(rows[:_ROWS_BEFORE_A_HEADING]):
        lowered = [cell.lower() for cell in cells]
        heading = next((each for each in _HEADINGS if each in lowered), None)
        # In a bare list, a `user` that comes after another name is one more name.
        if heading and (len(cells) > 1 or not any(is_name(row[0]) for _, row in rows[:index])):
            column, rows = lowered.index(heading), rows[index + 1 :]
            break
    if rows and len(last := rows[-1][1]) > 1 and last[0].lower() == "total":
        rows.pop()
    for number, cells in rows:
        yield number, cells[column].removeprefix("'") if column < len(cells) else ""
