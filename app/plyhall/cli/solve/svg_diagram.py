"""Draws a tree as SVG: the root on top, a card for each node, and leaves along their own rows."""

import itertools
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from xml.sax.saxutils import escape

from rich.cells import cell_len

from plyhall.cli.solve.diagram import Diagram, DiagramNode
from plyhall_games.core.game import CHANCE
from plyhall_games.trees.tree import END
from plyhall_protocol.text import printable

# The font has a fixed width, so that a text can be measured without being drawn.
_CHAR_WIDTH, _LINE, _PADDING, _GAP, _ROW_GAP, _MARGIN = 7.3, 16, 7, 12, 64, 24
_SEAT_COLOURS = ("#1f5fbf", "#8e3aa8", "#1d7d45", "#b36200", "#00787f", "#8a5a44")
_STYLE = """
text { font: 12px "DejaVu Sans Mono", Menlo, Consolas, monospace; fill: #1b1b1b; white-space: pre }
.middle { text-anchor: middle } .strong { font-weight: bold } .note { fill: #555 }
.cut { fill: #c62828 } .paper { fill: #fff }
.card { fill: #fff; stroke-width: 1.5 }
.edge { fill: none; stroke: #8a8a8a; stroke-width: 1.2 }
.edge.chosen { stroke: #1b1b1b; stroke-width: 3 }
.pruned .edge, .pruned .card { stroke: #b5b5b5; stroke-dasharray: 4 3 }
.pruned text { fill: #8f8f8f }
.snip { stroke: #c62828; stroke-width: 2 }
.set { fill: none; stroke-width: 1.5; stroke-dasharray: 2 5; stroke-linecap: round }
"""


@dataclass
class _Card:
    """The rectangle in which one node is drawn."""

    item: DiagramNode
    depth: int
    lines: list[tuple[str, str]]
    """Each text, with its class."""
    x: float = 0
    """The horizontal centre."""
    top: float = 0

    @property
    def width(self) -> float:
        return max(cell_len(text) for text, _ in self.lines) * _CHAR_WIDTH + 2 * _PADDING

    @property
    def bottom(self) -> float:
        return self.top + len(self.lines) * _LINE + _PADDING


def svg_of(diagram: Diagram) -> str:
    heading = [(diagram.title, "strong")] if diagram.title else []
    heading += [(line, "note") for line in (*diagram.legend, "A thick line is a chosen move.")]
    if any(item.information_set for _, item in diagram.root.with_descendants()):
        heading.append(("A dotted line joins the nodes of an information set.", "note"))
    cards = {
        id(item): _Card(item, depth, _card_lines(item, diagram.is_two_player_constant_sum))
        for depth, item in diagram.root.with_descendants()
    }
    heading_width = max(cell_len(text) for text, _ in heading) * _CHAR_WIDTH
    width = _lay_out_columns(cards, heading_width) + 2 * _MARGIN
    height = _lay_out_rows(list(cards.values()), _MARGIN + (len(heading) + 1) * _LINE) + _MARGIN
    branches = [(card, cards[id(child)]) for card in cards.values() for child in card.item.children]
    size = f'width="{width:.0f}" height="{height:.0f}" viewBox="0 0 {width:.0f} {height:.0f}"'
    elements = [
        f'<svg xmlns="http://www.w3.org/2000/svg" {size} role="img">',
        f"<title>{_escaped(diagram.title or 'A game tree')}</title><style>{_STYLE}</style>",
        '<rect class="paper" width="100%" height="100%"/>',
        *(_text(_MARGIN, _MARGIN + row * _LINE, *line) for row, line in enumerate(heading)),
        *_set_links(list(cards.values())),
        *(_greyed(child, _edge(parent, child)) for parent, child in branches),
        *(_greyed(child, _move_label(child)) for _, child in branches),
        *(_greyed(card, _card(card)) for card in cards.values()),
        "</svg>\n",
    ]
    return "\n".join(elements)


def _card_lines(item: DiagramNode, is_two_player_constant_sum: bool) -> list[tuple[str, str]]:
    mark = "▲▼"[item.mover] + " " if is_two_player_constant_sum and item.mover >= 0 else ""
    lines = [
        (mark + item.who, ""),
        (item.value, "strong"),
        (item.alpha, "note"),
        (item.beta, "note"),
        (item.cut and f"cut: {item.cut}", "cut"),
        (item.information_set and f"set: {item.information_set}", "note"),
        (item.belief, "note"),
    ]
    return [line for line in lines if line[0]]


def _lay_out_columns(cards: dict[int, _Card], min_width: float) -> float:
    """Gives each subtree a column of its own, wide enough for all in it. Returns their width."""
    spans: dict[int, float] = {}
    for key, card in reversed(cards.items()):
        own = max(card.width, cell_len(card.item.move) * _CHAR_WIDTH) + _GAP
        spans[key] = max(own, sum(spans[id(child)] for child in card.item.children))
    root = next(iter(cards))
    width = max(spans[root], min_width)
    cards[root].x = _MARGIN + width / 2
    for card in cards.values():
        left = card.x - sum(spans[id(child)] for child in card.item.children) / 2
        for child in map(id, card.item.children):
            cards[child].x = left + spans[child] / 2
            left += spans[child]
    return width


def _lay_out_rows(cards: list[_Card], top: float) -> float:
    """Puts the cards of each depth in a row. Returns where the last ends."""
    rows = defaultdict(list)
    for card in cards:
        rows[card.depth].append(card)
    for row in rows.values():
        for card in row:
            card.top = top
        top = max(card.bottom for card in row) + _ROW_GAP
    return top - _ROW_GAP


def _edge(parent: _Card, child: _Card) -> str:
    """The line from a parent to a child. It ends vertically, so that its move fits on it."""
    bend = child.top - 1.6 * _LINE
    path = f"M{parent.x:.1f} {parent.bottom:.1f}L{child.x:.1f} {bend:.1f}V{child.top:.1f}"
    edge = f'<path class="edge{" chosen" * child.item.chosen}" d="{path}"/>'
    if child.item.pruned and not parent.item.pruned:
        x, y = (parent.x + 2 * child.x) / 3, (parent.bottom + 2 * bend) / 3
        edge += f'<path class="snip" d="M{x - 4:.1f} {y - 4:.1f}l8 8m0 -8l-8 8"/>'
    return edge


def _move_label(card: _Card) -> str:
    width, baseline = cell_len(card.item.move) * _CHAR_WIDTH + 4, card.top - 9
    place = f'x="{card.x - width / 2:.1f}" y="{baseline - 11:.1f}"'
    backing = f'<rect class="paper" {place} width="{width:.1f}" height="15"/>'
    return backing + _text(
        card.x, baseline, card.item.move, "middle" + " strong" * card.item.chosen
    )


def _card(card: _Card) -> str:
    corner = {END: 0, CHANCE: 16}.get(card.item.mover, 5)
    place = f'x="{card.x - card.width / 2:.1f}" y="{card.top:.1f}" rx="{corner}"'
    size = f'width="{card.width:.1f}" height="{card.bottom - card.top:.1f}"'
    texts = (
        _text(card.x, card.top + row * _LINE, text, f"middle {kind}")
        for row, (text, kind) in enumerate(card.lines, start=1)
    )
    return f'<rect class="card" {place} {size} stroke="{_colour(card)}"/>' + "".join(texts)


def _set_links(cards: list[_Card]) -> Iterator[str]:
    """A dotted arc from each node of an information set to the next, over any that lie between."""
    sets = defaultdict(list)
    for card in cards:
        if card.item.information_set:
            sets[card.item.mover, card.item.information_set].append(card)
    for members in sets.values():
        for one, other in itertools.pairwise(members):
            start, end = one.x + one.width / 2, other.x - other.width / 2
            crest = min(one.top, other.top) - min(abs(end - start) / 6, _ROW_GAP)
            path = f"M{start:.1f} {one.top + 8:.1f}Q{(start + end) / 2:.1f} {crest:.1f}"
            path += f" {end:.1f} {other.top + 8:.1f}"
            yield f'<path class="set" stroke="{_colour(one)}" d="{path}"/>'


def _colour(card: _Card) -> str:
    return _SEAT_COLOURS[card.item.mover % len(_SEAT_COLOURS)] if card.item.mover >= 0 else "#555"


def _greyed(card: _Card, elements: str) -> str:
    return f'<g class="pruned">{elements}</g>' if card.item.pruned else elements


def _text(x: float, y: float, text: str, kind: str) -> str:
    return f'<text class="{kind.strip()}" x="{x:.1f}" y="{y:.1f}">{_escaped(text)}</text>'


def _escaped(text: str) -> str:
    return escape(printable(text).replace("\ufffe", "?").replace("\uffff", "?"))
