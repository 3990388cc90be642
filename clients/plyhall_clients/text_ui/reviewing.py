"""Chooses the report and the commands that suit a game's review."""

from plyhall_clients.review.poker_study import PokerStudy
from plyhall_clients.review.study import Study
from plyhall_clients.text_ui import poker_review, review
from plyhall_clients.text_ui.keyboard import Keyboard


def print_report(study: Study) -> None:
    if isinstance(study, PokerStudy):
        poker_review.print_report(study)
    else:
        review.print_report(study)


def text_review(study: Study, keyboard: Keyboard) -> review.TextReview:
    kind = poker_review.PokerTextReview if isinstance(study, PokerStudy) else review.TextReview
    return kind(study, keyboard)
