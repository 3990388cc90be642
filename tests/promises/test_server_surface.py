"""Messages, error codes, routes, metrics, topics and stored formats may only be added to."""

from tests.promises.server_surface import pinned, surface


async def test_the_surface_has_only_grown_and_all_of_it_is_pinned(stopped_server):
    today = await surface(stopped_server)
    assert sorted(pinned() - today) == [], "these were promised, and must come back"
    assert sorted(today - pinned()) == [], (
        "to promise these: python -m tests.promises.server_surface"
    )
