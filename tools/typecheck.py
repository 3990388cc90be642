"""Runs mypy, after teaching it what the .pxd files declare. Arguments are passed on to mypy.

Two things are generated. build/typecheck/stubs holds a `cython.cimports` stub for every .pxd file.
build/typecheck/shadows holds a copy of every compiled module, which mypy reads in place of the
original. The copy also has the names and class attributes of the module's own .pxd, on lines that
keep every line number as it was.
"""

import ast
import re
import shutil
import subprocess
import symtable
import sys
from pathlib import Path

import Cython

from tools.pxd import Declarations, find, struct_names

STUBS = Path("build/typecheck/stubs/cython")
SHADOWS = Path("build/typecheck/shadows")
CYTHON_INCLUDES = Path(Cython.__file__).with_name("Includes")
# It matches the empty string before such an import, where another statement can be put.
IMPORTS_CYTHON = re.compile(r"^(?=(?:import|from) cython\b)", re.MULTILINE)
POINTER = re.compile(r"\b(?:cython\.)?pointer\[([\w.]+)\]")
MEMORYVIEW = re.compile(r"[\w.]+\[(?::, )*::1\]")
PRELUDE = "from typing import Any; from cython import Pointer, Struct"
# A C array type, such as `cython.int[64]`, is no type to mypy, and a raw pointer's target is `Any`.
DISABLED_CHECKS = '# mypy: disable-error-code="misc, no-any-return, valid-type"'


def module_name(path: Path) -> str:
    """A package is imported from its root, and a training script from the repository."""
    parts = path.with_suffix("").parts
    return ".".join(parts[1:] if parts[1].startswith("plyhall") else parts)


def global_names(source: str) -> set[str]:
    symbols = symtable.symtable(source, "<source>", "exec").get_symbols()
    return {symbol.get_name() for symbol in symbols if symbol.is_assigned() or symbol.is_imported()}


def stub_text(module: str, declarations: Declarations, source: str) -> str:
    """What the .py implements is taken from there, since its annotations say more."""
    definitions = (ast.FunctionDef, ast.ClassDef)
    implemented = {node.name for node in ast.parse(source).body if isinstance(node, definitions)}
    lines = ["# mypy: ignore-errors", PRELUDE, f"__all__ = {list(declarations.names)}"]
    for name, statement in declarations.names.items():
        lines.append(f"from {module} import {name}" if name in implemented else statement)
    return "\n".join(lines) + "\n"


def typed_attributes(definition: ast.ClassDef) -> set[str]:
    """The attributes that the class annotates itself."""
    return {
        ast.unparse(node.target).removeprefix("self.")
        for node in ast.walk(definition)
        if isinstance(node, ast.AnnAssign)
        and (node in definition.body or isinstance(node.target, ast.Attribute))
    }


def with_declarations(module: str, declarations: Declarations, source: str) -> str:
    """Adds the class attributes and the names that Cython takes from the module's own .pxd."""
    lines = [*source.split("\n"), ""]
    for node in ast.parse(source).body:
        if isinstance(node, ast.ClassDef) and node.name in declarations.fields:
            typed = typed_attributes(node)
            fields = [
                f"{name}: {kind}"
                for name, kind in declarations.fields[node.name].items()
                if name not in typed
            ]
            # The formatter leaves a blank line after every class.
            lines[node.end_lineno or 0] += "    " + "; ".join(fields)
    text = "\n".join(lines)
    if names := sorted(declarations.names.keys() - global_names(source)):
        return add_import(text, f"from cython.cimports.{module} import {', '.join(names)}")
    return text


def add_import(source: str, statement: str) -> str:
    return IMPORTS_CYTHON.sub(f"{statement}; ", source, count=1)


def with_python_types(source: str) -> str:
    """Respells the C types that no stub can express: memoryviews, and pointers to numbers."""

    def respell(pointer: re.Match[str]) -> str:
        if pointer[1].rpartition(".")[2] in struct_names():
            return pointer[0]
        return "Any" if pointer[1].endswith("char") else f"Pointer[{pointer[1]}]"

    source = POINTER.sub(respell, MEMORYVIEW.sub("Any", source))
    return f"{add_import(source, PRELUDE)}\n{DISABLED_CHECKS}\n"


def write(path: Path, text: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")


def write_stub(module: str, text: str) -> None:
    path = Path("cimports", *module.split(".")).with_suffix(".pyi")
    write(STUBS / path, text)
    for package in path.parents[:-1]:
        (STUBS / package / "__init__.pyi").touch()


def generate() -> dict[Path, Path]:
    """Writes the stubs and the shadows. Returns the file to check for each Python source."""
    shutil.rmtree(SHADOWS.parent, ignore_errors=True)
    write(STUBS / "__init__.pyi", Path(__file__).with_name("cython_stub.pyi").read_text("utf-8"))
    for pxd in CYTHON_INCLUDES.glob("libc/[a-z]*.pxd"):
        write_stub(f"libc.{pxd.stem}", stub_text("", Declarations(pxd), ""))
    sources = {path: path.read_text("utf-8") for path in find("*.py")}
    for pxd in find("*.pxd"):
        module, declarations, path = module_name(pxd), Declarations(pxd), pxd.with_suffix(".py")
        write_stub(module, stub_text(module, declarations, sources.get(path, "")))
        if path in sources:
            sources[path] = with_declarations(module, declarations, sources[path])
    files = {}
    for path, text in sources.items():
        files[path] = path
        if IMPORTS_CYTHON.search(text):
            files[path] = SHADOWS / path
            write(files[path], with_python_types(text))
    return files


def main() -> int:
    files = generate()
    mypy: list[str | Path] = ["mypy", *sys.argv[1:]]
    for path, shadow in files.items():
        if shadow != path:
            mypy += ["--shadow-file", path, shadow]
    # Ruff's check for undefined names needs the shadows too, so `ruff check` leaves it to this.
    ruff = ["ruff", "check", "--quiet", "--isolated", "--select", "F821", *files.values()]
    return max(subprocess.call([sys.executable, "-m", *command]) for command in (ruff, mypy))


if __name__ == "__main__":
    sys.exit(main())
