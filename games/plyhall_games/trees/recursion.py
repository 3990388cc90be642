"""A trampoline: recursion by generators, without Python's limit on depth."""

from collections.abc import Generator
from typing import Any, TypeAlias, TypeVar

_Result = TypeVar("_Result")

Recursive: TypeAlias = Generator[Any, Any, _Result]
"""A function that calls itself as `result = yield visit(child)`, to be run by `unwind`."""


def unwind(call: Recursive[_Result]) -> _Result:
    """Runs a recursive generator to its result, keeping the calls in progress in a list."""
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
