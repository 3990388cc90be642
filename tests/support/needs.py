"""Outside programs and data that some tests need. A missing one is a skip, or in CI a failure."""

import importlib
import os
import shutil
from pathlib import Path

import pytest


def missing(reason):
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


def reference_data(relative_path):
    root = os.environ.get("PLYHALL_REFERENCE_DATA")
    if not root:
        pytest.skip("set PLYHALL_REFERENCE_DATA to the folder of public test files")
    return Path(root) / relative_path


def module(name):
    try:
        return importlib.import_module(name)
    except ImportError:
        missing(f"{name} is not installed")


def program(name):
    """Debian keeps games, daemons and PostgreSQL's own programs off a user's PATH."""
    postgresql = sorted(map(str, Path("/usr/lib/postgresql").glob("*/bin")), reverse=True)
    search_path = os.pathsep.join([os.environ["PATH"], "/usr/games", "/usr/sbin", *postgresql])
    return shutil.which(name, path=search_path) or missing(f"{name} is not installed")
