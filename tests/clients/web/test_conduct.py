"""Muting, blocking and reporting, and the organiser's page."""

import pytest

from tests.support.browser import PHONE
from tests.support.servers import play_moves

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_a_report_leads_to_a_ban_and_links_let_people_in(server, new_visitor):
    raw_alice, bob, table = await server.pair()
    await play_moves([raw_alice, bob], table, "e4 e5")
    await server.client("olga")
    await (await server.operator()).do("set_organiser", name="olga", organiser=True)
    alice, olga = await new_visitor("alice", PHONE), await new_visitor("olga", PHONE)
    await alice.opens(f"#/table/{table}")
    await alice.presses("Mute or report bob")
    await alice.presses("Block")
    await alice.sees("Blocked:", "dialog")
    await alice.page.get_by_label("What happened?").fill("<b>Insults</b>")
    assert await alice.accessibility_faults() == []
    await alice.presses("Send a report")
    await alice.sees("The organisers have your report.")

    await olga.opens("#/account")
    await olga.follows("Reports, bans and links")
    await olga.sees("<b>Insults</b>", "article")
    await olga.presses("Ban bob")
    await olga.fills(Reason="Insults")
    await olga.presses("Ban this player")
    await olga.sees("bob banned by olga until")
    assert await olga.accessibility_faults() == []
    await alice.sees("bob was banned")
    await olga.presses("Close the report")
    await olga.sees("No report is open.")
    await olga.presses("Lift")
    await olga.sees("There are none.")

    await olga.fills(Name="BOB")
    await olga.presses("Sign-in link")
    link = await olga.page.get_by_role("textbox", name="Sign-in link").input_value()
    assert (await server.client(link=link.rpartition("/")[2])).welcome["name"] == "bob"
    await olga.presses("Close")
    await olga.presses("Make a link")
    await olga.sees("It gives out 30 names")

    await alice.opens("#/account")
    await alice.presses("Unblock")
    await alice.page.get_by_text("Muted and blocked").wait_for(state="detached")
    await alice.opens("#/organiser")
    await alice.sees("Only an organiser may")
