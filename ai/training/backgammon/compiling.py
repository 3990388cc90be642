"""Compiles one of this folder's inner loops, which are never shipped."""

import importlib
import sys
import tempfile
from pathlib import Path
from types import ModuleType

from Cython.Build import cythonize
from setuptools import Distribution, Extension

from plyhall_ai.games.backgammon.network import WEIGHTS_FILE

_HERE = Path(__file__).resolve().parent
_ROOTS = [str(_HERE.parents[2] / part) for part in ("games", "ai")]


def compiled(name: str) -> ModuleType:
    headers = [*_ROOTS, str(WEIGHTS_FILE.parent)]
    source = Extension(name, [str(_HERE / f"{name}.py")], headers, extra_compile_args=["-O3"])
    directives = {"language_level": 3, "cdivision": True}
    with tempfile.TemporaryDirectory() as folder:
        extensions = cythonize(
            [source],
            include_path=_ROOTS,
            build_dir=folder,
            compiler_directives=directives,
            quiet=True,
        )
        arguments = ["-q", "build_ext", "--build-lib", folder, "--build-temp", folder]
        distribution = Distribution({"ext_modules": extensions, "script_args": arguments})
        distribution.parse_command_line()
        distribution.run_commands()
        sys.path.insert(0, folder)
        return importlib.import_module(name)
