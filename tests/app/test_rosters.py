import pytest

from plyhall.cli.token.name_list import read_roster


@pytest.mark.parametrize("delimiter", [";", "\t"])
def test_a_comma_in_a_full_name_does_not_move_the_columns(tmp_path, delimiter):
    text = "Full name;Login\nSmith, Ann, Dr;asmith\n".replace(";", delimiter)
    (path := tmp_path / "class.csv").write_text(text)
    assert read_roster(path) == ["asmith"]
