"""Rules for player names, and making untrusted text safe to print on a terminal."""

import re
import unicodedata
from typing import Final

NAME_RULE: Final = "1 to 32 of A-Z, a-z, 0-9, '_', '.' and '-', starting with a letter or digit"
# ASCII alone, so that no name can be made to look like another.
_NAME = re.compile(r"[A-Za-z0-9][A-Za-z0-9_.-]{0,31}")
# Controls, invisible formatting such as right-to-left overrides, surrogates and line breaks.
_UNSAFE_CATEGORIES = {"Cc", "Cf", "Cs", "Zl", "Zp"}
_JOINERS = "\N{ZERO WIDTH JOINER}\N{ZERO WIDTH NON-JOINER}"  # Emoji and some scripts need them.


def is_name(text: str) -> bool:
    return _NAME.fullmatch(text) is not None


def name_key(name: str) -> str:
    """The form in which names are compared: letter case is ignored."""
    return name.lower()


def printable(text: str) -> str:
    """`text` as one line, with each character that is not plain text replaced."""
    if text.isprintable():
        return text
    return "".join(
        "?"
        if unicodedata.category(letter) in _UNSAFE_CATEGORIES and letter not in _JOINERS
        else letter
        for letter in text
    )


def ai_name(level: int | None, style: str | None, elo: int | None = None) -> str:
    """The name under which the AI plays and is rated."""
    strength = f"elo={elo}" if elo else f"level={level}"
    return f"ai:{strength}" + (f",style={style}" if style else "")


def as_spreadsheet_text(cell: str) -> str:
    """Quotes a CSV cell that a spreadsheet would take for a formula, a number or a date."""
    return cell if cell[:1].isalpha() and cell.lower() not in ("true", "false") else f"'{cell}"
