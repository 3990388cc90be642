"""Compiles every module that imports `cython`. All other settings are in pyproject.toml.

`PLYHALL_CHECKED=1 python setup.py build` makes a copy of the packages, in build/checked/lib, whose
compiled modules check every index and pointer. It needs gcc, and is for `python -m tests.fuzzing`.
"""

import gc
import os
import re
import sys
import warnings
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import count
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

# Its notice about editable installs would be the first thing that `make run` shows a new user.
warnings.filterwarnings("ignore", message="Editable installation")

ROOTS = ["games", "ai"]
HEADERS = [str(header) for root in ROOTS for header in Path(root).glob("plyhall_*/**/*.h")]
IMPORTS_CYTHON = re.compile(r"^(import|from) cython\b", re.MULTILINE)
# Cython's own support code, such as its memoryviews, is compiled once, into this module.
CYTHON_UTILITIES = "plyhall_games.core.cython_utilities"
JOBS = min(os.cpu_count() or 1, 16)  # Windows refuses a pool of more than 61 processes.

CHECKED = bool(os.environ.get("PLYHALL_CHECKED"))
# Cython checks only its own buffers, and most of our memory is C arrays and pointers.
SANITIZERS = "-fsanitize=address,bounds,shift,integer-divide-by-zero"

# Most of a build goes on the code that connects each module to Python, where little time is spent
# afterwards. These flags make it call Python's functions in place of Cython's inlined copies.
SHORTER_BUILD_FLAGS = [
    "-DCYTHON_FAST_THREAD_STATE=0",
    "-DCYTHON_USE_PYLONG_INTERNALS=0",
    "-DCYTHON_USE_UNICODE_INTERNALS=0",
    # Cython marks what runs once, at import, with this. Compilers but gcc ignore the attribute.
    '-DCYTHON_SMALL_CODE=__attribute__((cold,optimize("O0")))',
    "-w",  # Nobody can mend a warning about generated code, and looking for them takes time.
]


def compiled_modules() -> list[Extension]:
    return [
        Extension(
            ".".join(source.relative_to(root).with_suffix("").parts),
            [source.as_posix()],
            include_dirs=ROOTS,
            depends=HEADERS,
        )
        for root in ROOTS
        for source in sorted(Path(root).glob("plyhall_*/**/*.py"))
        if IMPORTS_CYTHON.search(source.read_text(encoding="utf-8"))
    ]


def show_progress(step: str, done: int, total: int) -> None:
    if sys.stderr.isatty():
        end = "\n" if done == total else "\r"
        print(f"{step}: {done} of {total} modules", end=end, file=sys.stderr, flush=True)


def translate_to_c() -> list[Extension]:
    translate = partial(
        cythonize,
        include_path=ROOTS,
        build_dir="build/checked/c" if CHECKED else "build/c",
        quiet=True,
        shared_utility_qualified_name=CYTHON_UTILITIES,
        compiler_directives={
            "language_level": 3,
            "boundscheck": CHECKED,
            "wraparound": False,
            "initializedcheck": CHECKED,
            "cdivision": True,
            "auto_pickle": False,
            "binding": False,  # Signatures for `inspect` would only lengthen the build.
        },
    )
    modules, translated = [Extension(CYTHON_UTILITIES, []), *compiled_modules()], []
    # Cython makes little garbage, and looking for it took a quarter of its time.
    with ProcessPoolExecutor(JOBS, initializer=gc.disable) as pool:
        for module in pool.map(translate, modules):
            translated += module
            show_progress("Translating to C", len(translated), len(modules))
    return translated


class IncrementalBuild(build_ext):
    """Builds in parallel and in fixed folders, so that an edit recompiles one module."""

    def finalize_options(self) -> None:
        super().finalize_options()
        self.parallel = JOBS
        self.finished = count(1)
        if self.inplace or self.editable_mode:
            self.build_temp = "build/objects"
            self.build_lib = "build/inplace"

    def build_extensions(self) -> None:
        if self.compiler.compiler_type != "msvc":
            flags = ["-O1", "-g1", SANITIZERS] if CHECKED else ["-O3", "-g0"]
            flags += SHORTER_BUILD_FLAGS
            # On arm64, fused multiplications would give other results, and so other moves.
            flags.append("-ffp-contract=off")
            if self.plat_name.endswith(("x86_64", "amd64")):
                flags.append("-mpopcnt")  # Every x86-64 processor since 2009 has it.
            for extension in self.extensions:
                # Cython's support code is the largest module, and no search waits for it.
                own_flags = ["-O1"] if extension.name == CYTHON_UTILITIES else []
                extension.extra_compile_args = flags + own_flags
                extension.extra_link_args = [SANITIZERS] if CHECKED else []
        super().build_extensions()

    def build_extension(self, ext: Extension) -> None:
        super().build_extension(ext)
        show_progress("Compiling", next(self.finished), len(self.extensions))


# On macOS and Windows, each of the pool's processes imports this file again.
if __name__ == "__main__":
    # Someone who only connects to servers needs no compiled module, and so no C compiler.
    if os.environ.get("PLYHALL_CLIENT_ONLY"):
        setup()
    else:
        checked_folders = {"build_base": "build/checked", "build_lib": "build/checked/lib"}
        setup(
            ext_modules=translate_to_c(),
            cmdclass={"build_ext": IncrementalBuild},
            options={"build": checked_folders} if CHECKED else {},
        )
