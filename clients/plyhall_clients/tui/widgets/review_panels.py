"""The panels beside a review's board."""

from textwrap import shorten

from rich.text import Text

from plyhall_clients.display import review_text
from plyhall_clients.display.chance_graph import EVEN_LINE, ChanceGraph
from plyhall_clients.review.study import Study
from plyhall_clients.tui import win_probability
from plyhall_clients.tui.seat_colours import SeatColours
from plyhall_clients.tui.theme import ACCENT, MUTED, WARNING, Theme
from plyhall_clients.tui.widgets.panels import justified
from plyhall_protocol.client.reviews import SeatSummary
from plyhall_protocol.text import printable

_PROGRESS_WIDTH = 20


def chances(study: Study, seat: int) -> list[float]:
    """A seat's winning chances. Without a review, they are what the players themselves thought."""
    outline = study.outline
    if study.reviewed or len(outline.roles) != 2:
        return study.chances(seat)
    known = [0.5]
    for move in outline.moves:
        own = move.evaluation and win_probability.from_evaluation(
            move.evaluation, move.seat, 2, outline.score_scale
        )
        known.append(own.expected_score if own else known[-1])
    known = [1 - chance for chance in known] if seat else known
    return known if any(move.evaluation for move in outline.moves) else []


def players_text(
    study: Study, colours: SeatColours, graph_seat: int, *, flipped: bool, width: int
) -> Text:
    """Each player, with their accuracy and their marks once the review is finished."""
    outline, lines = study.outline, []
    for seat in colours.order(flipped):
        name = Text(printable(outline.names[seat]), "bold")
        role = Text.assemble(("graph " * (seat == graph_seat), ACCENT), colours.role(seat, MUTED))
        lines.append(justified(name, role, width))
        if study.summary:
            own = study.summary[seat]
            counts = zip(
                (own.inaccuracies, own.mistakes, own.blunders), ("?!", "?", "??"), strict=True
            )
            marks = Text(" ".join(f"{count}{symbol}" for count, symbol in counts if count), WARNING)
            lines.append(justified(Text(f" accuracy {own.accuracy:.0f}%"), marks, width))
            lines += _error_rates_and_luck(own, width)
    return Text("\n").join(lines)


def _error_rates_and_luck(own: SeatSummary, width: int) -> list[Text]:
    luck = Text("" if own.luck is None else f" luck {own.luck:+z.0%}", MUTED)
    if own.performance_rating is None:
        return [luck] if luck else []
    plays, cube = (
        Text(f" {kind} error {rate.per_decision:.1f}" if rate else "")
        for kind, rate in (("play", own.play_errors), ("cube", own.cube_errors))
    )
    rating = Text(f"PR {own.performance_rating:.1f}")
    return [justified(plays, rating, width), justified(cube, luck, width)]


def advice_text(study: Study, width: int) -> Text:
    """The best lines if they have been asked for, and otherwise those of the mistake, if any."""
    roles, (plies, line, depth) = study.outline.roles, study.shown
    if study.is_retrying:
        return Text()
    if best := study.position.lines:
        rows = (printable(review_text.line_text(each, roles)) for each in best)
        return Text("\n".join(shorten(row, max(width, 10), placeholder="") for row in rows))
    if (index := study.mistake) is not None and not depth:
        return Text("\n".join(map(printable, review_text.advice_lines(study.reviewed[index]))))
    if not line and plies < len(study.reviewed) and (found := study.reviewed[plies].best):
        verdict = review_text.worth_text(found, roles)
        return Text(printable(f"{verdict}, best {found.labels[0]}"), MUTED)
    return Text(printable(study.outline.result), ACCENT) if not line else Text()


def graph_text(study: Study, seat: int, size: tuple[int, int], theme: Theme) -> Text:
    """One seat's winning chances, above the marks of the mistakes and of the current move."""
    graph, current = ChanceGraph(len(study.outline.moves), max(size[0], 1)), study.shown.plies
    rows = graph.rows(chances(study, seat), max(size[1] - 1, 1), unicode=theme.unicode)
    text = Text(no_wrap=True)
    for row in rows:
        for column, bar in enumerate(row):
            is_current = graph.ply_at(column) == current or column == graph.column_of(current)
            text.append(bar, ACCENT if is_current else "dim" if bar == EVEN_LINE else "")
        text.append("\n")
    has_two_seats, pointer = len(study.outline.roles) == 2, theme.glyph("▲", "^")
    marked = [index for index in study.marks if has_two_seats or study.reviewed[index].seat == seat]
    for sign in graph.axis({index + 1: "?" for index in marked} | {current: pointer}):
        text.append(sign, ACCENT if sign == pointer else WARNING)
    return text


def progress_text(study: Study, theme: Theme) -> str:
    done, total = len(study.reviewed), max(len(study.outline.moves), 1)
    filled = _PROGRESS_WIDTH * done // total
    bar = theme.glyph("█", "#") * filled + theme.glyph("░", ".") * (_PROGRESS_WIDTH - filled)
    return f"Reviewing {bar} {done}/{total}"
