"""Draws a tree in the terminal, one node on each line."""

from collections.abc import Iterator

from rich.console import Console
from rich.text import Text

from plyhall.cli.solve.diagram import Box, Diagram
from plyhall_clients.tui.theme import Look
from plyhall_protocol.text import printable

_IN_ASCII = str.maketrans(
    {"α": "alpha", "β": "beta", "→": "->", "≤": "<=", "≥": ">=", "∞": "inf"}
    | {"├": "|", "└": "`", "│": "|", "─": "-"}
)
_SEAT_STYLES = ("blue", "magenta", "green", "yellow", "cyan")


def print_outline(diagram: Diagram, look: Look) -> None:
    console = Console(soft_wrap=True, highlight=False)
    key = [*diagram.key, "A * marks a move that its player chooses.", ""]
    for parts in (*([(line, "")] for line in key), *_rows(diagram.root)):
        shown = [
            (printable(text if look.unicode else text.translate(_IN_ASCII)), style)
            for text, style in parts
        ]
        if console.is_terminal:
            console.print(Text.assemble(*shown))
        else:
            print("".join(text for text, _ in shown))


def _rows(root: Box) -> Iterator[list[tuple[str, str]]]:
    waiting = [(root, "", "")]
    while waiting:
        box, branch, indent = waiting.pop()
        parts = [(text, "dim" if box.pruned else style) for text, style in _parts(box)]
        yield [(branch, "dim"), *parts]
        for child in reversed(box.children):
            twig, stem = ("└─", "   ") if child is box.children[-1] else ("├─", "│  ")
            waiting.append((child, indent + twig, indent + stem))


def _parts(box: Box) -> Iterator[tuple[str, str]]:
    if box.move:
        yield ("*" if box.chosen else " ") + f"{box.move}: ", "bold" if box.chosen else ""
    if box.who:
        style = _SEAT_STYLES[box.mover % len(_SEAT_STYLES)] if box.mover >= 0 else ""
        yield box.who + " " * bool(box.value), style
    yield box.value, "bold"
    if box.alpha:
        yield f"   {box.alpha}, {box.beta}", "cyan"
    if box.cut:
        yield f"   cut: {box.cut}", "red"
    if box.information_set:
        yield f"   [set: {box.information_set}]", "cyan"
    if box.pruned:
        yield "   pruned", ""
