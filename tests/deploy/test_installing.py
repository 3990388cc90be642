"""An installed copy of plyhall is complete, and works without the checkout."""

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

GENERATED = shutil.ignore_patterns(
    ".*", "build", "dist", "*.so", "*.pyd", "*.egg-info", "__pycache__", "node_modules"
)


@pytest.fixture(autouse=True)
def hide_the_checkout(monkeypatch):
    monkeypatch.delenv("PYTHONPATH", raising=False)


def run(*command, **options):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def build_wheel(folder, *flags, **environment):
    """Builds an sdist from a copy of the tracked files, and a wheel from that sdist."""
    needs.module("build")
    if not (CHECKOUT / ".git").exists():
        needs.missing("this is not a git checkout")
    source = folder / "source"
    for name in run(needs.program("git"), "ls-files", "-z", cwd=CHECKOUT).split("\0"):
        if (CHECKOUT / name).is_file():
            (source / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(CHECKOUT / name, source / name)
    command = [sys.executable, "-m", "build", *flags, "--outdir", folder, source]
    run(*command, env=os.environ | environment)
    shutil.rmtree(source)
    return next(folder.glob("*.whl"))


def install(wheel, environment, *flags):
    """Installs the wheel into a new virtual environment."""
    venv.create(environment)
    pip = [sys.executable, "-m", "pip", "--python", environment]
    run(*pip, "install", "--no-compile", *flags, wheel)


def link_dependencies(environment):
    """Lets a virtual environment import the libraries of the one that runs the tests."""
    (installed,) = environment.glob("lib/*/site-packages")
    (installed / "dependencies.pth").write_text(str(Path(typer.__file__).parents[1]))


def unoptimized_compiler(folder):
    """Writes a script that runs the C compiler at -O0, which saves minutes."""
    compiler = folder / "cc"
    compiler.write_text(f'#!/bin/sh\nexec {sysconfig.get_config_var("CC")} "$@" -O0')
    compiler.chmod(0o755)
    return str(compiler)


def reuse_compiled_modules(folder):
    """Saves minutes. The NNUE is left out, to show that the build finds its headers."""
    platform = f"{sysconfig.get_platform()}-{sys.implementation.cache_tag}"
    nnue = shutil.ignore_patterns("nnue")
    for ours, theirs in (("c", "c"), ("inplace", f"lib.{platform}")):
        if (CHECKOUT / "build" / ours).is_dir():
            shutil.copytree(CHECKOUT / "build" / ours, folder / "build" / theirs, ignore=nnue)


def build_as_the_dockerfile_does(root):
    """Runs the Dockerfile's first stage below `root`."""
    needs.module("build")
    environment = os.environ | {"PIP_NO_INDEX": "1", "PIP_NO_DEPS": "1"}
    environment["CC"] = unoptimized_compiler(root)
    environment["PATH"] = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    allowed = (CHECKOUT / ".dockerignore").read_text().splitlines()
    for keyword, rest in dockerfile_stages()[0]:
        if keyword == "WORKDIR":
            (folder := root / rest[1:]).mkdir()
            reuse_compiled_modules(folder)
        elif keyword == "ENV":
            environment |= dict(setting.split("=") for setting in rest.split())
        elif keyword == "COPY":
            *sources, target = rest.split()
            for source in sources:
                assert f"!{source}" in allowed
                if (CHECKOUT / source).is_dir():
                    shutil.copytree(CHECKOUT / source, folder / target, ignore=GENERATED)
                else:
                    shutil.copy(CHECKOUT / source, folder / target)
        else:
            assert keyword == "RUN"
            run("sh", "-c", re.sub(" /opt/", f" {root}/opt/", rest), cwd=folder, env=environment)
    shutil.rmtree(folder)
    link_dependencies(root / "opt/plyhall")


def missing_files(environment):
    """The sources, headers and data files of our packages that an installation lacks."""
    (installed,) = environment.glob("lib/*/site-packages")
    missing = []
    for package in (file.parent for file in CHECKOUT.glob("*/plyhall*/__init__.py")):
        for folder, folders, names in os.walk(package):
            folders[:] = set(folders) - GENERATED(folder, folders)
            place = Path(folder).relative_to(package.parent)
            wanted = [place / name for name in set(names) - GENERATED(folder, names)]
            missing += [file for file in wanted if not (installed / file).exists()]
    return missing


def test_whatever_is_imported_is_a_dependency():
    """The copies below could import a development tool, which the image would lack."""
    project = tomllib.loads((CHECKOUT / "pyproject.toml").read_text())["project"]
    required = project["dependencies"] + project["optional-dependencies"]["openspiel"]
    declared = {re.match(r"[\w-]+", each)[0] for each in required}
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
    build_as_the_dockerfile_does(shell.folder)
    shell.command = [str(shell.folder / "opt/plyhall/bin/plyhall")]
    assert missing_files(shell.folder / "opt/plyhall") == []
    (shell.folder / "msgspec.py").write_text("raise SystemExit('the working folder shadows ours')")
    assert "(Black) plays" in shell.run("play", "chess", input="e4\n").stdout


@pytest.mark.skipif(not os.environ.get("CI"), reason="compiles and downloads for minutes; set CI=1")
@pytest.mark.timeout(1200)
def test_a_clean_copy_builds_installs_and_plays(shell):
    """Nothing is reused: pip fetches the build tools and the dependencies, as it does for users."""
    constraints = CHECKOUT / "constraints.txt"
    compiler = unoptimized_compiler(shell.folder)
    wheel = build_wheel(shell.folder, "--dependency-constraints-txt", constraints, CC=compiler)
    environment = shell.folder / "venv"
    install(wheel, environment, "--constraint", constraints)
    assert missing_files(environment) == []
    suffixes = {file.suffix for file in environment.glob("lib/*/site-packages/plyhall*/**/*")}
    assert suffixes >= {".so", ".bin", ".tcss", ".html", ".js"}
    shell.command = [str(environment / "bin/plyhall")]
    assert "(Black) plays" in shell.run("play", "chess", input="e4\n").stdout


@pytest.mark.timeout(600)
def test_the_sdist_is_whole_and_a_client_needs_no_compiler(shell):
    _, url = shell.serve(workers=1)
    offline = ["--no-isolation", "--skip-dependency-check"]
    wheel = build_wheel(shell.folder, *offline, PLYHALL_CLIENT_ONLY="1", CC="no-such-compiler")
    install(wheel, shell.folder / "venv", "--no-deps", "--no-index")
    link_dependencies(shell.folder / "venv")
    shell.command = [str(shell.folder / "venv/bin/plyhall")]
    assert missing_files(shell.folder / "venv") == []
    away = {"home": "laptop"}
    first = shell.run("play", "chess", "--server", url, input="e4\n", **away).stdout
    assert "(Black) plays" in first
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
