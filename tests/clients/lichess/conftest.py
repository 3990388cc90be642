import pytest

from tests.support.lichess import Gateway


@pytest.fixture
async def gateway(server):
    gateway = Gateway(server)
    await gateway.start()
    yield gateway
    await gateway.close()
