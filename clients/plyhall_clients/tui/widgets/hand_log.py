"""The history of the poker hand on the table, and of the one before."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import chain

from msgspec.structs import replace
from rich.text import Text

from plyhall_clients.display import poker_text
from plyhall_clients.tui.boards.cards import card_face
from plyhall_clients.tui.theme import ACCENT, MUTED, WARNING, WHITE, Theme
from plyhall_clients.tui.widgets.panels import Panel, button
from plyhall_protocol.poker import DEALER, HandEvent, PokerHand, PokerTable
from plyhall_protocol.text import printable


class HandLog(Panel):
    """The last hand's result, which stays in sight, above the latest lines that fit."""

    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self._theme = theme
        self._summary: list[Text] = []
        self._lines: list[Text] = []

    def show(
        self, poker: PokerTable, names: Sequence[str], remarks: Mapping[int, str] | None = None
    ) -> None:
        """In a review, `remarks` follow the moves by ply, and a move leads to its decision."""
        hand = poker.hand
        previous = poker.previous if remarks is None and not hand.result else None
        self._summary = list(self._summary_lines(previous, names)) if previous else []
        self._lines = [Text(printable(hand.title), "bold")]
        for event in hand.log:
            style = "" if event.is_action else "bold" if event.seat == DEALER else MUTED
            remark = (remarks or {}).get(event.ply) if event.is_action else None
            is_decision = remarks is not None and event.is_action
            line = self._line(replace(event, ply=event.ply - is_decision), names, style)
            self._lines.append(Text.assemble(line, (f" {remark}", WARNING)) if remark else line)
        self._lines += [self._line(event, names, f"bold {ACCENT}") for event in hand.result]
        self.on_resize()

    def on_resize(self) -> None:
        if not self._lines:
            return
        height = max(self.size.height, 3)
        summary = list(chain(*self._fitting(self._summary, height // 2)))
        head = [
            *summary,
            *[Text()] * bool(summary),
            *chain(*self._fitting(self._lines[:1], height)),
        ]
        latest = list(self._fitting(self._lines[:0:-1], height - len(head)))
        self.set_text(Text("\n").join([*head, *chain(*reversed(latest))]))

    def _fitting(self, lines: Sequence[Text], rows: int) -> Iterator[list[Text]]:
        """The first lines that fit whole in so many rows, each wrapped."""
        for line in lines:
            wrapped = list(line.wrap(self.app.console, max(self.size.width, 10)))
            if (rows := rows - len(wrapped)) < 0:
                return
            yield wrapped

    def _summary_lines(self, hand: PokerHand, names: Sequence[str]) -> Iterator[Text]:
        yield Text.assemble((f"Hand {hand.number}", f"bold {MUTED}"), self._cards(hand.board))
        yield from (self._line(event, names, ACCENT) for event in hand.result)
        shown = (event for event in hand.log if event.cards and event.seat != DEALER)
        yield from (self._line(event, names, MUTED) for event in shown)

    def _line(self, event: HandEvent, names: Sequence[str], style: str) -> Text:
        words = button(poker_text.event_text(event, names), f"go_to({event.ply})", style)
        return Text.assemble(words, self._cards(event.cards))

    def _cards(self, cards: Sequence[str]) -> Text:
        text = Text()
        for face, ink in (card_face(card, self._theme) for card in cards):
            text.append(" ")
            text.append(printable(face), f"bold {ink} on {WHITE}" if self._theme.colour else "")
        return text
