"""Opens a matrix's file, in whichever form it is written."""

import re
from pathlib import Path

from plyhall_games.core.text_files import whole_text
from plyhall_games.matrices.csv_table import parse_csv
from plyhall_games.matrices.matrix import Matrix
from plyhall_games.matrices.nested_lists import parse_nested_lists
from plyhall_games.matrices.nfg import parse_nfg

MATRIX_SUFFIXES = (".nfg", ".csv", ".tsv")
MAX_FILE_CHARACTERS = 10_000_000
_NFG_HEADER = re.compile(r"\s*NFG\s+\d", re.IGNORECASE)
_NESTED_LISTS = re.compile(r"\s*[\[(]\s*[\[(]")


def read_matrix(path: Path) -> Matrix:
    """Reads Gambit's .nfg, nested lists or CSV. Raises `BadFile`."""
    text = whole_text(path, MAX_FILE_CHARACTERS)
    if path.suffix.lower() == ".nfg" or _NFG_HEADER.match(text):
        return parse_nfg(text, path)
    return (parse_nested_lists if _NESTED_LISTS.match(text) else parse_csv)(text, path)
