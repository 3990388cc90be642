"""What the MQTT client does when a broker refuses it something."""

import asyncio

import pytest

from plyhall_protocol.mqtt.broker import BrokerUnusable
from tests.support.mqtt_clients import Subscriber
from tests.support.services import eventually


@pytest.mark.parametrize("method", ["publish", "publish_reliably"])
async def test_a_message_that_the_acl_forbids_is_an_error_and_blocks_no_other(
    broker, stack, caplog, method
):
    reader = await stack.enter_async_context(Subscriber(broker.url("scoreboard"), "results/+"))
    server = await stack.enter_async_context(Subscriber(broker.url("server")))
    getattr(server, method)("forbidden/chess", b"1")
    getattr(server, method)("results/chess", b"2")
    assert await reader.next_json() == ("results/chess", 2)
    await eventually(lambda: server.dropped)
    assert server.dropped == 1
    (error,) = [record.message for record in caplog.records if record.levelname == "ERROR"]
    assert "refused a message: Not authorized" in error


async def test_a_refused_subscription_is_an_error():
    """Mosquitto's ACL file grants every subscription and then filters, so this broker is a stub."""

    async def refuse(reader, writer):
        await reader.read(1024)
        writer.write(b"\x20\x03\0\0\0")  # CONNACK
        packet_id = (await reader.read(1024))[2:4]
        writer.write(b"\x90\x04" + packet_id + b"\0\x87")  # SUBACK: not authorized
        await reader.read(1024)
        writer.close()

    async with await asyncio.start_server(refuse, "127.0.0.1", 0) as stub:
        url = f"mqtt://127.0.0.1:{stub.sockets[0].getsockname()[1]}"
        with pytest.raises(BrokerUnusable, match="refused a subscription: Not authorized"):
            async with Subscriber(url, "results/+"):
                pass
