"""Draws a tree in the terminal, one node on each line."""

from collections.abc import Iterator

from rich.console import Console
from rich.text import Text

from plyhall.cli.solve.diagram import Diagram, DiagramNode
from plyhall_clients.tui.theme import Theme
from plyhall_protocol.text import printable

_IN_ASCII = str.maketrans(
    {"α": "alpha", "β": "beta", "→": "->", "≤": "<=", "≥": ">=", "∞": "inf"}
    | {"├": "|", "└": "`", "│": "|", "─": "-"}
)
SEAT_STYLES = ("blue", "magenta", "green", "yellow", "cyan")


def print_diagram(diagram: Diagram, look: Theme) -> None:
    console = Console(soft_wrap=True, highlight=False)
    legend = [*diagram.legend, "A * marks a move that its player chooses.", ""]
    for parts in (*([(line, "")] for line in legend), *_rows(diagram.root)):
        shown = [
            (printable(text if look.unicode else text.translate(_IN_ASCII)), style)
            for text, style in parts
        ]
        if console.is_terminal:
            console.print(Text.assemble(*shown))
        else:
            print("".join(text for text, _ in shown))


def _rows(root: DiagramNode) -> Iterator[list[tuple[str, str]]]:
    waiting = [(root, "", "")]
    while waiting:
        item, branch, indent = waiting.pop()
        parts = [(text, "dim" if item.pruned else style) for text, style in _parts(item)]
        yield [(branch, "dim"), *parts]
        for child in reversed(item.children):
            twig, stem = ("└─", "   ") if child is item.children[-1] else ("├─", "│  ")
            waiting.append((child, indent + twig, indent + stem))


def _parts(item: DiagramNode) -> Iterator[tuple[str, str]]:
    if item.move:
        yield ("*" if item.chosen else " ") + f"{item.move}: ", "bold" if item.chosen else ""
    if item.who:
        style = SEAT_STYLES[item.mover % len(SEAT_STYLES)] if item.mover >= 0 else ""
        yield item.who + " " * bool(item.value), style
    yield item.value, "bold"
    if item.alpha:
        yield f"   {item.alpha}, {item.beta}", "cyan"
    if item.cut:
        yield f"   cut: {item.cut}", "red"
    if item.information_set:
        yield f"   [set: {item.information_set}{item.belief and f', {item.belief}'}]", "cyan"
    if item.pruned:
        yield "   pruned", ""
