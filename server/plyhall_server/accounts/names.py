"""Checks the names and display names that people ask for."""

import re
import unicodedata

from plyhall_protocol.errors import ErrorCode, RequestError
from plyhall_protocol.text import NAME_RULE, is_name, name_key
from plyhall_server.store.queries.users import DisplayName

MAX_DISPLAY_NAME = 40

_RESERVED_NAMES = {"ai", "random", "chance"}
_RESERVED_DISPLAY_NAMES = _RESERVED_NAMES | {"operator", "organiser", "organizer", "plyhall"}
# No brackets, which would let a display name hold what looks like a name beside it.
_PUNCTUATION = " .-'_\N{RIGHT SINGLE QUOTATION MARK}\N{KATAKANA MIDDLE DOT}"
_LOOKALIKE_SCRIPTS = {"LATIN", "CYRILLIC", "GREEK", "ARMENIAN", "CHEROKEE"}
_STACKED_MARKS = "MMMM"


def check_name(name: str) -> None:
    if not is_name(name):
        raise RequestError(
            ErrorCode.BAD_REQUEST, f"{name[:40]!r} cannot be a name, which is {NAME_RULE}"
        )
    if name_key(name) in _RESERVED_NAMES:
        raise RequestError(ErrorCode.NAME_TAKEN, f"the name {name} is the server's; choose another")


def checked_display_name(asked: str | None) -> DisplayName | None:
    """Tidies a display name. Blank text is none. Raises `RequestError`."""
    text = " ".join(unicodedata.normalize("NFKC", asked or "").split())
    if not text:
        return None
    if fault := _fault_in(text):
        raise RequestError(ErrorCode.BAD_REQUEST, f"a display name {fault}")
    bare = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", text.casefold()))
    words = [word for word in re.split(f"[{re.escape(_PUNCTUATION)}]", bare) if word]
    key = "".join(words)
    if key in _RESERVED_DISPLAY_NAMES:
        raise RequestError(ErrorCode.NAME_TAKEN, f"the display name {text} is the server's")
    return DisplayName(text, key, frozenset({bare, *(s.join(words) for s in ("", *"._-"))}))


def _fault_in(text: str) -> str | None:
    if len(text) > MAX_DISPLAY_NAME:
        return f"has at most {MAX_DISPLAY_NAME} characters, not {len(text)}"
    kinds = "".join(unicodedata.category(letter)[0] for letter in text)
    for letter, kind in zip(text, kinds, strict=True):
        is_invisible = re.search("FILLER|VARIATION|JOINER", unicodedata.name(letter, ""))
        if is_invisible or (kind not in "LMN" and letter not in _PUNCTUATION):
            return f"has letters, digits, spaces and . - ' _ only, not {letter!a}"
    if kinds[0] not in "LN" or _STACKED_MARKS in kinds:
        return "starts with a letter or a digit, and has at most three marks on a letter"
    scripts = {unicodedata.name(letter, "").partition(" ")[0] for letter in text}
    if len(mixed := sorted(scripts & _LOOKALIKE_SCRIPTS)) > 1:
        return f"cannot mix {' and '.join(mixed).title().replace(' And ', ' and ')} letters"
    return None
