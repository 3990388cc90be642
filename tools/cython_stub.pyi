"""What mypy needs to know of Cython's pure-Python mode."""

import builtins
from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import Annotated, Any, Self, TypeAlias, TypeVar, overload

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

class Pointer(list[_T]):
    """A pointer to numbers, or an array of them, which converts to a list. Only mypy sees it."""

    def __add__(self, offset: builtins.int) -> Self: ...  # type: ignore[override]
    def __iadd__(self, offset: builtins.int) -> Self: ...  # type: ignore[override]
    def __sub__(self, other: Self | builtins.int) -> Any: ...

class Struct:
    """The base of every C struct. Only mypy sees it.

    It also stands for a pointer to the struct and an array of them, because Cython reaches a field
    through a pointer just as it does directly.
    """

    def __init__(self, *fields: Any) -> None: ...
    def __getitem__(self, index: Any) -> Self: ...
    def __setitem__(self, index: Any, value: Self) -> None: ...
    def __add__(self, offset: builtins.int) -> Self: ...
    def __sub__(self, other: Self | builtins.int) -> Any: ...

_Struct = TypeVar("_Struct", bound=Struct)

pointer: TypeAlias = Annotated[_T, "pointer"]
p_int: TypeAlias = Pointer[builtins.int]
p_uint: TypeAlias = p_int
p_short: TypeAlias = p_int
p_ushort: TypeAlias = p_int
p_longlong: TypeAlias = p_int
p_ulonglong: TypeAlias = p_int
p_float: TypeAlias = Pointer[builtins.float]
p_double: TypeAlias = p_float
# These convert to and from bytes, or other pointers.
p_char: TypeAlias = Any
p_schar: TypeAlias = Any
p_uchar: TypeAlias = Any
p_void: TypeAlias = Any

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
@overload
def declare(kind: type[_Struct], value: Any = ...) -> _Struct: ...
@overload
def declare(kind: Any, value: Any = ..., visibility: str = ...) -> Any: ...
def cast(kind: Any, value: Any) -> Any: ...
@overload
def address(value: _Struct) -> _Struct: ...
@overload
def address(value: object) -> Any: ...
def sizeof(kind: Any) -> builtins.int: ...
