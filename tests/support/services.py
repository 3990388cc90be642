"""Our own Mosquitto, PostgreSQL and PgBouncer, on free loopback ports. Benchmarks use them too."""

import asyncio
import contextlib
import getpass
import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import psutil
import psycopg
import trustme

from tests.support import needs
from tests.support.paths import CHECKOUT

DEPLOY = CHECKOUT / "server/deploy"


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def wait_until(condition, seconds=60, pause=0.02):
    """Polls `condition` until it is true, and returns its value."""
    deadline = time.monotonic() + seconds
    while not (outcome := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(pause)
    return outcome


async def eventually(condition, seconds=60):
    """Like `wait_until`, but lets the event loop run."""
    async with asyncio.timeout(seconds):
        while not (outcome := condition()):  # noqa: ASYNC110
            await asyncio.sleep(0.01)
    return outcome


def signal_family(pid, number):
    """Signals a process and its descendants, as when a whole machine dies or freezes."""
    parent = psutil.Process(pid)
    for process in [parent, *parent.children(recursive=True)]:
        with contextlib.suppress(psutil.NoSuchProcess):
            process.send_signal(number)


def write_certificates(folder):
    """Writes a certificate for 127.0.0.1, its key, and the new authority that signed it."""
    authority = trustme.CA()
    certificate = authority.issue_cert("127.0.0.1")
    folder.mkdir()
    authority.cert_pem.write_to_path(folder / "ca.pem")
    certificate.cert_chain_pems[0].write_to_path(folder / "fullchain.pem")
    certificate.private_key_pem.write_to_path(folder / "privkey.pem")


class Mosquitto:
    """A broker with the configuration, ACL and passwords that docker-compose.yml gives it."""

    def __init__(self, folder, *, tls=False, host="127.0.0.1"):
        self._program = needs.program("mosquitto")
        self.folder = Path(folder)
        self.port, self.tls_port = free_port(), free_port()
        self.process = None
        self.passwords()
        if tls:
            write_certificates(self.folder / "tls")
        places = {
            "/secrets": f"{folder}/secrets",
            "/etc/plyhall/tls": f"{folder}/tls",
            "/etc/plyhall": f"{folder}/etc",
            "1883 0.0.0.0": f"{self.port} {host}",
            "8883 0.0.0.0": f"{self.tls_port} 127.0.0.1",
            # As root, it would change to a user who cannot read this folder.
            "log_dest stderr": f"log_dest stderr\nuser {getpass.getuser()}",
        }
        (self.folder / "etc/listeners").mkdir(parents=True)
        names = ["mosquitto.conf", "mosquitto.acl", "listeners/inside.conf"]
        for name in names + ["listeners/tls.conf"] * tls:
            text = (DEPLOY / name).read_text()
            for inside, here in places.items():
                text = text.replace(inside, here)
            (self.folder / "etc" / name).write_text(text)

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.crash()

    def passwords(self, *arguments):
        command = [sys.executable, "-IS", DEPLOY / "passwords.py", self.folder / "secrets"]
        return subprocess.run([*command, *arguments], capture_output=True, text=True)

    def password(self, account):
        own = "broker/scoreboard-password" if account == "scoreboard" else None
        return (self.folder / "secrets" / (own or f"{account}/broker-password")).read_text().strip()

    def url(self, account):
        return f"mqtt://{account}:{self.password(account)}@127.0.0.1:{self.port}"

    def tls_flags(self, account, password=None):
        login = f"{account}:{password or self.password(account)}"
        url = f"mqtts://{login}@127.0.0.1:{self.tls_port}"
        return ["--broker", url, "--broker-ca", str(self.folder / "tls/ca.pem")]

    def start(self):
        log = self.folder / "mosquitto.log"
        with log.open("w") as output:
            command = [self._program, "-c", self.folder / "etc/mosquitto.conf"]
            self.process = subprocess.Popen(command, stderr=output)
        wait_until(lambda: " running" in log.read_text() or self.process.poll() is not None)
        assert self.process.poll() is None, log.read_text()
        return self

    def crash(self):
        self.process.kill()
        self.process.wait()


class PostgreSQL:
    def __init__(
        self, *, user="plyhall", password="pass word", port=None, durable=False, hosts="127.0.0.1"
    ):
        self._programs = Path(needs.program("initdb")).resolve().parent
        self.user, self.password, self.port = user, password, port or free_port()
        self._durable, self._hosts = durable, hosts
        self._settings = [] if durable else ["-c", "fsync=off"]
        # It will not run as root, and nobody else can reach pytest's own folders.
        self._owner = {"user": "nobody"} if os.getuid() == 0 else {}

    def __enter__(self):
        self._make_folder()
        (self.folder / "password").write_text(self.password)
        flags = ["--no-sync", "--auth=scram-sha-256", "--pwfile=password", "--no-locale", "-EUTF8"]
        command = [self._programs / "initdb", *flags, "-U", self.user, "data"]
        subprocess.run(command, cwd=self.folder, check=True, capture_output=True, **self._owner)
        with (self.folder / "data/pg_hba.conf").open("a") as rules:
            rules.write("host all all samenet scram-sha-256\n")
        return self.start()

    def _make_folder(self):
        self.folder = Path(tempfile.mkdtemp(prefix="plyhall-postgresql-"))
        if self._owner:
            shutil.chown(self.folder, **self._owner)

    def __exit__(self, *_):
        self.crash()
        shutil.rmtree(self.folder)

    def url(self, name):
        password = self.password.replace(" ", "%20")
        return f"postgresql://{self.user}:{password}@127.0.0.1:{self.port}/{name}"

    def new_database(self, name, options=""):
        with psycopg.connect(self.url("postgres"), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name} {options}")
        return self.url(name)

    def run(self, program, *arguments):
        subprocess.run([self._programs / program, *arguments], check=True)

    def start(self):
        listening = ["-h", self._hosts, "-p", str(self.port), "-k", self.folder]
        command = [self._programs / "postgres", "-D", "data", *listening, *self._settings]
        log = self.folder / "log"
        with log.open("w") as output:
            self.process = subprocess.Popen(command, cwd=self.folder, stderr=output, **self._owner)
        ready = "ready to accept "
        wait_until(lambda: ready in log.read_text() or self.process.poll() is not None)
        assert self.process.poll() is None, log.read_text()
        return self

    def crash(self):
        """Shuts it down immediately, so that it has to recover from its log."""
        self.process.send_signal(signal.SIGQUIT)
        self.process.wait()

    @contextlib.contextmanager
    def standby(self):
        """Runs a synchronous standby of this server, and yields it."""
        standby = PostgreSQL(
            user=self.user, password=self.password, durable=self._durable, hosts=self._hosts
        )
        standby._make_folder()
        standby.follow(self)
        try:
            yield standby
        finally:
            standby.__exit__()

    def follow(self, primary):
        """Starts afresh as a standby, and returns once the primary's commits wait for it."""
        shutil.rmtree(self.folder / "data", ignore_errors=True)
        flags = ["-D", "data", "--write-recovery-conf", "--no-sync", "--checkpoint=fast"]
        command = [self._programs / "pg_basebackup", "-d", primary.url("postgres"), *flags]
        subprocess.run(command, cwd=self.folder, check=True, **self._owner)
        self.start()
        with primary._waiting_for_standbys("*") as connection:
            query = "SELECT 1 FROM pg_stat_replication WHERE sync_state = 'sync'"
            wait_until(lambda: connection.execute(query).fetchall())
        return self

    def promote(self):
        with self._waiting_for_standbys("") as connection:
            connection.execute("SELECT pg_promote()")

    def _waiting_for_standbys(self, names):
        connection = psycopg.connect(self.url("postgres"), autocommit=True)
        connection.execute(f"ALTER SYSTEM SET synchronous_standby_names = '{names}'")
        connection.execute("SELECT pg_reload_conf()")
        return connection

    @contextlib.contextmanager
    def pgbouncer(self, name, settings):
        """Runs a PgBouncer in front of a database, and yields the URL through it."""
        port, folder = free_port(), self.folder
        (folder / "users.txt").write_text(f'"{self.user}" "{self.password}"\n')
        (folder / "pgbouncer.ini").write_text(
            f"[databases]\n{name} = host=127.0.0.1 port={self.port}\n[pgbouncer]\n"
            f"listen_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\n"
            f"auth_type = scram-sha-256\nauth_file = users.txt\n{settings}\n"
        )
        log, command = folder / "pgbouncer.log", [needs.program("pgbouncer"), "pgbouncer.ini"]
        with log.open("w") as output:
            process = subprocess.Popen(command, cwd=folder, stderr=output, **self._owner)
        try:
            wait_until(lambda: "process up" in log.read_text() or process.poll() is not None)
            assert process.poll() is None, log.read_text()
            yield self.url(name).replace(f":{self.port}/", f":{port}/")
        finally:
            process.kill()
            process.wait()
