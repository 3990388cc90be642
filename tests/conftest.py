import os

import pytest
from hypothesis import HealthCheck, settings

import tests.tiny_games  # noqa: F401  (registers them)

settings.register_profile(
    "plyhall",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("plyhall")


@pytest.fixture(autouse=True)
def private_environment(monkeypatch, tmp_path):
    for name in list(os.environ):
        if name.startswith("PLYHALL_") and name != "PLYHALL_REFERENCE_DATA":
            monkeypatch.delenv(name)
    monkeypatch.setenv("PLYHALL_HOME", str(tmp_path / "home"))
