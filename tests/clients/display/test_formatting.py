import typing

import msgspec
import pytest

from plyhall_clients.display import formatting
from tests.support.formatting import CASES


@pytest.mark.parametrize(("name", "values", "text"), CASES, ids=[text for *_, text in CASES])
def test_the_terminal_words_things_as_the_page_does(name, values, text):
    function = getattr(formatting, name)
    *types, _ = typing.get_type_hints(function).values()
    assert function(*map(msgspec.convert, values, types)) == text
