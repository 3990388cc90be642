"""What mypy needs to know of Cython's pure-Python mode."""

import builtins
from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import Annotated, Any, TypeAlias, TypeVar

_T = TypeVar("_T")

int: TypeAlias = builtins.int  # noqa: A001
size_t: TypeAlias = builtins.int
uchar: TypeAlias = builtins.int
schar: TypeAlias = builtins.int
short: TypeAlias = builtins.int
ushort: TypeAlias = builtins.int
uint: TypeAlias = builtins.int
longlong: TypeAlias = builtins.int
ulonglong: TypeAlias = builtins.int
float: TypeAlias = builtins.float  # noqa: A001
double: TypeAlias = builtins.float
bint: TypeAlias = builtins.int
void: TypeAlias = None
# C code reaches a struct's fields through a pointer just as it does directly.
pointer: TypeAlias = Annotated[_T, "pointer"]
p_char: TypeAlias = Any
p_uchar: TypeAlias = Any
p_short: TypeAlias = Any
p_float: TypeAlias = Any
p_double: TypeAlias = Any

class p_int:
    def __getitem__(self, index: builtins.int) -> builtins.int: ...
    def __setitem__(self, index: builtins.int, value: builtins.int) -> None: ...
    def __add__(self, offset: builtins.int) -> p_int: ...
    def __sub__(self, other: p_int) -> builtins.int: ...

compiled: bool
gil: AbstractContextManager[None]
NULL: Any

class _NoGil(AbstractContextManager[None]):
    def __call__(self, function: _T) -> _T: ...
    def __exit__(self, *details: object) -> None: ...

nogil: _NoGil

def cclass(cls: _T) -> _T: ...
def cfunc(function: _T) -> _T: ...
def final(cls: _T) -> _T: ...
def inline(function: _T) -> _T: ...
def exceptval(value: builtins.int = ..., *, check: bool) -> Callable[[_T], _T]: ...
def declare(kind: Any, value: Any = ..., visibility: str = ...) -> Any: ...
def cast(kind: Any, value: Any) -> Any: ...
def address(value: _T) -> _T: ...
def sizeof(kind: Any) -> builtins.int: ...
