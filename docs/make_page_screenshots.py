"""Makes the manual's pictures of the browser page from the real program, with the tests' Chromium.

.venv/bin/python docs/make_page_screenshots.py
"""

import base64
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import Browser, Page, sync_playwright

IMAGES = Path(__file__).with_name("images")
PLYHALL = [sys.executable, "-m", "plyhall"]
QUIET = ["background-networking", "component-update", "sync", "gpu", "quic"]
STYLE = """
    body { margin: 0; padding: 24px; display: flex; gap: 24px; width: max-content }
    img { width: 300px; border: 6px solid #2b2e33; border-radius: 26px }
"""


def phone(browser: Browser, address: str, theme: str) -> Page:
    page = browser.new_page(
        viewport={"width": 390, "height": 760},
        device_scale_factor=2,
        color_scheme="dark" if theme == "dark" else "light",
        reduced_motion="reduce",
    )
    page.set_default_timeout(120_000)
    page.goto(address)
    return page


def play(page: Page, game: str, side: str, turns: int) -> None:
    """Starts a game against the AI, and follows its hints."""
    page.get_by_role("button", name=game, exact=True).click()
    for option in ("10+5", side):
        page.get_by_role("radio", name=option, exact=True).click()
    page.get_by_role("button", name="Play", exact=True).click()
    for _ in range(turns):
        page.get_by_role("button", name="Hint").click()
        advice = page.locator(".status", has_text="Try ").inner_text()
        page.get_by_label("Type a move").fill(advice.partition("Try ")[2].rstrip("."))
        page.keyboard.press("Enter")
        page.locator(".status", has_text="played").wait_for()
    page.get_by_label("Type a move").blur()
    page.evaluate("scrollTo(0, 0)")


def phones(browser: Browser, address: str) -> None:
    pages = [phone(browser, address, theme) for theme in ("light", "dark", "light", "dark")]
    _, chess, go, backgammon = pages
    play(chess, "Chess", "White", 6)
    chess.locator("[aria-label$='White knight']").first.click()
    chess.locator("[aria-label$='selected']").wait_for()
    play(go, "Go", "Black", 9)
    play(backgammon, "Backgammon", "White", 3)
    pictures = (base64.b64encode(page.screenshot()).decode() for page in pages)
    sheet = browser.new_page(viewport={"width": 1368, "height": 645})
    images = "".join(f'<img src="data:image/png;base64,{picture}">' for picture in pictures)
    sheet.set_content(f"<style>{STYLE}</style>{images}")
    sheet.screenshot(path=IMAGES / "phones.png", omit_background=True)


def projector(browser: Browser, address: str) -> None:
    match = ["match", "chess", "ai:level=7", "ai:level=6", "--tc", "60+1", "--games", "10"]
    with subprocess.Popen([*PLYHALL, *match, "--name", "demo", "--as", "club"]) as runner:
        page = browser.new_page(viewport={"width": 1280, "height": 720}, reduced_motion="reduce")
        page.goto(f"{address}/#/match/club/demo")
        try:
            page.locator(".side:has(.standings) .moves li").nth(12).wait_for(timeout=180_000)
            page.screenshot(path=IMAGES / "page.png")
        finally:
            runner.terminate()


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        os.environ["PLYHALL_HOME"] = folder
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium-headless-shell"),
            args=[f"--disable-{each}" for each in QUIET],
        )
        serve = [*PLYHALL, "serve", "--port=0", "--workers=1", "--log-level=warning"]
        with subprocess.Popen(serve, stdout=subprocess.PIPE, text=True) as server:
            try:
                assert server.stdout
                address = server.stdout.readline().split()[-1].replace("ws", "http", 1)
                phones(browser, address)
                projector(browser, address)
            finally:
                server.terminate()


if __name__ == "__main__":
    main()
