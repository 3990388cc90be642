import pytest

from tests.support.clusters import Cluster
from tests.support.databases import change, postgresql
from tests.support.services import Mosquitto

__all__ = ["postgresql"]


@pytest.fixture(scope="session")
def shared_broker(tmp_path_factory):
    with Mosquitto(tmp_path_factory.mktemp("broker")) as running:
        yield running


@pytest.fixture
def database(postgresql):
    url = postgresql.url("club")
    change(url, "DROP SCHEMA public CASCADE; CREATE SCHEMA public")
    return url


@pytest.fixture
async def cluster(tmp_path, database, shared_broker):
    cluster = Cluster(tmp_path, database, shared_broker)
    yield cluster
    await cluster.close()
