"""The options that tell `serve` and `worker` how to reach an MQTT broker."""

import ssl
import sys
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from plyhall_clients.errors import UserError
from plyhall_games.core.text_files import BadFile, numbered_lines
from plyhall_protocol.mqtt.broker import Broker, BrokerUnusable

BrokerPasswordFile = Annotated[
    Path | None,
    typer.Option(metavar="FILE", help="Holds the broker's password, in place of the URL."),
]
BrokerCaFile = Annotated[
    Path | None,
    typer.Option(metavar="FILE", help="For mqtts://, trust this PEM certificate authority."),
]

_MAX_PASSWORD_LENGTH = 1024


def broker_from_options(url: str, password_file: Path | None, authority: Path | None) -> Broker:
    if sys.platform == "win32":
        raise UserError("--broker does not work on Windows itself; use WSL or a container")
    try:
        broker = Broker.from_url(url)
    except BrokerUnusable as error:
        raise UserError(str(error)) from None
    if password_file:
        if not broker.username:
            raise UserError("--broker-password-file needs a user, as in mqtt://USER@HOST")
        broker = replace(broker, password=_read_password(password_file))
    if authority:
        if not broker.tls:
            raise UserError("--broker-ca needs an mqtts:// address")
        broker = replace(broker, tls=_tls_context(authority))
    return broker


def _read_password(path: Path) -> str:
    lines = (text for _, line in numbered_lines(path) if (text := line.strip()))
    password = next(lines, "")
    if not 0 < len(password) <= _MAX_PASSWORD_LENGTH or next(lines, None):
        raise BadFile(path, None, "it must hold the password and nothing else")
    return password


def _tls_context(authority: Path) -> ssl.SSLContext:
    try:
        return ssl.create_default_context(cafile=authority)
    except OSError as error:
        cause = "it is not a PEM certificate" if isinstance(error, ssl.SSLError) else error.strerror
        raise UserError(f"cannot load {authority}: {cause}; check --broker-ca") from None
