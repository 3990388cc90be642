"""The browser client: plain JavaScript modules, which a server is given to serve."""

from pathlib import Path

STATIC_FOLDER = Path(__file__).with_name("static")
