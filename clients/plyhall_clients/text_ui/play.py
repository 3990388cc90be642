"""Plays one table from standard input.

A script's lines arrive all at once, so each move waits for its turn. A person's are acted on as
they are typed.
"""

import asyncio
import contextlib
from collections.abc import Callable

from msgspec.structs import replace

from plyhall_clients.display import formatting
from plyhall_clients.display.bet_entry import BetEntry, bet_entry_for, check_or_fold
from plyhall_clients.display.move_entry import MoveEntry, entry_for
from plyhall_clients.errors import UserError
from plyhall_clients.net import table_commands
from plyhall_clients.net.remote_table import RemoteTable
from plyhall_clients.review.saving import save_table
from plyhall_clients.review.studies import study_of
from plyhall_clients.review.table_source import TableSource
from plyhall_clients.text_ui.board import pieces_text
from plyhall_clients.text_ui.keyboard import Keyboard
from plyhall_clients.text_ui.poker import PokerPrinter, printer_for
from plyhall_clients.text_ui.poker_review import review_for
from plyhall_clients.text_ui.printing import print_lines
from plyhall_protocol.errors import RequestError
from plyhall_protocol.types import Board

_HELP = {
    "moves [TEXT]": "list the legal moves, or those that begin with TEXT",
    "board": "show the board and the clocks again",
    "pieces": "list the pieces, side by side",
    "history": "list the moves so far",
    "undo": "take back the last part of a move that you are entering",
    **table_commands.HELP,
    "quit": "leave; you can come back",
    "help": "show this list",
}
_POKER_HELP = {"history": "list the moves of this hand and the last"}
_WORDS = frozenset(map(table_commands.word_of, _HELP))
_AFTER_THE_GAME = "Type review, save or rematch, or press Enter to leave."


async def play_and_go_on(
    table: RemoteTable,
    keyboard: Keyboard,
    rejoin_hint: Callable[[str], str],
    seat_opponents: Callable[
        [RemoteTable], contextlib.AbstractAsyncContextManager[object]
    ] = contextlib.nullcontext,
) -> None:
    """Plays a table and those that follow it, such as rematches, until the player leaves."""
    try:
        while True:
            async with seat_opponents(table):
                following = await TextGame(table, keyboard).play()
            if following is None:
                return
            table.close()
            table = following
    finally:
        if not table.is_over:
            with contextlib.suppress(BrokenPipeError):
                print_lines(rejoin_hint(table.id))


class TextGame:
    """Reads one player's moves and commands, and prints the game."""

    def __init__(self, table: RemoteTable, keyboard: Keyboard) -> None:
        self._table = table
        self._keyboard = keyboard
        self._printer = printer_for(table)
        self._printed = asyncio.Event()
        self._next_table: RemoteTable | None = None
        self._has_left = self._sits_out = False
        self._entered: tuple[int, MoveEntry] | None = None

    @property
    def _entry(self) -> MoveEntry:
        state = self._table.state
        if self._entered is None or self._entered[0] != state.turn:
            self._entered = state.turn, bet_entry_for(state) or entry_for(state)
        return self._entered[1]

    async def play(self) -> RemoteTable | None:
        """Returns when the player leaves, with the table that they go on to, if any."""
        tasks = [asyncio.create_task(work) for work in (self._print_events(), self._read_input())]
        try:
            done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
            done.pop().result()
        finally:
            for task in tasks:
                task.cancel()
        return self._next_table

    async def _print_events(self) -> None:
        async for event in self._table:
            self._printer.print_event(event)
            self._yield_if_sitting_out()
            self._printed.set()

    def _yield_if_sitting_out(self) -> None:
        if self._sits_out and self._table.is_my_turn and isinstance(self._entry, BetEntry):
            self._table.move(check_or_fold(self._entry.options))

    async def _next_event(self) -> None:
        self._printed.clear()
        await self._printed.wait()

    async def _read_input(self) -> None:
        prompted = False
        while True:
            await self._wait_for_replies()
            if self._table.is_over and self._table.info.tournament:
                return  # The next line is for the tournament, or for its next game.
            if self._table.is_over and not self._keyboard.has_line:
                if not self._keyboard.is_terminal:
                    return
                if not prompted:
                    prompted = True
                    print_lines(_AFTER_THE_GAME)
            reading = asyncio.create_task(self._keyboard.line())
            event = asyncio.create_task(self._next_event())
            try:
                await asyncio.wait([reading, event], return_when=asyncio.FIRST_COMPLETED)
            finally:
                event.cancel()
                was_read = not reading.cancel()
            if was_read and not await self._run_line(reading.result()):
                return

    async def _wait_for_replies(self) -> None:
        """Waits for events to be printed. A script also waits for the AI, to be repeatable."""
        table = self._table
        while table.has_unread_events or self._is_script_ahead():
            await self._next_event()

    def _is_script_ahead(self) -> bool:
        table, state = self._table, self._table.state
        if self._keyboard.is_terminal:
            return False
        if table.has_pending_move:
            return True
        if state.status != "playing" or state.adjourned or table.seat in table.leavers:
            return False
        return all(table.info.seats[seat].kind != "user" for seat in state.movers)

    async def _run_line(self, line: str | None) -> bool:
        """Runs one line of input, and returns whether to read another."""
        table = self._table
        word, rest = table_commands.split_command(line or "")
        if line is None or word in ("quit", "exit"):
            return False
        if word in _WORDS and not self._entry.is_move(line):
            try:
                await self._command(word, rest)
            except (RequestError, UserError) as error:
                print_lines(f"Not done: {error}.")
            return not (self._next_table or self._has_left)
        if table.is_over:
            return False
        if line:
            await self._move(line)
        return True

    async def _move(self, text: str) -> None:
        table = self._table
        while not (table.is_my_turn or table.is_over) or table.has_unread_events:
            if table.seat in table.leavers:
                print_lines("You have left this game. Watch it to its end, or type quit.")
                return
            if self._keyboard.is_terminal and not table.has_unread_events:
                print_lines("It is not your turn.")
                return
            await self._next_event()
        if table.is_over:
            return
        if move := self._entry.enter_text(text):
            table.move(move)
        else:
            self._print_progress()

    def _print_progress(self) -> None:
        so_far, further = self._entry.partial_text, ", ".join(self._entry.completions(""))
        print_lines(
            f"So far {so_far}. Go on with one of {further}; or undo." if so_far else "Your move."
        )

    async def _command(self, word: str, rest: str) -> None:
        table = self._table
        match word:
            case _ if word in table_commands.REQUEST_WORDS:
                if outcome := await table_commands.send(table, word, rest):
                    print_lines(outcome)
                self._has_left = word == "abort" and not table.is_over
            case "concede":
                if not table.info.concessions or table.is_over:
                    raise UserError("there is nothing to concede")
                await self._move(f"{word} {rest}".strip())
            case "undo":
                if not (table.is_my_turn and self._entry.partial_text):
                    raise UserError("no move is half entered; try takeback")
                self._entry.undo()
                self._print_progress()
            case "sitout":
                if not isinstance(self._printer, PokerPrinter):
                    raise UserError("only hold'em can be sat out")
                self._sits_out = self._printer.is_silent = not self._sits_out
                print_lines(
                    "You sit out. Type sitout to come back." if self._sits_out else "You are back."
                )
                self._yield_if_sitting_out()
            case "rematch":
                self._next_table = await table_commands.rematch(table)
            case "review":
                await self._review()
            case "save":
                print_lines(f"Saved as {await save_table(table.connection, table.id, rest)}")
            case "hint":
                print_lines(formatting.hint_text(table.info, await table_commands.hint(table)))
            case _:
                self._print_info(word, rest)

    async def _review(self) -> None:
        from plyhall_clients.text_ui.progress import load_with_progress  # Rich is slow to import.

        study = study_of(TableSource(self._table))
        await load_with_progress(study)
        review = review_for(study)
        review.print_report()
        self._next_table = await review.run(self._keyboard)
        self._has_left = review.wants_to_quit
        if self._keyboard.is_terminal and not (self._next_table or self._has_left):
            print_lines(_AFTER_THE_GAME)

    def _print_info(self, word: str, rest: str = "") -> None:
        table, state = self._table, self._table.state
        board = state.board
        match word:
            case "moves" if isinstance(self._printer, PokerPrinter) and table.is_my_turn:
                self._printer.print_prompt(state)
            case "moves":
                labels = [each.label for each in state.choices]
                fitting = [each for each in labels if each.lower().startswith(rest.lower())]
                otherwise = "No move begins so." if labels else "It is not your turn."
                print_lines(formatting.moves_text(fitting) or otherwise)
            case "history":
                self._printer.print_moves()
            case "pieces" if board and (board.surface == "cards" or not board.cells):
                self._print_info("board")
            case "pieces":
                for index, seat in enumerate(table.info.seats):
                    print_lines(f"{seat.role}: {pieces_text(board or Board(), index)}.")
            case "board" | "flip":
                self._printer.flipped ^= word == "flip"
                self._printer.print_board(replace(state, board=self._entry.board), is_now=True)
            case _:
                print_lines(table.info.move_help)
                useless = ("pieces", "undo") if board and board.poker else ()
                meanings = _HELP | _POKER_HELP if board and board.poker else _HELP
                for usage, meaning in meanings.items():
                    name = table_commands.word_of(usage)
                    if name not in useless and table_commands.is_allowed(name, table):
                        print_lines(f"  {usage:17} {meaning}")
