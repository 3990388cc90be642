"""The operator's command `db copy`."""

import contextlib
import sys
import time
from collections.abc import Iterator
from typing import Annotated

import typer

from plyhall.cli.common.options import Json
from plyhall.runtime.output import print_json
from plyhall_clients.errors import UserError

_PROGRESS_SECONDS = 5

app = typer.Typer(
    name="db",
    rich_markup_mode=None,
    help="Look after a server's database.\n\n"
    "Example: plyhall db copy plyhall.db postgresql://plyhall@localhost/club",
)


@app.command()
def copy(
    source: Annotated[
        str, typer.Argument(metavar="FROM", help="A SQLite file, or a URL as for serve --db.")
    ],
    target: Annotated[str, typer.Argument(metavar="TO", help="An empty database of either kind.")],
    as_json: Json = False,
) -> None:
    """Copy every account, game and rating to another database, and verify the copy.

    Stop the server first. If anything goes wrong, nothing is copied.

    Example: plyhall db copy plyhall.db postgresql://plyhall@localhost/club
    """
    from plyhall_clients.display.columns import aligned
    from plyhall_server.store.copying import CopyFailed, copy_database
    from plyhall_server.store.engine.database import digest, open_database, open_existing

    last_told = time.monotonic()

    def on_progress(step: str, table: str, rows: int) -> None:
        nonlocal last_told
        if time.monotonic() - last_told > _PROGRESS_SECONDS:
            last_told = time.monotonic()
            print(f"{step.capitalize()} {table}: {rows:,} rows so far", file=sys.stderr)

    with contextlib.ExitStack() as cleanup:
        with _about("FROM"):
            reading = cleanup.enter_context(open_existing(source))
        with _about("TO"):
            if digest(source) == digest(target):
                raise UserError("FROM and TO are the same database")
            writing = cleanup.enter_context(open_database(target))
        try:
            counts = copy_database(reading, writing, on_progress)
        except CopyFailed as error:
            raise UserError(f"nothing was copied: {error}") from None
    if as_json:
        print_json({"rows": counts})
        return
    rows = [[name, f"{count:,}"] for name, count in sorted(counts.items()) if count]
    print(*aligned([["Table", "Rows"], *rows], left={0}), sep="\n")
    print(f"Copied and verified {sum(counts.values()):,} rows. Give TO to `plyhall serve --db`.")


@contextlib.contextmanager
def _about(argument: str) -> Iterator[None]:
    """Says which database an error is about. The store's own messages speak of `--db`."""
    from plyhall_server.store.errors import DatabaseUnusable

    try:
        yield
    except DatabaseUnusable as error:
        cause = str(error).removesuffix(" or choose another --db").replace("--db", "it")
        raise UserError(f"cannot use {argument}: {cause}") from None
