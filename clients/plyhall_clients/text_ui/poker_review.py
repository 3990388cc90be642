"""Prints a poker review, and goes through it with commands from standard input."""

from collections.abc import Mapping
from typing import ClassVar

from plyhall_clients.display import poker_review_text, poker_text
from plyhall_clients.errors import UserError
from plyhall_clients.review.poker_study import PokerStudy
from plyhall_clients.review.study import Study
from plyhall_clients.text_ui.printing import print_lines
from plyhall_clients.text_ui.review import TextReview
from plyhall_protocol.client.reviews import ReviewedMove


def review_for(study: Study) -> TextReview:
    return PokerTextReview(study) if isinstance(study, PokerStudy) else TextReview(study)


class PokerTextReview(TextReview):
    """Goes by decisions and by hands. Any action that is typed is judged."""

    COMMANDS: ClassVar[Mapping[str, str]] = {
        "next": "show the next mistake; so does an empty line",
        "try": "try again at this decision; any action, such as call or 3bb, is judged",
        "forward": "go one decision on",
        "back": "go one decision back",
        "go": "go to the start of the hand with that number",
        "history": "show this hand so far, with what each action cost",
        "moves": "list the legal actions",
        "board": "show the table again",
        **{word: TextReview.COMMANDS[word] for word in ("save", "done", "quit", "help")},
    }
    INTRODUCTION = "Type next, forward, an action, save or done. Type help for the rest."
    _study: PokerStudy

    def print_report(self) -> None:
        """Prints what each player gave up, and then each decision that cost something."""
        study = self._study
        print_lines(f"{study.outline.heading}. {study.outline.result}")
        for name, summary in zip(study.names, study.summary, strict=True):
            print_lines(f"{name}: {poker_review_text.summary_text(summary)}.")
        judged = [move.cost for move in study.reviewed if move.cost is not None]
        print_lines("", f"Sound decisions: {judged.count(0)} of the {len(judged)} judged.")
        for move, situation in zip(study.reviewed, study.situations, strict=True):
            if move.cost:
                verdict = poker_review_text.verdict_text(move)
                print_lines(f"{situation}, {study.names[move.seat]}: {verdict}")
            if move.mark:
                _print_options(move)

    async def _move(self, text: str) -> None:
        study = self._study
        answer = await study.answer(study.new_entry().enter_text(text) or text)
        print_lines(poker_review_text.answer_text(answer))
        if not study.is_retrying:
            _print_options(answer)

    async def _command(self, word: str, rest: str) -> None:
        if word == "go" and not rest.isdecimal():
            raise UserError("give a hand's number, as in go 12")
        await super()._command(word, rest)

    async def _print_info(self, word: str, rest: str) -> None:
        study, table = self._study, self._study.table
        assert table
        if word == "history":
            costs = poker_review_text.costs(study.reviewed)
            for event in (*table.hand.log, *table.hand.result):
                cost = costs.get(event.ply, "") if event.is_action else ""
                print_lines(f"{poker_text.event_sentence(event, study.names)} {cost}".rstrip())
        elif word == "moves":
            choices = table.options and f"The choices: {poker_text.choices_text(table.options)}."
            print_lines(choices or "No player is to act.")
        else:
            await super()._print_info(word, rest)

    def _print_position(self) -> None:
        study, table = self._study, self._study.table
        assert table
        print_lines("", *poker_text.table_lines(table, study.names), "")
        if study.is_retrying:
            print_lines(study.retry_text())
        elif move := study.decision:
            print_lines(study.place_text())
            _print_options(move)


def _print_options(move: ReviewedMove) -> None:
    for line in poker_review_text.option_lines(move):
        print_lines(f"  {line}")
