"""The wording that the terminal's formatting.py and the browser's formatting.js must share."""

import json
from pathlib import Path

_FILE = json.loads(Path(__file__).with_name("formatting_cases.json").read_text("utf-8"))

CASES = [
    [name, [_FILE["tables"][value] if isinstance(value, str) else value for value in values], text]
    for name, values, text in _FILE["cases"]
]
"""Each is a function's name, its arguments as on the wire, and its text. A string names a table."""
