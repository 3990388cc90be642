"""The real `plyhall worker`."""

import asyncio
import signal

import pytest

from plyhall.cli.common.broker_options import broker_from_options
from plyhall_ai.workers.remote.registry import WorkerRegistry
from plyhall_ai.workers.scheduler import Scheduler
from plyhall_clients.errors import UserError
from plyhall_games.core.errors import GameError
from plyhall_protocol.jobs.job import Job, SearchLimits
from plyhall_protocol.mqtt.broker import Broker, BrokerUnusable
from plyhall_protocol.mqtt.client import MqttClient
from tests.support.services import Mosquitto, eventually, signal_family


@pytest.fixture
def broker(tmp_path):
    with Mosquitto(tmp_path / "broker", tls=True) as running:
        yield running


async def test_workers_over_tls_outlive_the_broker_and_each_other_and_finish_on_sigterm(
    broker, shell, stack
):
    password = broker.passwords("add-worker", "attic").stdout.strip()
    broker.process.send_signal(signal.SIGHUP)
    flags = [*broker.tls_flags("attic", password), "--workers", 1, "--table-mb", 1]
    scheduler = Scheduler()
    registry = WorkerRegistry(scheduler, Broker.from_url(broker.url("server")), timeout=60)
    await stack.enter_async_context(registry)
    progressed, limits = asyncio.Event(), [SearchLimits(seconds=1), SearchLimits(), SearchLimits()]

    async def next_progress():
        progressed.clear()
        await progressed.wait()

    first = shell.start("worker", *flags)
    options = {"on_start": lambda: Job("chess", limits=limits.pop())}
    run = asyncio.create_task(
        scheduler.run(Job("chess"), on_progress=lambda _: progressed.set(), **options)
    )
    await next_progress()
    broker.crash()
    await eventually(lambda: not registry.mqtt.is_connected)
    broker.start()
    await next_progress()
    signal_family(first.pid, signal.SIGKILL)
    second = shell.start("worker", *flags)
    await eventually(lambda: not limits)
    await next_progress()
    signal_family(second.pid, signal.SIGTERM)  # As systemd does.
    assert (await run).depth > 1
    assert await asyncio.to_thread(second.wait) == 0
    assert "died" not in second.stderr.read()
    await eventually(lambda: not scheduler.slots)
    assert scheduler.outcomes == {"lost": 2, "answered": 1}


async def test_a_refused_login_or_certificate_says_so(broker, shell, caplog):
    async def complaint(url):
        with pytest.raises(BrokerUnusable) as caught:
            async with MqttClient(Broker.from_url(url), "jobs"):
                pass
        return str(caught.value)

    assert "refused an anonymous login" in await complaint(f"mqtt://127.0.0.1:{broker.port}")
    assert "--broker-ca" in await complaint(f"mqtts://127.0.0.1:{broker.tls_port}")
    url = f"mqtt://worker:secret@127.0.0.1:{broker.port}"
    line = shell.complaint("worker", "--broker", url, "--workers", 1)
    assert "refused the login of worker" in line
    assert "secret" not in line
    assert "not authorised" in (broker.folder / "mosquitto.log").read_text()
    async with MqttClient(Broker.from_url(f"mqtts://127.0.0.1:{broker.port}"), "jobs"):
        await eventually(lambda: "mqtt:// or mqtts://" in caplog.text)


def test_an_added_account_survives_a_start_until_it_is_removed(broker):
    before = broker.password("server")
    assert len(broker.passwords("add-worker", "attic").stdout.strip()) == 48
    for mistake in (["add-worker", "attic"], ["add-worker", "a:b"], ["remove-worker", "server"]):
        assert broker.passwords(*mistake).returncode == 2
    broker.passwords()
    assert broker.password("server") == before
    assert "attic" in broker.passwords("list").stdout.split()
    broker.passwords("remove-worker", "attic")
    assert broker.passwords("list").stdout.split() == ["server", "worker", "scoreboard"]


def test_a_brokers_address():
    broker = Broker.from_url("mqtts://me:p%40ss@[::1]/clubs/north/")
    assert (broker.address, broker.password, broker.prefix) == ("[::1]:8883", "p@ss", "clubs/north")
    assert "p@ss" not in repr(broker)
    assert Broker.from_url(" MQTT://host ") == Broker("host", 1883)


@pytest.mark.parametrize(
    "url",
    [
        "host",
        "http://me:secret@host",
        "mqtt://",
        "mqtt://me:secret@host:99999",
        "mqtt://me:sec#ret@host",
        "mqtt://me:12/secret@host",
        "mqtt://a+b:secret@host",
        "mqtt://me:secret@host/a/+",
        "mqtt://a..b",
    ],
)
def test_a_bad_address_is_refused_without_being_repeated(url):
    with pytest.raises(UserError, match="--broker") as caught:
        broker_from_options(url, None, None)
    assert "secret" not in str(caught.value)


def test_a_password_file_and_an_authority(tmp_path):
    file = tmp_path / "password"
    for saved in (b"#pw", b"\xef\xbb\xbf#pw\r\n", "\n#pw \n\n".encode("utf-16")):
        file.write_bytes(saved)
        assert broker_from_options("mqtt://me@host", file, None).password == "#pw"
    for saved in (b"", b"one\ntwo\n"):
        file.write_bytes(saved)
        with pytest.raises(GameError, match="the password and nothing else"):
            broker_from_options("mqtt://me@host", file, None)
    for url, password, authority, remedy in [
        ("mqtt://host", file, None, "needs a user"),
        ("mqtt://host", None, file, "needs an mqtts"),
        ("mqtts://host", None, file, "not a PEM"),
        ("mqtts://host", None, tmp_path / "absent", "No such file"),
    ]:
        with pytest.raises(UserError, match=remedy):
            broker_from_options(url, password, authority)
