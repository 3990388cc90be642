"""Plain aligned columns, which read the same in a terminal, a pipe and a screen reader."""

from collections.abc import Container, Sequence

from rich.cells import cell_len

from plyhall_protocol.text import printable


def aligned(rows: Sequence[Sequence[str]], left: Container[int]) -> list[str]:
    """Pads rows into columns. Those whose index is in `left` align left, and the rest right."""
    cells = [[printable(cell) for cell in row] for row in rows]
    widths = [max(map(cell_len, column)) for column in zip(*cells, strict=True)]

    def padded(index: int, cell: str) -> str:
        gap = " " * (widths[index] - cell_len(cell))
        return cell + gap if index in left else gap + cell

    return ["  ".join(padded(*each) for each in enumerate(row)).rstrip() for row in cells]
