"""Reviews a file of games or a table: on the full screen, as text, as JSON or into a file."""

import itertools
import sys
from collections.abc import AsyncIterator, Iterator
from dataclasses import dataclass
from pathlib import Path

from plyhall.cli.common import run_tui
from plyhall.cli.common.export_file import format_for, write_records
from plyhall.cli.records.local_review import LocalReview, Reviewer
from plyhall.cli.records.record_reader import RecordReader
from plyhall.cli.records.review_json import review_fields
from plyhall.embedded.connecting import ClientOptions
from plyhall.runtime.output import print_json
from plyhall_clients.net.connection import Connection
from plyhall_clients.net.records import fetch_records
from plyhall_clients.net.remote_table import RemoteTable
from plyhall_clients.review.source import ReviewSource
from plyhall_clients.review.studies import Studies, study_of
from plyhall_clients.review.study import Study
from plyhall_clients.review.table_source import TableSource
from plyhall_clients.text_ui.keyboard import Keyboard
from plyhall_clients.text_ui.play import play_and_go_on
from plyhall_clients.text_ui.poker_review import review_for
from plyhall_clients.text_ui.printing import print_lines
from plyhall_clients.text_ui.progress import load_with_progress
from plyhall_games.record_formats import PlayedRecord, choose_format, steps
from plyhall_games.records.record import Record
from plyhall_protocol.client import requests
from plyhall_protocol.client.features import Feature
from plyhall_protocol.jobs.job import SearchLimits
from plyhall_protocol.jobs.time_manager import GAME_REVIEW_LIMITS
from plyhall_server.review.records import annotated

_Game = tuple[Record, ReviewSource]


@dataclass(frozen=True)
class Output:
    """How to show a review."""

    full_screen: bool = False
    ascii_only: bool = False
    takes_commands: bool = False
    as_json: bool = False
    file: Path | None = None


async def review_file(
    reader: RecordReader, limits: SearchLimits | None, options: ClientOptions, output: Output
) -> None:
    reader.is_quiet = output.full_screen
    try:
        async with Reviewer(limits or GAME_REVIEW_LIMITS, options) as reviewer:
            await _show(_games_in(reader, reviewer), options, output)
    finally:
        for fault in reader.faults if reader.is_quiet else ():
            print(fault, file=sys.stderr)


async def review_table(
    table_id: str, limits: SearchLimits | None, options: ClientOptions, output: Output
) -> None:
    """Shows the server's stored review. With other limits, or an older server, it runs here."""
    may_play_on = output.full_screen or output.takes_commands
    async with (
        options.connection(may_visit=not may_play_on) as connection,
        Reviewer(limits or GAME_REVIEW_LIMITS, options) as reviewer,
    ):
        table = await RemoteTable.open(connection, requests.Watch(table=table_id, view=True))
        source: ReviewSource = TableSource(table)
        record = await anext(fetch_records(connection, requests.GetRecords(table=table_id)))
        if limits or Feature.REVIEWS not in connection.welcome.features:
            outline = source.outline
            source = LocalReview("Review", PlayedRecord(0, record, steps(record)), reviewer)
            source.outline = outline
        is_remote = isinstance(source, TableSource)
        await _show(iter([(record, source)]), options, output, connection if is_remote else None)


def _games_in(reader: RecordReader, reviewer: Reviewer) -> Iterator[_Game]:
    reported = 0
    for number, played in reader:
        game = LocalReview(f"Game {number}", played, reviewer)
        game.outline.notes = [f"Passed over {fault}" for fault in reader.faults[reported:]]
        reported = len(reader.faults)
        yield played.record, game


async def _show(
    games: Iterator[_Game],
    options: ClientOptions,
    output: Output,
    connection: Connection | None = None,
) -> None:
    if (first := next(games, None)) is None:
        return
    games = itertools.chain([first], games)
    if output.full_screen:
        from plyhall_clients.tui.application import review_screen

        studies, flipped = Studies(source for _, source in games), first[1].outline.seat == 1
        await run_tui.show(
            lambda context: review_screen(context, studies, flipped=flipped),
            output.ascii_only,
            options,
            connection,
        )
    elif output.file:
        named = format_for(output.file, None, None)
        chosen = choose_format(first[0].game, named and named.name, annotated=True)
        count = await write_records(_annotated(games, output, chosen.name), output.file, chosen)
        print(f"Wrote {count} game{'s' * (count != 1)} to {output.file}.", file=sys.stderr)
    elif output.takes_commands:
        await _study_each(games, options, output)
    else:
        for _, source in games:
            await _report(source, output)


async def _annotated(
    games: Iterator[_Game], output: Output, record_format: str
) -> AsyncIterator[Record]:
    for record, source in games:
        choose_format(record.game, record_format, annotated=True)  # Refuses before the long work.
        yield annotated(record, (await _report(source, output)).reviewed)


async def _study_each(games: Iterator[_Game], options: ClientOptions, output: Output) -> None:
    keyboard = Keyboard()
    for _, source in games:
        review = review_for(await _report(source, output))
        if table := await review.run(keyboard):
            await play_and_go_on(table, keyboard, options.rejoin_hint)
        if table or review.wants_to_quit:
            return


async def _report(source: ReviewSource, output: Output) -> Study:
    study = study_of(source)
    await load_with_progress(study)
    if output.as_json:
        print_json(review_fields(study))
    else:
        review_for(study).print_report()
        print_lines("")
    return study
