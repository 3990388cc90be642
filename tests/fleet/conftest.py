import contextlib

import pytest

from tests.services import Mosquitto


@pytest.fixture
def broker(tmp_path):
    with Mosquitto(tmp_path / "broker") as running:
        yield running


@pytest.fixture
async def stack():
    async with contextlib.AsyncExitStack() as cleanup:
        yield cleanup
