import os
import signal

import pytest
from hypothesis import HealthCheck, settings

import tests.tiny_games  # noqa: F401  (registers them)
from tests.processes import Shell
from tests.servers import Club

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


@pytest.fixture(autouse=True)
def private_environment(monkeypatch, tmp_path):
    for name in list(os.environ):
        if name.startswith("PLYHALL_") and name != "PLYHALL_REFERENCE_DATA":
            monkeypatch.delenv(name)
    monkeypatch.setenv("PLYHALL_HOME", str(tmp_path / "home"))


@pytest.fixture
async def stopped_club(tmp_path):
    club = Club(tmp_path)
    yield club
    await club.close()


@pytest.fixture
async def club(stopped_club):
    return await stopped_club.start()


@pytest.fixture
def shell(tmp_path):
    shell = Shell(tmp_path)
    yield shell
    shell.close()
