"""Recursion that no tree is too deep for."""

from collections.abc import Generator
from typing import Any, TypeAlias, TypeVar

_Result = TypeVar("_Result")

Recursive: TypeAlias = Generator[Any, Any, _Result]
"""A function that calls itself as `result = yield visit(child)`, to be run by `unwind`."""


def unwind(call: Recursive[_Result]) -> _Result:
    """Keeps the calls in progress in a list, since Python's own stack holds only a thousand."""
    calls = [call]
    answer: Any = None
    while calls:
        try:
            calls.append(calls[-1].send(answer))
            answer = None
        except StopIteration as returned:
            calls.pop()
            answer = returned.value
    result: _Result = answer
    return result
