"""Byo-yomi, Canadian overtime and delay in the browser."""

import itertools
import re

import msgspec
import pytest

from plyhall_clients.display.formatting import clock_text, reading_note
from plyhall_protocol.time_controls import NO_MAIN_TIME, reading
from plyhall_protocol.types import Clock
from tests.support.browser import PHONE

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_each_kind_can_be_offered_and_is_shown_on_a_phone(server, new_visitor):
    visitor, bob = await new_visitor("alice", PHONE), await server.client("bob")
    for kind, fields, shown in [
        ("Byo-yomi", {"Periods": "3"}, r"10:00 \+3x30"),
        ("Delay", {}, "5:00 delay 12"),
        ("Canadian", {"Minutes_each": "0"}, "5:00 25 moves"),
    ]:
        await visitor.opens("#/")
        await visitor.presses("Connect four")
        await visitor.chooses("By name")
        await visitor.page.locator("dialog input[name=name]").fill("bob")
        await visitor.chooses(kind)
        await visitor.page.wait_for_function(
            """() => document.querySelector(".clock-fields").getBoundingClientRect().bottom
                  <= document.querySelector("dialog .start").getBoundingClientRect().top"""
        )
        await visitor.fills(**fields)
        assert await visitor.accessibility_faults() == []
        await visitor.presses("Challenge")
        table = (await bob.until("invitation"))["info"]["table"]
        await bob.do("join", table=table)
        await visitor.sees(re.compile(shown), ".seat time")
        assert await visitor.accessibility_faults() == []


async def test_the_page_reads_a_clock_as_the_terminal_does(visitor):
    controls = [
        Clock(60, 2),
        Clock(90, delay=5),
        Clock(60, periods=3, period=30),
        Clock(NO_MAIN_TIME, periods=1, period=0.5),
        Clock(45, period_moves=25, period=300),
    ]
    cases = list(itertools.product(controls, (0, 0.4, 30, 30.001, 61, 90, 400), (0, 1), (0, 3, 9)))
    await visitor.opens()
    found = await visitor.page.evaluate(
        """async (cases) => {
          const root = document.querySelector("script[type=module]").src;
          const { reading } = await import(new URL("net/clocks.js", root));
          const { clockText, readingNote } = await import(new URL("ui/formatting.js", root));
          return cases.map(([control, ...rest]) => {
            const shown = reading(control, ...rest);
            return [clockText(control), shown.seconds, readingNote(control, shown)];
          });
        }""",
        [[msgspec.to_builtins(control), *rest] for control, *rest in cases],
    )
    for (control, *rest), answer in zip(cases, found, strict=True):
        shown = reading(control, *rest)
        assert answer == [clock_text(control), shown.seconds, reading_note(control, shown)]
