"""Undoes what word processors, web pages and East Asian keyboards do to notation."""

import unicodedata

DASHES = (
    "\N{HYPHEN}\N{NON-BREAKING HYPHEN}\N{FIGURE DASH}\N{EN DASH}\N{EM DASH}\N{HORIZONTAL BAR}"
    "\N{MINUS SIGN}"
)
_INVISIBLE = (
    "\N{SOFT HYPHEN}\N{ZERO WIDTH SPACE}\N{LEFT-TO-RIGHT MARK}\N{RIGHT-TO-LEFT MARK}"
    "\N{WORD JOINER}\N{ZERO WIDTH NO-BREAK SPACE}\N{VARIATION SELECTOR-15}\N{VARIATION SELECTOR-16}"
)
_PLAIN = str.maketrans(
    DASHES + "\N{MULTIPLICATION SIGN}\N{FRACTION SLASH}", "-" * len(DASHES) + "x/", _INVISIBLE
)


def plain(text: str) -> str:
    """Notation with ASCII in place of its look-alikes. It would alter a name."""
    return text if text.isascii() else unicodedata.normalize("NFKC", text).translate(_PLAIN)
