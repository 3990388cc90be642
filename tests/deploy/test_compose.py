"""As near to `docker compose up` as one gets without a Docker engine."""

import json
import re
import subprocess
from pathlib import Path
from urllib.request import proxy_bypass_environment

import pytest

from tests.support import needs
from tests.support.compose import LocalCompose, read_compose
from tests.support.servers import http_get
from tests.support.services import wait_until, write_certificates

PIPED = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
WITH_TLS = "docker-compose.yml", "docker-compose.tls.yml"


def published(project):
    services = project["services"].items()
    return {name: each["ports"][0]["published"] for name, each in services if "ports" in each}


def test_the_files_hold_what_compose_does_not_check(tmp_path):
    plain = read_compose("docker-compose.yml")
    with_tls = read_compose(*WITH_TLS, TLS_FOLDER=str(tmp_path))
    assert published(plain) == {"server": "8765", "gateway": "8766"}
    assert published(with_tls) == published(plain) | {"broker": "8883"}
    services = with_tls["services"]
    started = {name for name, each in services.items() if "profiles" not in each}
    assert started == {"passwords", "database", "broker", "server", "worker"}
    for name, service in services.items():
        if build := service.get("build"):
            assert Path(build["context"], build["dockerfile"]).is_file()
        for mount in service.get("volumes", ()):
            assert mount["type"] == "volume" or Path(mount["source"]).exists()
            if mount["source"].endswith("-secrets") and name != "passwords":
                assert (mount["source"], mount["read_only"]) == (f"{name}-secrets", True)
        for other, need in service.get("depends_on", {}).items():
            assert need["condition"] != "service_healthy" or "healthcheck" in services[other]
        assert name in ("passwords", "client") or service["restart"] == "unless-stopped"
        assert "container_name" not in service  # It would forbid --scale.
        for key, value in service.get("environment", {}).items():
            assert not key.endswith("PASSWORD")
            assert not re.search(r"://[^/]*:[^/]*@", value)


def test_clients_reach_the_server_without_a_proxy():
    services = read_compose("docker-compose.yml")["services"]
    clients = {name for name, each in services.items() if "ws://server:" in json.dumps(each)}
    assert clients == {"client", "demo", "gateway"}
    for name in clients:
        assert proxy_bypass_environment(
            "server:8765", {"no": services[name]["environment"]["no_proxy"]}
        )


@pytest.mark.timeout(600)
def test_a_match_through_every_services_own_command(tmp_path):
    write_certificates(tls := tmp_path / "tls")
    project = read_compose(*WITH_TLS, TLS_FOLDER=str(tls), SERVER_SLOTS="0", DEMO_GAME="connect4")
    with LocalCompose(project, tmp_path) as compose:
        compose.up("worker")
        compose.start("worker", replica="2")
        match = [
            "match",
            "connect4",
            "ai:level=3",
            "ai:level=1",
            "--games=4",
            "--no-book",
            "--json",
        ]
        client = compose.start("client", *match, **PIPED)
        report = json.loads(client.communicate()[0])
        assert (client.returncode, report["games"], report["forfeits"]) == (0, 4, 0)
        client = compose.start("client", "play", "chess", **PIPED)
        assert "(Black) plays" in client.communicate("e4\n")[0]
        compose.wait_until_healthy("worker")
        url = f"ws://127.0.0.1:{compose.ports['8765']}"
        wait_until(lambda: "plyhall_fleet_slots 2.0" in http_get(url, "/metrics")[1])
        assert len(compose.execute("server", "plyhall", "token", "add", "alice")[0].split()) == 1

        compose.up("demo")
        password = compose.execute("broker", "cat", "/secrets/broker/scoreboard-password")[
            0
        ].strip()
        outside = [needs.program("mosquitto_sub"), "-h", "127.0.0.1", "-p", compose.ports["8883"]]
        outside += ["--cafile", tls / "ca.pem", "-u", "scoreboard", "-P", password]
        heard = subprocess.check_output([*outside, "-t", "plyhall/tables/connect4/+", "-C", "1"])
        assert json.loads(heard)["info"]["match"].startswith("demo/")
        compose.processes["demo"].terminate()
        compose.up("gateway")
        compose.wait_until_healthy("gateway")

        compose.processes["server"].terminate()
        assert compose.processes["server"].wait() == 0
        assert not list(tmp_path.rglob("*.db"))
