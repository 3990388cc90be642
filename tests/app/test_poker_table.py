def test_poker_is_against_full_strength_unless_a_level_is_named(shell):
    play = ["play", "King-Jack:hands=1", "--seat", "second"]
    bare = shell.run(*play, input="call\n").stdout
    assert "at full strength" in bare
    assert "AI level 8 (South)" in bare
    assert "AI level 4 (South)" in shell.run(*play, "--vs", "ai:level=4", input="call\n").stdout
