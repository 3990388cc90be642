import contextlib
import gc
import os
import signal

import pytest
from hypothesis import HealthCheck, settings

import tests.support.tiny_games  # noqa: F401  (registers them)
from plyhall.embedded import start_up
from tests.support.command import command  # noqa: F401  (a fixture)
from tests.support.processes import Shell
from tests.support.servers import LocalServer
from tests.support.services import Mosquitto

settings.register_profile(
    "plyhall",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("plyhall")

# A shell's background job ignores Ctrl-C, and each process that a test starts would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)


def pytest_collection_finish():
    """Tunes the collector as the server does, so that it does not rescan every module and test."""
    start_up.raise_gc_threshold()
    gc.freeze()


@pytest.fixture(autouse=True)
def private_environment(monkeypatch, tmp_path):
    for name in list(os.environ):
        if name.startswith("PLYHALL_") and name != "PLYHALL_REFERENCE_DATA":
            monkeypatch.delenv(name)
    monkeypatch.setenv("PLYHALL_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("PLYHALL_WORKERS", "1")  # Or each server would start one for every core.


@pytest.fixture
async def stopped_server(tmp_path):
    server = LocalServer(tmp_path)
    yield server
    await server.close()


@pytest.fixture
async def server(stopped_server):
    return await stopped_server.start()


@pytest.fixture
def shell(tmp_path):
    shell = Shell(tmp_path)
    yield shell
    shell.close()


@pytest.fixture
def broker(tmp_path):
    with Mosquitto(tmp_path / "broker") as running:
        yield running


@pytest.fixture
async def stack():
    async with contextlib.AsyncExitStack() as cleanup:
        yield cleanup
