"""The real `plyhall` command, in processes of its own."""

import contextlib
import json
import os
import select
import subprocess
import sys

import psutil

COMMAND = [sys.executable, "-m", "plyhall"]


class Shell:
    """Runs commands in one home, and ends whatever they leave behind."""

    def __init__(self, folder):
        self.command = COMMAND
        self.folder = folder
        self.home = folder / "home"
        self._processes = []
        self._homes = {self.home}

    def start(self, *arguments, home=None, env=None, **options):
        self._homes.add(home := self.folder / (home or "home"))
        pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
        process = subprocess.Popen(
            [*self.command, *map(str, arguments)],
            cwd=self.folder,
            env={**os.environ, "PLYHALL_HOME": str(home), **(env or {})},
            encoding="utf-8",
            bufsize=1,
            **{**pipes, **options},
        )
        self._processes.append(process)
        return process

    def run(self, *arguments, input="", status=0, **options):
        process = self.start(*arguments, **options)
        out, err = process.communicate(input, timeout=100)
        assert process.returncode == status, out + err
        return subprocess.CompletedProcess(arguments, status, out, err)

    def json(self, *arguments, **options):
        output = self.run(*arguments, "--json", **options).stdout
        return [json.loads(line) for line in output.splitlines()]

    def complaint(self, *arguments, **options):
        """The one line that a user's mistake gives."""
        (line,) = self.run(*arguments, status=2, **options).stderr.splitlines()
        return line

    def serve(self, *arguments, port=0, workers=0, **options):
        """The process and its address, once it is ready."""
        process = self.start("serve", "--port", port, "--workers", workers, *arguments, **options)
        line = process.stdout.readline()
        assert line.startswith("Serving at "), process.stderr.read()
        return process, line.split()[-1]

    def record(self, home=None):
        return json.loads(((home or self.home) / "server.json").read_text())

    def close(self):
        for process in self._processes:
            with contextlib.suppress(BrokenPipeError), process:
                process.kill()
        private = [each for home in self._homes for each in home.glob("own-games/*")]
        for home in (*self._homes, *private):
            with contextlib.suppress(FileNotFoundError, psutil.Error):
                server = psutil.Process(self.record(home)["pid"])
                if server.environ().get("PLYHALL_HOME") == str(home.resolve()):
                    server.kill()


def read_until(stream, text):
    """All that comes, up to the end of the first line with `text` in it."""
    lines = []
    while not lines or text not in lines[-1]:
        lines.append(stream.readline())
        assert lines[-1], f"no {text!r} in: {''.join(lines)}"
    return "".join(lines)


def tell(process, line):
    print(line, file=process.stdin, flush=True)


def wait_for_exit(pid):
    """It is not our child, and in a container nobody may reap it, so it may stay a zombie."""
    try:
        descriptor = os.pidfd_open(pid)
    except ProcessLookupError:
        return
    assert select.select([descriptor], [], [], 30)[0]
    os.close(descriptor)
