"""Translates the declarations of a .pxd file into the text of a type stub.

Cython's own parser reads the file. Its nodes have no type annotations, so they are `Any` here.
"""

import functools
import keyword
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from Cython.Compiler.TreeFragment import parse_from_strings

BUILTIN_TYPES = {
    "void": "None",
    "char": "int",
    "bint": "bool | Any",  # Python reads a bool, but C may store any integer.
    "size_t": "int",
    "Py_ssize_t": "int",
    "double": "float",
    "object": "Any",
    "list": "Any",
    "set": "Any",
    "dict": "Any",
    "tuple": "Any",
}


class Declarations:
    """What one .pxd file declares or cimports."""

    def __init__(self, path: Path) -> None:
        self.names: dict[str, str] = {}  # The stub's statement for each module-level name.
        self.fields: dict[str, dict[str, str]] = {}  # Each cdef class's attributes and their types.
        text = path.read_text(encoding="utf-8")
        tree = parse_from_strings(path.as_posix(), text, level="module_pxd")  # type: ignore[no-untyped-call]
        for node in _statements(tree):
            self.names.update(self._translate(node))

    def _translate(self, node: Any) -> Iterator[tuple[str, str]]:
        match type(node).__name__:
            case "FromCImportStatNode":
                for _, name, alias in node.imported_names:
                    source = f"cython.cimports.{node.module_name}"
                    yield alias or name, f"from {source} import {name} as {alias or name}"
            case "CEnumDefNode":
                if node.name:
                    yield node.name, f"{node.name} = int"
                for item in node.items:
                    yield item.name, f"{item.name}: int"
            case "CStructOrUnionDefNode":
                fields = [f"{name}: {kind}" for name, kind in _fields(node.attributes or [])]
                yield node.name, f"class {node.name}(Struct): {'; '.join(fields) or '...'}"
            case "CClassDefNode":
                self.fields[node.class_name] = dict(_fields(_statements(node.body)))
                yield node.class_name, f"class {node.class_name}: ..."
            case "CTypeDefNode":
                name, kind, _ = _declared(node.base_type, node.declarator)
                yield name, f"{name} = {kind}"
            case "CVarDefNode" | "CFuncDefNode":
                for declarator in getattr(node, "declarators", None) or [node.declarator]:
                    name, kind, function = _declared(node.base_type, declarator)
                    if function:
                        yield name, f"def {name}({_parameters(function)}) -> {kind}: ..."
                    else:
                        yield name, f"{name}: {kind}"


@functools.cache
def struct_names() -> set[str]:
    """The names of the structs in all of our .pxd files."""
    texts = "\n".join(path.read_text("utf-8") for path in find("*.pxd"))
    return set(re.findall(r"\b(?:struct|union) (\w+):", texts))


def find(pattern: str) -> list[Path]:
    """The matching files in the folders that hold compiled modules."""
    return [path for root in ("games", "ai") for path in Path(root).rglob(pattern)]


def _statements(node: Any) -> Iterator[Any]:
    """The statements in a node, including those inside `cdef extern` blocks."""
    if hasattr(node, "stats"):
        for statement in node.stats:
            yield from _statements(statement)
    elif type(node).__name__ in {"ModuleNode", "CDefExternNode"}:
        yield from _statements(node.body)
    else:
        yield node


def _fields(statements: Any) -> Iterator[tuple[str, str]]:
    for node in statements:
        for declarator in getattr(node, "declarators", []):
            name, kind, function = _declared(node.base_type, declarator)
            if not function:
                yield name, kind


def _parameters(function: Any) -> str:
    parameters = []
    for index, parameter in enumerate(function.args):
        name, kind, _ = _declared(parameter.base_type, parameter.declarator)
        name = name if name and not keyword.iskeyword(name) else f"_{index}"
        parameters.append(f"{name}: {kind}{' = ...' if parameter.default else ''}")
    return ", ".join(parameters)


def _declared(base_type: Any, declarator: Any) -> tuple[str, str, Any]:
    """The name, the Python type and, for a function, the node that holds its parameters."""
    depth, function = 0, None
    while hasattr(declarator, "base"):
        if hasattr(declarator, "args"):
            function = declarator
        elif type(declarator).__name__ in {"CPtrDeclaratorNode", "CArrayDeclaratorNode"}:
            depth += 1
        declarator = declarator.base
    base_type = getattr(base_type, "base_type", base_type)  # Drops `const`.
    name = getattr(base_type, "name", None) or "object"
    kind = ".".join([*getattr(base_type, "module_path", []), BUILTIN_TYPES.get(name, name)])
    if depth and name in {"void", "char"}:
        kind = "Any"  # Such a pointer converts to and from other pointers, and bytes.
    elif name not in struct_names():
        for _ in range(depth):
            kind = f"Pointer[{kind}]"
    return declarator.name, kind, function
