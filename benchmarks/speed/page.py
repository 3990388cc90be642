"""The browser page: how much a first visit downloads before it shows a board."""

import contextlib
import gzip
from typing import Any

from playwright.sync_api import Browser, sync_playwright

from benchmarks.common import announce, fresh_home, listening, program, serve_command, verdict
from plyhall_clients.web import STATIC_FOLDER

KILOBYTE = 1000
TARGET = 250 * KILOBYTE
_QUIET = ["background-networking", "component-update", "sync", "gpu", "quic"]


def first_visit(browser: Browser, address: str, taps: list[str]) -> tuple[int, int, int]:
    """The number of files, their bytes with headers, and the bytes of the server's messages."""
    files: list[int] = []
    messages: list[int] = []

    def count_file(event: dict[str, Any]) -> None:
        files.append(event["encodedDataLength"])

    def count_message(event: dict[str, Any]) -> None:
        messages.append(len(event["response"]["payloadData"].encode()))

    with contextlib.closing(browser.new_context(viewport={"width": 360, "height": 640})) as context:
        page = context.new_page()
        network = context.new_cdp_session(page)
        network.on("Network.loadingFinished", count_file)
        network.on("Network.webSocketFrameReceived", count_message)
        network.send("Network.enable")
        page.goto(address)
        for name in taps:
            page.get_by_role("button", name=name, exact=True).click()
        page.locator("[data-cell]").first.wait_for()
    return len(files), sum(files), sum(messages)


def main() -> None:
    announce("The browser page, from an empty cache")
    with (
        fresh_home() as environment,
        listening(serve_command(), environment) as server,
        sync_playwright() as playwright,
    ):
        browser = playwright.chromium.launch(
            executable_path=program("chromium-headless-shell"),
            args=[f"--disable-{each}" for each in _QUIET],
        )
        address = server.url.replace("ws", "http", 1)
        for what, fragment, taps in (
            ("by a link to a game of chess", "#/play/chess", []),
            ("by a link to a game of 19x19 Go", "#/play/go:size=19", []),
            ("through the lobby", "", ["Chess", "Play"]),
        ):
            count, files, messages = first_visit(browser, f"{address}/{fragment}", taps)
            figure = (
                f"{(files + messages) / KILOBYTE:.0f} kB: {files / KILOBYTE:.0f} kB in {count} "
                f"files, and {messages / KILOBYTE:.0f} kB of messages"
            )
            verdict(f"first board {what}", figure, "250 kB or less", files + messages <= TARGET)
    every = [path.read_bytes() for path in STATIC_FOLDER.rglob("*") if path.is_file()]
    size = sum(len(gzip.compress(each)) for each in every) / KILOBYTE
    print(f"all {len(every)} files of the page: {size:.0f} kB compressed")


if __name__ == "__main__":
    main()
