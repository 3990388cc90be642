"""What the page of a release keeps in a browser. Add samples; never change one."""

import json

from tests.support import needs
from tests.support.browser import DESKTOP, Visitor, launch_chromium, page_address

SETTINGS = {
    "theme": "dark",
    "sound": "off",
    "confirm": "never",
    "premoves": "off",
    "deck": "four",
    "pokerPace": "instant",
    "opponent": "ai",
    "strength": {"by": "elo", "level": 0, "elo": 900},
    "clock": "None",
}


async def test_a_browser_keeps_its_account_and_its_settings(stopped_server):
    server = await stopped_server.start(workers=1)
    await server.client("alice")
    async with needs.module("playwright.async_api").async_playwright() as playwright:
        browser = await launch_chromium(playwright)
        visitor = await Visitor.create(browser, page_address(server.url), "alice", **DESKTOP)
        stored = json.dumps(json.dumps(SETTINGS))
        await visitor.page.add_init_script(f"localStorage['plyhall.settings'] = {stored}")
        await visitor.opens("#/play/connect4")
        await visitor.sees("AI rated 900", ".seat")
        await visitor.sees("alice")
        await visitor.presses("Settings")
        for name in ("Dark", "Never", "Four colours", "Instant"):
            await visitor.page.get_by_role("radio", name=name, checked=True).wait_for()
        assert not visitor.faults
