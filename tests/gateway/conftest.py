import pytest

from tests.gateway.lichess import Site


@pytest.fixture
async def site(club):
    site = Site(club)
    await site.start()
    yield site
    await site.close()
