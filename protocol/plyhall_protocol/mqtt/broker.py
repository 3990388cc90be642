"""Where an MQTT broker is, and how to log in to it."""

import re
import ssl
from dataclasses import dataclass, field
from typing import Self
from urllib.parse import unquote, urlsplit

_DEFAULT_PORTS = {"mqtt": 1883, "mqtts": 8883}
_TOPIC_LEVEL = r"[A-Za-z0-9_.@-]{1,64}"
_URL_FORMAT = "mqtt://[USER[:PASSWORD]@]HOST[:PORT], or mqtts://... for TLS"


class BrokerUnusable(Exception):
    """A broker error that retrying cannot fix. The message names the cause and the remedy."""


@dataclass(frozen=True)
class Broker:
    """An MQTT broker's address and login."""

    host: str
    port: int
    username: str | None = None
    password: str | None = field(default=None, repr=False)
    tls: ssl.SSLContext | None = None
    prefix: str = "plyhall"
    """Every topic is below this, so that several installations can share a broker."""

    @classmethod
    def from_url(cls, url: str) -> Self:
        """Raises `BrokerUnusable`, which never repeats the URL: it may hold a password."""
        try:
            parts = urlsplit(url.strip())
            default_port = _DEFAULT_PORTS[parts.scheme]
            port = parts.port or default_port
            (parts.hostname or "").encode("idna")
        except (ValueError, KeyError):
            raise BrokerUnusable(f"--broker must be {_URL_FORMAT}") from None
        if not parts.hostname or parts.query or parts.fragment:
            raise BrokerUnusable(f"--broker must be {_URL_FORMAT}")
        if "@" in parts.path:
            # The user would be taken for the host, and the password published in every topic.
            raise BrokerUnusable("in --broker, write each / of the password as %2F")
        username = unquote(parts.username) if parts.username else None
        prefix = parts.path.strip("/") or cls.prefix
        # Both become levels of a topic, where '/', '+' and '#' have meanings.
        levels = [username or "anonymous", *prefix.split("/")]
        if not all(re.fullmatch(_TOPIC_LEVEL, level) for level in levels):
            raise BrokerUnusable(
                "the user and the path in --broker may hold only letters, digits and _ . @ -"
            )
        password = unquote(parts.password) if parts.password else None
        tls = ssl.create_default_context() if parts.scheme == "mqtts" else None
        return cls(parts.hostname, port, username, password, tls, prefix)

    @property
    def account(self) -> str:
        return self.username or "anonymous"

    @property
    def address(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"
