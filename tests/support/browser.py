"""People at real browsers, for the page's tests. tests/clients/web/conftest.py has the fixtures."""

import json
import re
from pathlib import Path

from playwright.async_api import expect

from tests.support import needs
from tests.support.servers import token_of

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True}
DESKTOP = {"viewport": {"width": 1280, "height": 760}}
TIMEOUT_MS = 40_000
expect.set_options(timeout=TIMEOUT_MS)
_AXE = Path(__file__).parents[2] / "clients" / "node_modules" / "axe-core" / "axe.min.js"
_QUIET = ["background-networking", "component-update", "sync", "gpu", "quic"]


async def launch_chromium(playwright):
    """Chromium without its windows, which would cost most of the tests' time."""
    return await playwright.chromium.launch(
        executable_path=needs.program("chromium-headless-shell"),
        args=["--no-first-run", "--mute-audio", *(f"--disable-{feature}" for feature in _QUIET)],
    )


def page_address(server_url):
    return server_url.replace("ws", "http", 1) + "/"


class Visitor:
    """One person's browser. `faults` collects script errors and breaches of the page's policy."""

    def __init__(self, page, address, has_touch):
        self.page = page
        self.address = address
        self.faults = []
        self._has_touch = has_touch
        page.on("pageerror", lambda error: self.faults.append(error.stack or error.message))
        page.on("console", self._on_console)

    @classmethod
    async def create(cls, browser, address, name=None, **options):
        """`name` signs the browser in with the token of the raw client of that name."""
        context = await browser.new_context(**{"reduced_motion": "reduce", **options})
        if name:
            token = json.dumps(token_of(name))
            await context.add_init_script(f"localStorage['plyhall.token'] ??= {token}")
        context.set_default_timeout(TIMEOUT_MS)
        return cls(await context.new_page(), address, options.get("has_touch", False))

    async def opens(self, fragment=""):
        return await self.page.goto(self.address + fragment)

    async def sees(self, text, selector="body"):
        await self.page.locator(selector, has_text=text).first.wait_for()

    async def sees_cell(self, name):
        """Waits for a cell with this accessible name, such as `e4, White pawn`."""
        await self.page.locator(f"[data-cell][aria-label='{name}']").wait_for()

    async def presses(self, name, role="button"):
        await self._touch(self.page.get_by_role(role, name=name, exact=True).first)

    async def follows(self, name):
        await self.presses(name, "link")

    async def chooses(self, name):
        await self.presses(name, "radio")

    async def fills(self, **values):
        """Types into fields by their labels, in which `_` stands for a space."""
        await self._waits_for_page()
        for label, value in values.items():
            await self.page.get_by_label(label.replace("_", " "), exact=True).fill(value)

    async def taps(self, *cells):
        for cell in cells:
            await self._touch(self.cell(cell))

    def cell(self, name):
        return self.page.locator(f"[data-cell='{name}']")

    async def accessibility_faults(self):
        """What axe-core finds serious or critical, and anything that is wider than the window."""
        if not _AXE.exists():
            needs.missing("axe-core is not installed; run: npm --prefix clients install")
        if not await self.page.evaluate("'axe' in window"):
            await self.page.evaluate(f"() => {{ {_AXE.read_text('utf-8')} }}")
        found = await self.page.evaluate(
            "axe.run({ resultTypes: ['violations'], preload: false }).then((all) => all.violations)"
        )
        faults = [
            f"{fault['id']}: {node['html'][:200]} {node['failureSummary']}"
            for fault in found
            for node in fault["nodes"]
            if fault["impact"] in ("serious", "critical")
        ]
        is_too_wide = await self.page.evaluate("document.documentElement.scrollWidth > innerWidth")
        return [*faults, "the page scrolls sideways"] if is_too_wide else faults

    async def _waits_for_page(self):
        """The old page may have a field or a button of the same name as the one that is loading."""
        await self.page.evaluate("new Promise((done) => setTimeout(done))")  # For `hashchange`.
        await self.page.locator("main:not([aria-busy])").wait_for(state="attached")

    async def _touch(self, locator):
        await self._waits_for_page()
        await (locator.tap() if self._has_touch else locator.click())

    def _on_console(self, line):
        """An outage is logged too, but is no fault of the page."""
        if line.type in ("error", "warning") and not re.search("WebSocket|net::ERR_", line.text):
            self.faults.append(line.text)
