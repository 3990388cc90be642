"""The page, when its table is on another server of a cluster."""

import pytest

from tests.support.browser import page_address
from tests.support.clusters import Cluster, pair
from tests.support.services import Mosquitto, PostgreSQL

pytestmark = pytest.mark.asyncio(loop_scope="session")


async def test_a_page_plays_on_through_a_handover(new_visitor, tmp_path):
    with PostgreSQL() as postgresql, Mosquitto(tmp_path / "broker") as broker:
        cluster = Cluster(tmp_path, postgresql.new_database("club"), broker)
        try:
            owner, other, edge = await cluster.start(3)
            _, bob, table = await pair(owner, other)
            alice = await new_visitor("alice", address=page_address(edge.url))
            await alice.opens(f"#/table/{table}")
            await alice.sees("you", ".seat")
            await alice.taps("e2", "e4")
            await bob.until("update", turn=2)
            await owner.stop()
            await bob.move(table, 2, "Nc6")
            await alice.sees("Nc6")
            await alice.taps("d2", "d4")
            await bob.until("update", turn=4)
            await alice.page.close()
        finally:
            await cluster.close()
