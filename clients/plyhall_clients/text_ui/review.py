"""Prints a review, and goes through it with commands from standard input."""

from collections.abc import Mapping
from typing import ClassVar

from plyhall_clients.display import review_text
from plyhall_clients.display.chance_graph import ChanceGraph
from plyhall_clients.display.formatting import moves_text
from plyhall_clients.errors import UserError
from plyhall_clients.net.remote_table import RemoteTable
from plyhall_clients.net.table_commands import split_command
from plyhall_clients.review.study import BEST_LINES, Study
from plyhall_clients.text_ui.board import board_lines
from plyhall_clients.text_ui.keyboard import Keyboard
from plyhall_clients.text_ui.printing import print_lines
from plyhall_protocol.errors import RequestError

_COMMANDS = {
    "next": "show the position before the next mistake; so does an empty line",
    "try": "try again at this mistake, or at the next; then type a move",
    "better": "make the better move; forward goes on through its line",
    "reply": "make the mistake and the move that punishes it",
    "forward": "go one move on",
    "back": "go one move back",
    "go": "go to the position before the move with that number",
    "lines": "show the best lines from here",
    "moves": "list the legal moves; type any of them to make it",
    "board": "show the board again",
    "flip": "turn the board round",
    "play": "play on from here against the AI",
    "save": "save the game with its review, in the file named next or in a new one",
    "done": "leave this game's review",
    "quit": "leave plyhall",
    "help": "show this list",
}
_GRAPH_WIDTH, _GRAPH_HEIGHT = 64, 6


class TextReview:
    """Prints one game's review, and reads its commands."""

    COMMANDS: ClassVar[Mapping[str, str]] = _COMMANDS
    INTRODUCTION = "Type next, try, a move, play, save or done. Type help for the rest."

    def __init__(self, study: Study) -> None:
        self.wants_to_quit = False
        self._study = study
        self._flipped = study.outline.seat == 1

    def print_report(self) -> None:
        """Prints a finished review: the players, the graph and each mistake."""
        study = self._study
        outline = study.outline
        print_lines(f"{outline.heading}. {outline.result}")
        for name, role, summary in zip(outline.names, outline.roles, study.summary, strict=True):
            print_lines(f"{name} ({role}): {review_text.summary_text(summary)}.")
            if rates := review_text.error_rates_text(summary):
                print_lines(f"  {rates}.")
        if outline.moves:
            _print_graph(study, outline.seat or 0)
        for index in study.marks:
            _print_mistake(study, index)

    async def run(self, keyboard: Keyboard) -> RemoteTable | None:
        """Returns when the user leaves, with the table at which they play on, if they do."""
        await self._study.fetch()
        print_lines(self.INTRODUCTION)
        while (line := await keyboard.line()) is not None:
            word, rest = split_command(line or "next")
            is_move = self._study.new_entry().is_move(line)
            try:
                if is_move or word not in (*self.COMMANDS, "exit"):
                    await self._move(line)
                elif word in ("done", "quit", "exit"):
                    self.wants_to_quit = word != "done"
                    break
                elif word == "play":
                    return await self._study.play_on()
                else:
                    await self._command(word, rest)
            except (RequestError, UserError) as error:
                print_lines(f"Not done: {error}.")
        return None

    async def _move(self, text: str) -> None:
        study = self._study
        if study.is_retrying:
            answer = await study.answer(text)
            if not answer.mark:
                self._print_position()
            print_lines(review_text.answer_text(answer))
        else:
            await study.play(text)
            self._print_position()
            await self._print_best_lines()

    async def _command(self, word: str, rest: str) -> None:
        study = self._study
        match word:
            case "next":
                study.next_mistake()
            case "try":
                study.retry(advance=bool(study.place.depth) or study.is_retrying)
            case "better" | "reply":
                study.show_line("better" if word == "better" else "punishment")
            case "forward" | "back":
                study.step(1 if word == "forward" else -1)
            case "go" if rest.isdecimal():
                study.go_to_move(int(rest))
            case "go":
                raise UserError("give a move's number, as in go 12")
            case "board" | "flip":
                self._flipped ^= word == "flip"
            case _:
                await self._print_info(word, rest)
                return
        await study.fetch()
        self._print_position()

    async def _print_info(self, word: str, rest: str) -> None:
        match word:
            case "lines":
                await self._print_best_lines()
            case "moves":
                labels = [each.label for each in self._study.position.choices]
                print_lines(moves_text(labels) or "The game is over here.")
            case "save":
                print_lines(f"Saved as {await self._study.save(rest)}")
            case _:
                print_lines(*(f"  {name:9} {text}" for name, text in self.COMMANDS.items()))

    async def _print_best_lines(self) -> None:
        study = self._study
        await study.fetch(BEST_LINES)
        lines = [review_text.line_text(each, study.outline.roles) for each in study.position.lines]
        print_lines(*(f"  {line}" for line in lines or ["No player is to move."]))

    def _print_position(self) -> None:
        study = self._study
        print_lines("", *board_lines(study.position.board, flipped=self._flipped), "")
        if study.is_retrying:
            print_lines(study.retry_text())
        elif study.position.moves:
            print_lines(study.variation_text())
        elif (index := study.mistake) is not None:
            _print_mistake(study, index)
        else:
            print_lines(study.place_text())


def _print_graph(study: Study, seat: int) -> None:
    graph = ChanceGraph(len(study.outline.moves), _GRAPH_WIDTH)
    rows = graph.rows(study.chances(seat), _GRAPH_HEIGHT, unicode=False)
    scale = ["100%", *[""] * (_GRAPH_HEIGHT - 2), "0%"]
    print_lines("", f"{study.outline.roles[seat]}'s winning chance, move by move:")
    print_lines(*(f"{label:>4} |{row}".rstrip() for label, row in zip(scale, rows, strict=True)))
    print_lines(f"{'':6}{graph.axis({index + 1: '?' for index in study.marks})}".rstrip(), "")


def _print_mistake(study: Study, index: int) -> None:
    advice = review_text.advice_lines(study.reviewed[index])
    print_lines(study.mistake_text(index), *(f"  {line}" for line in advice))
