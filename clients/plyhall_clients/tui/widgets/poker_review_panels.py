"""The panels beside the table in a poker review."""

from rich.text import Text

from plyhall_clients.display import poker_review_text
from plyhall_clients.review.poker_study import PokerStudy
from plyhall_clients.tui.theme import ACCENT, MUTED
from plyhall_clients.tui.widgets.panels import justified
from plyhall_protocol.text import printable


def player_text(study: PokerStudy, seat: int, width: int) -> Text:
    """The player whose chips the graph shows, and what their decisions cost in all."""
    total = poker_review_text.summary_text(study.summary[seat]) if study.summary else ""
    return justified(Text(printable(study.names[seat]), "bold"), Text(total, ACCENT), width)


def options_text(study: PokerStudy) -> Text:
    """The options at the decision on show. A second try is given no help."""
    if study.is_retrying or not (move := study.decision):
        return Text()
    lines = map(printable, poker_review_text.option_lines(move))
    return Text("\n").join(
        Text(line, "bold" if line.startswith(">") else "" if row else MUTED)
        for row, line in enumerate(lines)
    )
