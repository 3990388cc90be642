"""Display names, and the links that people paste."""

from plyhall.cli.accounts.sign_in import parse_link
from plyhall_clients.errors import UserError
from plyhall_clients.net.endpoints import server_url, server_urls
from plyhall_protocol.errors import RequestError
from plyhall_protocol.text import printable
from plyhall_server.accounts.names import MAX_DISPLAY_NAME, checked_display_name
from tests.fuzzing.campaign import Target, as_text, encoded

_NAMES = ("Anna Müller", "J. R. O'Neill-Smith", "Анна Каренина", "山田 太郎", "विश्वनाथन आनंद")
_ADDRESSES = "east,west:9000", "wss://a.example/x,y, ws://[::1]:1/"
_LINKS = (f"https://club.example/#/sign-in/{'a' * 32}", f"http://[::1]:8765/x/#/sign-up/{'-' * 40}")


def targets():
    return [
        Target("display-names", encoded(*_NAMES), _read_name, _show, RequestError),
        Target("links", encoded(*_LINKS), _read_link, _connect, UserError),
        Target("addresses", encoded(*_ADDRESSES), _read_addresses, _connect_to_each, UserError),
    ]


def _read_name(data):
    return checked_display_name(as_text(data))


def _show(name):
    if name is not None:
        assert printable(name.text) == name.text
        assert name.key and len(name.text) <= MAX_DISPLAY_NAME
        assert not set("()/:@") & set(name.text)
        assert checked_display_name(name.text) == name


def _read_link(data):
    return server_url(parse_link(as_text(data))[0])


def _read_addresses(data):
    return server_urls(as_text(data))


def _connect_to_each(urls):
    assert urls
    for url in urls:
        _connect(url)


def _connect(url):
    assert url.startswith(("ws://", "wss://"))
