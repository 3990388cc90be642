"""As near to `docker compose up` as one gets without a Docker engine."""

import asyncio
import contextlib
import json
import re
import subprocess
from ipaddress import ip_network
from pathlib import Path
from types import SimpleNamespace
from urllib.request import proxy_bypass_environment

import pytest
from websockets.asyncio.client import connect

from plyhall_clients.net.remote_table import RemoteTable
from plyhall_protocol.client.codec import decode_reply, encode
from plyhall_protocol.client.requests import Create, Hello
from plyhall_protocol.client.status import GetStatus, Status
from plyhall_protocol.types import PlayerRequest
from tests.support import needs
from tests.support.compose import LocalCompose, read_compose
from tests.support.servers import http_get, library_connection
from tests.support.services import wait_until, write_certificates

PIPED = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
WITH_TLS = "docker-compose.yml", "docker-compose.tls.yml"


def published(project):
    services = project["services"].items()
    return {name: each["ports"][0]["published"] for name, each in services if "ports" in each}


def test_the_files_hold_what_compose_does_not_check(tmp_path):
    plain = read_compose("docker-compose.yml")
    with_tls = read_compose(*WITH_TLS, TLS_FOLDER=str(tmp_path))
    assert published(plain) == {"proxy": "8765", "gateway": "8766"}
    assert published(with_tls) == published(plain) | {"broker": "8883"}
    services = with_tls["services"]
    started = {name for name, each in services.items() if "profiles" not in each}
    assert started == {"passwords", "database", "broker", "server", "proxy", "worker"}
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
        compose.up("proxy")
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
        url = f"ws://127.0.0.1:{compose.ports['8080']}"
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

        asyncio.run(scale_to_three_and_stop_the_first(compose))
        assert not list(tmp_path.rglob("*.db"))


async def scale_to_three_and_stop_the_first(compose):
    first, url = compose.processes["server"], f"ws://127.0.0.1:{compose.ports['8080']}"
    for replica in "23":
        compose.start("server", replica=replica)
    async with contextlib.AsyncExitStack() as cleanup:

        async def join(name=None):
            return await cleanup.enter_async_context(library_connection(url, name))

        ann = await join("ann")
        create = Create(game="connect4", seats=(PlayerRequest("me"), PlayerRequest("random")))
        table = await RemoteTable.open(ann, create)
        compose.execute("server", "plyhall", "organiser", "add", "ann")

        async def clients_by_server():
            status = await ann.request(GetStatus(), Status)
            assert [worker.slots for worker in status.workers] == [1, 1]
            return [server.connections for server in status.servers if server.state == "ok"]

        async with asyncio.timeout(120):
            while len(counts := await clients_by_server()) < 3 or not all(counts):
                await join()
                await asyncio.sleep(0.3)
        first.terminate()
        # A client that it accepts just before it closes its port is told that it is stopping.
        direct = f"ws://127.0.0.1:{compose.ports['8765']}"
        await asyncio.to_thread(wait_until, lambda: is_healthy(direct) is None)
        for _ in range(5):
            await join()  # Before the proxy's health check can have noticed.
        assert await asyncio.to_thread(first.wait) == 0
        table.move("4")
        while table.state.turn < 3:
            await anext(table)
        assert table.state.position.startswith("4")


def test_a_servers_volume_keeps_the_tokens_of_commands_run_in_it(tmp_path):
    with LocalCompose(read_compose("docker-compose.yml"), tmp_path) as compose:
        kept = tmp_path / "volumes/server-home/tokens/home/ann.token"
        kept.parent.mkdir(parents=True)
        kept.write_text("from an earlier release")
        compose.services["server"]["depends_on"] = {}
        for _ in ("start", "restart"):
            assert compose.start("server", "--version").wait() == 0
        found = compose.execute("server", "sh", "-c", "cat $PLYHALL_HOME/tokens/*/*.token")
        assert found == (kept.read_text(), 0)


@pytest.mark.parametrize(
    ("trusted", "address", "has_tls"),
    [
        ("", "127.0.0.1", False),
        ("127.0.0.1", "203.0.113.9", True),
        ("127.0.0.0/8 203.0.113.0/24", "2001:db8::/64", True),
    ],
)
async def test_the_proxy_believes_only_the_operators_proxies(
    tmp_path, server, trusted, address, has_tls
):
    project = read_compose("docker-compose.yml", PLYHALL_TRUSTED_PROXY=trusted)
    networks = project["services"]["server"]["environment"]["PLYHALL_TRUSTED_PROXY"].split()
    await server.start(trusted_proxies=list(map(ip_network, networks)))
    claims = {
        "X-Forwarded-For": "192.0.2.1, 2001:db8::7, 203.0.113.9",
        "X-Forwarded-Proto": "https",
    }
    with LocalCompose(project, tmp_path) as compose:
        url = await start_proxy(compose, server, {"127.0.0.1": SimpleNamespace(poll=lambda: None)})
        page = url.replace("ws", "http")
        async with connect(url, additional_headers=claims, origin=page, proxy=None) as socket:
            await socket.send(encode(Hello(protocol=1)))
            assert decode_reply(await socket.recv()).passwords == has_tls
            assert [client.address for client in server.services.presence.clients] == [address]


async def test_the_proxy_passes_over_replicas_that_are_still_starting(tmp_path, server):
    await server.start()
    with LocalCompose(read_compose("docker-compose.yml"), tmp_path) as compose:
        queries = []
        running = {"127.0.0.1": SimpleNamespace(poll=lambda: queries.append("server"))}
        url = await start_proxy(compose, server, running)
        # With a client on the running server, the new ones are the least busy.
        async with library_connection(url, "ann"):
            starting = {f"127.0.0.{n}": SimpleNamespace(poll=lambda: None) for n in range(2, 8)}
            compose.name_server.replicas = running | starting
            queries.clear()
            answers = []
            while len(queries) < 3:
                answers.append(await asyncio.to_thread(is_healthy, url))
            assert False not in answers
            # A request is cut if it is trying a server at the instant when that is marked down.
            assert answers.count(None) <= len(starting) < answers.count(True)
            assert [client.name for client in server.services.presence.clients] == ["ann"]


async def start_proxy(compose, server, replicas):
    """Starts the proxy alone, in front of a server in this process, and returns its address."""
    compose.ports["8765"] = str(server.running.port)
    compose.services["proxy"]["depends_on"] = {}
    compose.name_server.replicas = replicas
    compose.up("proxy")
    url = f"ws://127.0.0.1:{compose.ports['8080']}"
    await asyncio.to_thread(wait_until, lambda: is_healthy(url))
    return url


def is_healthy(url):
    with contextlib.suppress(OSError):
        return http_get(url, "/healthz")[0] == 200
