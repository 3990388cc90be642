"""Compiles and runs the C programs that check vector code against plain arithmetic."""

import platform
import subprocess

import pytest

from tests.support import needs
from tests.support.paths import CHECKOUT

on_x86_linux = pytest.mark.skipif(
    (platform.system(), platform.machine()) != ("Linux", "x86_64"), reason="needs its emulators"
)


def run_driver(source, folder, compiler, *flags, emulator=()):
    """The levels of vector instructions that the program ran and found right."""
    driver = folder / "driver"
    options = ["-O2", "-Wall", "-Werror", f"-I{CHECKOUT}/games", f"-I{CHECKOUT}/ai", *flags]
    subprocess.run([needs.program(compiler), *options, CHECKOUT / source, "-o", driver], check=True)
    return subprocess.check_output([*emulator, driver], text=True).split()


def run_driver_on_arm(source, folder):
    qemu = [needs.program("qemu-aarch64")]
    return run_driver(source, folder, "aarch64-linux-gnu-gcc", "-static", emulator=qemu)
