"""Plays the part of Docker Compose with local processes.

Each service gets a folder as its file system, with only its own mounts, and each port becomes a
free one on loopback. So a service that names a file which it does not mount fails here too. Each
replica listens on a loopback address of its own, which a name server lists as Docker's would.
"""

import contextlib
import getpass
import json
import os
import re
import shlex
import shutil
import socketserver
import struct
import subprocess
import sys
import threading
from ipaddress import ip_address
from urllib.parse import urlsplit

from tests.support import needs
from tests.support.paths import CHECKOUT
from tests.support.services import PostgreSQL, free_port, wait_until

_PORTS = ("1883", "5432", "8080", "8765", "8766", "8883")
_DOCKERS_NAME_SERVER = "127.0.0.11:53"
_ABSOLUTE_PATH = re.compile(r"(?<![\w/.:])/(?=(secrets|data|etc|opt|tmp)\b)")


def read_compose(*files, **variables):
    """Parses the files with Compose itself, with every profile enabled."""
    flags = [flag for name in files for flag in ("--file", name)]
    command = [needs.program("docker-compose"), "--env-file", os.devnull, "--profile", "*", *flags]
    environment = {"PATH": os.environ["PATH"], **variables}
    done = subprocess.run(
        [*command, "config", "--format", "json"],
        cwd=CHECKOUT,
        env=environment,
        capture_output=True,
        text=True,
    )
    assert (done.returncode, done.stderr) == (0, "")
    return json.loads(done.stdout.replace("$$", "$"))


def _address(replica):
    return f"127.0.0.{replica or 1}"


def dockerfile_stages():
    """The instructions of each stage of the Dockerfile, as (keyword, rest)."""
    text = (CHECKOUT / "Dockerfile").read_text().replace("\\\n", " ")
    stages = []
    for line in text.splitlines():
        keyword, _, rest = line.partition(" ")
        if keyword == "FROM":
            stages.append([])
        elif keyword.isupper():
            stages[-1].append((keyword, rest))
    return stages


class NameServer(socketserver.UDPServer):
    """Answers DNS queries for `server` with the addresses of its replicas that are running."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), None)
        self.replicas = {}

    def finish_request(self, request, client):
        query, socket = request
        question = query[12 : query.index(0, 12) + 5]
        is_known = question == b"\x06server\x00\x00\x01\x00\x01"  # Type A, class IN.
        running = [at for at, process in self.replicas.items() if process.poll() is None]
        records = [struct.pack("!3HIHI", 0xC00C, 1, 1, 600, 4, int(ip_address(a))) for a in running]
        header = struct.pack("!5H", 0x8180, 1, len(records) * is_known, 0, 0)
        socket.sendto(query[:2] + header + question + b"".join(records * is_known), client)


class LocalCompose(contextlib.ExitStack):
    def __init__(self, project, folder):
        super().__init__()
        self.services = project["services"]
        self.ports = {port: str(free_port()) for port in _PORTS}
        self.processes = {}
        self._healthy = set()
        self._folder = folder
        self._image = dockerfile_stages()[-1]
        self.name_server = self.enter_context(NameServer())
        threading.Thread(target=self.name_server.serve_forever).start()
        self.callback(self.name_server.shutdown)
        programs = folder / "bin"
        programs.mkdir()
        for name, flags in {"python": "", "plyhall": "-P -m plyhall"}.items():
            (programs / name).write_text(
                f'#!/bin/sh\nexec {shlex.quote(sys.executable)} {flags} "$@"'
            )
            (programs / name).chmod(0o755)
        for name in ("haproxy", "mosquitto", "mosquitto_sub", "pg_isready"):
            (programs / name).symlink_to(needs.program(name))

    def up(self, name):
        """Starts a service once those that it depends on have met their conditions."""
        if name not in self.processes:
            self.processes[name] = self.start(name)
        return self.processes[name]

    def start(self, name, *arguments, replica="", **options):
        service = self.services[name]
        for other, need in service.get("depends_on", {}).items():
            process = self.up(other)
            if need["condition"] == "service_healthy":
                self.wait_until_healthy(other)
            elif need["condition"] == "service_completed_successfully":
                assert process.wait() == 0
        self._mount(name, replica)
        if service.get("image", "").startswith("postgres:"):
            return self._start_postgresql(name)
        entrypoint = service.get("entrypoint") or self._instruction("ENTRYPOINT", service)
        command = [*entrypoint, *(arguments or service["command"])]
        process = self.enter_context(self._spawn(name, command, replica, **options))
        # HAProxy's master process would leave its child behind if it were killed.
        self.callback(process.terminate if name == "proxy" else process.kill)
        if name == "server":
            self.name_server.replicas = self.name_server.replicas | {_address(replica): process}
        return process

    def execute(self, name, *command):
        process = self._spawn(name, command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
        return process.communicate()[0], process.returncode

    def wait_until_healthy(self, name):
        kind, *check = self.services[name]["healthcheck"]["test"]
        command = ["sh", "-c", *check] if kind == "CMD-SHELL" else check

        def is_healthy():
            assert self.processes[name].poll() is None, f"{name} has exited"
            return self.execute(name, *command)[1] == 0

        if name not in self._healthy:
            wait_until(is_healthy, pause=0.5)
            self._healthy.add(name)

    def _spawn(self, name, command, replica="", **options):
        service, root = self.services[name], self._folder / f"{name}{replica}"
        settings = [each.split("=") for each in self._instruction("ENV", service)]
        settings += service.get("environment", {}).items()
        environment = {key: self._localise(value, root, service) for key, value in settings}
        environment["PATH"] = f"{self._folder}/bin:/usr/bin:/bin"
        command = [self._localise(word, root, service) for word in command]
        command = [_address(replica) if word == "0.0.0.0" else word for word in command]
        return subprocess.Popen(command, env=environment, cwd=root, text=True, **options)

    def _instruction(self, keyword, service):
        if "build" not in service:
            return []
        (rest,) = [rest for each, rest in self._image if each == keyword]
        return json.loads(rest) if rest.startswith("[") else rest.split()

    def _mount(self, name, replica):
        service, root = self.services[name], self._folder / f"{name}{replica}"
        if root.exists():
            return
        (root / "tmp").mkdir(parents=True)
        for keyword, rest in self._image if "build" in service else ():
            if keyword == "COPY" and not rest.startswith("--from"):
                source, target = rest.split()
                (root / target[1:]).mkdir(parents=True)
                shutil.copy(CHECKOUT / source, root / target[1:])
        for mount in service.get("volumes", ()):
            source, target = self._folder / "volumes" / mount["source"], root / mount["target"][1:]
            target.parent.mkdir(parents=True, exist_ok=True)
            if mount["type"] == "volume":
                source.mkdir(parents=True, exist_ok=True)
            if source.is_dir():
                target.symlink_to(source)
            else:
                text = self._localise(source.read_text(), root, service)
                text = text.replace("0.0.0.0", "127.0.0.1").replace(
                    _DOCKERS_NAME_SERVER, f"127.0.0.1:{self.name_server.server_address[1]}"
                )
                # As root, Mosquitto would change to a user who cannot read this folder.
                text += f"user {getpass.getuser()}\n" * (target.name == "mosquitto.conf")
                target.write_text(text)

    def _localise(self, text, root, service):
        """Rewrites a container's hosts, ports and paths. A host must share a network with it."""
        if "://" in text and (host := urlsplit(text).hostname) not in (
            None,
            "127.0.0.1",
            "localhost",
        ):
            assert service["networks"].keys() & self.services[host]["networks"].keys()
            text = re.sub(rf"(?<=[@/]){host}(?=:\d)", "127.0.0.1", text)
        text = re.sub(rf"\b({'|'.join(_PORTS)})\b", lambda port: self.ports[port[0]], text)
        return _ABSOLUTE_PATH.sub(f"{root}/", text)

    def _start_postgresql(self, name):
        """Does what the image's own entry point does with these variables."""
        environment = self.services[name]["environment"]
        password_file = self._folder / name / environment["POSTGRES_PASSWORD_FILE"][1:]
        database = PostgreSQL(
            user=environment["POSTGRES_USER"],
            password=password_file.read_text().strip(),
            port=int(self.ports["5432"]),
        )
        self.enter_context(database).new_database(environment["POSTGRES_DB"])
        return database.process
