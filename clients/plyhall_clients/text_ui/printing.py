"""Prints lines with their control characters removed."""

import sys

from plyhall_protocol.text import printable


def say(*lines: str) -> None:
    print(*map(printable, lines), sep="\n", flush=True)


def remark(line: str) -> None:
    """For what is about the program rather than the game."""
    print(printable(line), file=sys.stderr, flush=True)
