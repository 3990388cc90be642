"""Installed copies must work with no checkout in sight. They borrow only our dependencies."""

import importlib.metadata
import os
import re
import shutil
import subprocess
import sys
import sysconfig
import tomllib
import venv
from pathlib import Path

import pytest
import typer

from tests.support import needs
from tests.support.compose import dockerfile_stages
from tests.support.paths import CHECKOUT
from tests.support.processes import read_until

PRODUCTS = shutil.ignore_patterns(
    ".*", "build", "dist", "*.so", "*.pyd", "*.egg-info", "__pycache__", "node_modules"
)


def run(*command, **options):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def install(folder, **environment):
    """Builds an sdist and a wheel from that, and returns the installed command."""
    needs.module("build")
    source = shutil.copytree(CHECKOUT, folder / "source", ignore=PRODUCTS)
    flags = ["--no-isolation", "--skip-dependency-check", "--outdir", folder]
    run(sys.executable, "-m", "build", *flags, source, env=os.environ | environment)
    shutil.rmtree(source)
    venv.create(folder / "venv")
    command = borrow_dependencies(folder / "venv")
    python = Path(command[0]).with_name("python")
    wheel = next(folder.glob("*.whl"))
    flags = ["--no-deps", "--no-index", "--no-compile"]
    run(sys.executable, "-m", "pip", "--python", python, "install", *flags, wheel)
    return command


def borrow_dependencies(environment):
    """Returns the virtual environment's command."""
    paths = sysconfig.get_paths("venv", vars={"base": environment, "platbase": environment})
    Path(paths["purelib"], "dependencies.pth").write_text(str(Path(typer.__file__).parents[1]))
    return [str(Path(paths["scripts"], "plyhall"))]


def lend_compiled_modules(folder):
    """Saves minutes. The chess guides are not lent, to show that the build finds its headers."""
    platform = f"{sysconfig.get_platform()}-{sys.implementation.cache_tag}"
    chess_guides = shutil.ignore_patterns("chess.*", "chess_*")
    for ours, theirs in (("c", "c"), ("inplace", f"lib.{platform}")):
        if (CHECKOUT / "build" / ours).is_dir():
            shutil.copytree(
                CHECKOUT / "build" / ours, folder / "build" / theirs, ignore=chess_guides
            )


def build_as_the_dockerfile_does(root):
    """Runs its first stage below `root`, and returns the installed command."""
    needs.module("build")
    compiler = root / "cc"
    compiler.write_text(f'#!/bin/sh\nexec {sysconfig.get_config_var("CC")} "$@" -O0')  # Quicker.
    compiler.chmod(0o755)
    environment = os.environ | {"CC": str(compiler), "PIP_NO_INDEX": "1", "PIP_NO_DEPS": "1"}
    environment["PATH"] = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    let_in = (CHECKOUT / ".dockerignore").read_text().splitlines()
    for keyword, rest in dockerfile_stages()[0]:
        if keyword == "WORKDIR":
            (folder := root / rest[1:]).mkdir()
            lend_compiled_modules(folder)
        elif keyword == "ENV":
            environment |= dict(setting.split("=") for setting in rest.split())
        elif keyword == "COPY":
            *sources, target = rest.split()
            for source in sources:
                assert f"!{source}" in let_in
                if (CHECKOUT / source).is_dir():
                    shutil.copytree(CHECKOUT / source, folder / target, ignore=PRODUCTS)
                else:
                    shutil.copy(CHECKOUT / source, folder / target)
        else:
            assert keyword == "RUN"
            run("sh", "-c", re.sub(" /opt/", f" {root}/opt/", rest), cwd=folder, env=environment)
    shutil.rmtree(folder)
    return borrow_dependencies(root / "opt/plyhall")


def files_lacking(environment):
    """Those of our packages that an installation is without: sources, headers and data alike."""
    (installed,) = environment.glob("lib/*/site-packages")
    lacking = []
    for package in (file.parent for file in CHECKOUT.glob("*/plyhall*/__init__.py")):
        for folder, folders, names in os.walk(package):
            folders[:] = set(folders) - PRODUCTS(folder, folders)
            place = Path(folder).relative_to(package.parent)
            wanted = [place / name for name in set(names) - PRODUCTS(folder, names)]
            lacking += [file for file in wanted if not (installed / file).exists()]
    return lacking


def test_whatever_is_imported_is_a_dependency():
    """The copies below could borrow a development tool, which the image would lack."""
    project = tomllib.loads((CHECKOUT / "pyproject.toml").read_text())["project"]
    declared = {re.match(r"[\w-]+", each)[0] for each in project["dependencies"]}
    providers = importlib.metadata.packages_distributions()
    sources = "\n".join(file.read_text() for file in CHECKOUT.glob("*/plyhall*/**/*.py"))
    statements = re.findall(
        r"^ *(?:import (\w+)[\w.]*(?: as \w+)?$|from (\w+)\S* import )", sources, re.M
    )
    imported = {plain or partial for plain, partial in statements}
    # A module that imports cython is compiled, and then imports it no longer.
    for name in imported - sys.stdlib_module_names - {"cython"}:
        owners = {each.lower().replace("_", "-") for each in providers.get(name, ())}
        assert name.startswith("plyhall") or owners & declared, name


@pytest.mark.timeout(900)
def test_the_dockerfile_builds_from_only_what_it_copies(shell):
    shell.command = build_as_the_dockerfile_does(shell.folder)
    assert files_lacking(shell.folder / "opt/plyhall") == []
    (shell.folder / "msgspec.py").write_text("raise SystemExit('the working folder shadows ours')")
    assert "AI level 4 (Black) plays" in shell.run("play", "chess", input="e4\n").stdout


@pytest.mark.timeout(600)
def test_the_sdist_is_whole_and_a_client_needs_no_compiler(shell):
    _, url = shell.serve(workers=1)
    shell.command = install(shell.folder, PLYHALL_CLIENT_ONLY="1", CC="no-such-compiler")
    assert files_lacking(shell.folder / "venv") == []
    away = {"home": "laptop"}
    first = shell.run("play", "chess", "--server", url, input="e4\n", **away).stdout
    assert "AI level 4 (Black) plays" in first
    table = first.split("Table ")[1][:12]
    assert "resigned" in shell.run("join", table, "--server", url, input="resign\n", **away).stdout
    assert "Moves so far: e4" in shell.run("watch", table, "--server", url, **away).stdout

    example = CHECKOUT / "clients/examples/random_bot.py"
    bot = shell.start(
        "bot", "tictactoe", "--player", f"py:{example}", "--as", "b", "--server", url, **away
    )
    read_until(bot.stderr, "online")
    game = shell.start(
        "play", "tictactoe", "--vs", "user:b", "--seat", "2", "--server", url, **away
    )
    read_until(game.stdout, "b (X) plays")

    for command in (
        ["play", "chess"],
        ["serve"],
        ["perft", "chess", 1],
        ["uci"],
        ["match", "chess", "ai", "ai"],
    ):
        assert "compiled modules" in shell.complaint(*command, **away)
