"""Makes the names in a file fit to show and to type, and finds one that is typed."""

import functools
from collections.abc import Iterable, Sequence

MAX_TITLE_LENGTH = 200
MAX_COMMENT_LENGTH = 600
_MAX_LABEL_LENGTH = 60


def tidy(text: str, limit: int = _MAX_LABEL_LENGTH) -> str:
    """One short line, with nothing in it that a terminal would act on."""
    line = " ".join(text.split())
    if len(line) > limit:
        line = line[: limit - 3] + "..."
    if line.isprintable():
        return line
    return "".join(letter if letter.isprintable() else "?" for letter in line)


@functools.lru_cache(maxsize=4096)
def distinct_labels(texts: tuple[str, ...], blank: str = "") -> tuple[str, ...]:
    """Tidy, unique labels. An empty one becomes `blank` followed by its number."""
    return make_unique(tidy(text) or f"{blank}{place}" for place, text in enumerate(texts, 1))


def make_unique(labels: Iterable[str]) -> tuple[str, ...]:
    """Makes labels unique: one that comes again becomes `label#2`."""
    uses: dict[str, int] = {}
    for wanted in labels:
        label = wanted
        while label in uses:
            uses[wanted] += 1
            label = f"{wanted}#{uses[wanted]}"
        uses[label] = 1
    return tuple(uses)


def index_of_name(names: Sequence[str], text: str) -> int | None:
    """The index of a name. Letter case is ignored unless that makes it ambiguous."""
    if text in names:
        return names.index(text)
    alike = [place for place, name in enumerate(names) if name.casefold() == text.casefold()]
    return alike[0] if len(alike) == 1 else None
