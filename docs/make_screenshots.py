"""Makes the manual's pictures of the terminal from the real program. It needs tmux and Chromium.

.venv/bin/python docs/make_screenshots.py
"""

import contextlib
import html
import os
import shlex
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

from playwright.sync_api import Page, sync_playwright
from rich.console import Console
from rich.text import Text

from plyhall_clients.tui.boards.shapes import BLOCKS

IMAGES = Path(__file__).with_name("images")
PLYHALL = [sys.executable, "-m", "plyhall"]
CELL_WIDTH, CELL_HEIGHT = 8, 16
PAGE_STYLE = f"""
    body {{ margin: 0; background: #1c1c1c }}
    div {{ display: flex; height: {CELL_HEIGHT}px }}
    i {{ flex: none; width: {CELL_WIDTH}px; font: 13px/{CELL_HEIGHT}px "DejaVu Sans Mono" }}
"""


class Window:
    """A tmux window that runs plyhall."""

    def __init__(self, folder: Path, columns: int, rows: int) -> None:
        self._folder, self._columns, self._rows = folder, columns, rows

    def tmux(self, *arguments: str) -> str:
        command = ["tmux", "-u", "-S", str(self._folder / "tmux"), *arguments]
        return subprocess.check_output(command, encoding="utf-8")

    def start(self, *arguments: str) -> None:
        command = f"TERM=xterm-256color PYTHONUTF8=1 {shlex.join([*PLYHALL, *arguments])}"
        self.tmux("new-session", "-d", "-x", str(self._columns), "-y", str(self._rows), command)

    def wait_for(self, words: str) -> None:
        for _ in range(1800):
            if words in self.tmux("capture-pane", "-p"):
                return
            time.sleep(0.1)
        sys.exit(f"the screen never showed {words!r}")

    def capture(self) -> str:
        """The screen as HTML."""
        screen = self.tmux("capture-pane", "-p", "-e", "-N").replace("\ufe0e", "")
        lines = Text.from_ansi(screen).split()
        rows = "".join(f"<div>{''.join(_cells(line))}</div>" for line in lines)
        return f'<section style="width: {self._columns * CELL_WIDTH}px">{rows}</section>'

    def screenshot(self, name: str) -> None:
        markup = f"<meta charset=utf-8><style>{PAGE_STYLE}</style>{self.capture()}"
        with self._browser_page() as page:
            page.set_content(markup)
            page.screenshot(path=IMAGES / name)

    @contextlib.contextmanager
    def _browser_page(self) -> Iterator[Page]:
        quiet = ["background-networking", "component-update", "sync", "gpu", "quic"]
        width, height = self._columns * CELL_WIDTH, self._rows * CELL_HEIGHT
        with sync_playwright() as playwright:
            browser = playwright.chromium.launch(
                executable_path=shutil.which("chromium"),
                args=["--no-first-run", *(f"--disable-{feature}" for feature in quiet)],
            )
            yield browser.new_page(viewport={"width": width, "height": height})


def _cells(line: Text) -> Iterator[str]:
    """A line as HTML, with a box for each character so that block elements leave no gaps."""
    for text, style, _ in line.render(Console()):
        foreground, background = (
            colour.get_truecolor().hex if colour and not colour.is_default else default
            for colour, default in (
                (style and style.color, "#dadada"),
                (style and style.bgcolor, "#1c1c1c"),
            )
        )
        if style and style.reverse:
            foreground, background = background, foreground
        for letter in text:
            css = f"color: {foreground}; background: {_block(letter, foreground, background)}"
            css += "; font-weight: bold" if style and style.bold else ""
            css += "; box-shadow: inset 0 -1px" if style and style.underline else ""
            yield f'<i style="{css}">{"" if letter in BLOCKS else html.escape(letter)}</i>'


def _block(letter: str, foreground: str, background: str) -> str:
    across, down = CELL_WIDTH // 8, CELL_HEIGHT // 8
    layers = [
        f"linear-gradient({foreground} 0 0) {left * across}px {top * down}px / "
        f"{(right - left) * across}px {(bottom - top) * down}px no-repeat"
        for left, top, right, bottom in BLOCKS.get(letter, ())
    ]
    return ", ".join([*layers, background])


@contextlib.contextmanager
def window(columns: int, rows: int) -> Iterator[Window]:
    with tempfile.TemporaryDirectory() as folder:
        os.environ["PLYHALL_HOME"] = folder
        opened = Window(Path(folder), columns, rows)
        try:
            yield opened
        finally:
            opened.tmux("kill-server")
            subprocess.run([*PLYHALL, "stop"], check=True, capture_output=True)


def main() -> None:
    with window(136, 46) as watcher:
        match = ["match", "chess", "ai", "ai:level=7", "--tc", "60+1", "--games", "1", "--no-book"]
        with subprocess.Popen([*PLYHALL, *match, "--name", "demo", "--as", "club"]) as runner:
            watcher.start("watch", "--as", "club")
            watcher.wait_for(" 9. ")
            watcher.screenshot("watching.png")
            runner.terminate()
    with window(80, 24) as player:
        player.start("play", "connect4", "--vs", "ai:level=3", "--clock", "5+3", "--as", "you")
        for number, column in enumerate("435", start=1):
            player.wait_for("Your move")
            player.tmux("send-keys", column, "Enter")
            player.wait_for(f"{number}. {column}")
        player.wait_for("Your move")
        player.screenshot("playing.png")
    with window(128, 40) as player:
        player.start("play", "backgammon", "--as", "you")
        player.wait_for("Your move")
        player.tmux("send-keys", "Up", "Enter")
        player.wait_for("[")
        player.screenshot("backgammon.png")


if __name__ == "__main__":
    main()
