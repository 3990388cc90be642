"""The new-game dialog's fields for a game's options."""

import pytest

from tests.support.browser import PHONE
from tests.support.example_games import nim_with_settings, offered

pytestmark = pytest.mark.asyncio(loop_scope="session")


@pytest.fixture
def nim(monkeypatch, tmp_path):
    with offered(monkeypatch, nim=nim_with_settings(tmp_path)):
        yield


async def test_an_option_is_chosen_from_the_games_own_form(nim, server, new_visitor):
    anna = await new_visitor(device=PHONE)
    await anna.opens()
    await anna.presses("Nim")
    heaps = anna.page.get_by_role("combobox", name="Heaps")
    assert await heaps.input_value() == "heaps=3"
    await heaps.select_option(label="5")
    assert await anna.accessibility_faults() == []
    await anna.presses("Play")
    await anna.sees("Nim (heaps 5)", "h1")
