import pytest
from msgspec.structs import replace

from plyhall_clients.errors import UserError
from plyhall_clients.net.remote_table import RemoteTable
from plyhall_protocol.client.features import Feature
from plyhall_protocol.client.requests import Seek
from plyhall_protocol.types import DAY, Clock
from tests.support.paths import CHECKOUT
from tests.support.servers import library_connection


async def test_a_client_refuses_to_ask_for_what_the_server_lacks(server):
    async with library_connection(server.url) as connection:
        for feature in Feature:
            connection.require(feature, "this")
        connection.welcome = replace(connection.welcome, features=())
        with pytest.raises(UserError, match="does not offer lists; ask its operator to upgrade"):
            connection.require(Feature.FEATURES, "lists")


def test_the_reference_describes_every_feature():
    section = (CHECKOUT / "docs/reference/protocol.md").read_text().partition("### Features")[2]
    assert [feature for feature in Feature if f"| `{feature}` |" not in section] == []


@pytest.mark.parametrize(
    ("clock", "what"), [(Clock(60, delay=5), "byo-yomi"), (Clock(per_move=DAY), "clocks of days")]
)
async def test_an_older_server_is_not_asked_for_a_clock_that_it_would_ignore(server, clock, what):
    async with library_connection(server.url, "alice") as connection:
        connection.welcome = replace(connection.welcome, features=())
        with pytest.raises(UserError, match=f"does not offer {what}"):
            await RemoteTable.open(connection, Seek(game="go", clock=clock))
