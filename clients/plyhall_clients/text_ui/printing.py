"""Prints lines with their control characters removed."""

import sys

from plyhall_protocol.text import printable


def print_lines(*lines: str) -> None:
    print(*map(printable, lines), sep="\n", flush=True)


def print_notice(line: str) -> None:
    """Prints a message about the program, rather than the game, to standard error."""
    print(printable(line), file=sys.stderr, flush=True)
