"""Compiles this folder's inner loops, for this machine alone: they are never shipped."""

from pathlib import Path

from Cython.Build import cythonize
from setuptools import Distribution, Extension

_FLAGS = ["-O3", "-g0", "-march=native", "-fassociative-math"]
_FLAGS += ["-fno-signed-zeros", "-fno-trapping-math", "-ffinite-math-only", "-fno-wrapv"]


def compile_in_place(*modules: str) -> None:
    """Run from the root of the repository."""
    extensions = [
        Extension(
            f"ai.training.chess.{name}",
            [str(Path("ai", "training", "chess", f"{name}.py"))],
            include_dirs=["games", "ai"],
            extra_compile_args=_FLAGS,
        )
        for name in modules
    ]
    checks = {"boundscheck": False, "wraparound": False, "initializedcheck": False}
    translated = cythonize(
        extensions,
        include_path=[".", "games", "ai"],
        build_dir="build/training",
        compiler_directives={"language_level": 3, "cdivision": True, **checks},
        quiet=True,
    )
    arguments = ["--quiet", "build_ext", "--build-lib", ".", "--build-temp", "build/training"]
    distribution = Distribution({"ext_modules": translated, "script_args": arguments})
    distribution.parse_command_line()
    distribution.run_commands()
