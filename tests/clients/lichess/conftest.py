import pytest

from tests.support.lichess import Site


@pytest.fixture
async def site(server):
    site = Site(server)
    await site.start()
    yield site
    await site.close()
