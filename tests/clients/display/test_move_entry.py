import pytest

from plyhall_clients.display.move_entry import entry_for
from plyhall_clients.text_ui.board import pieces_text
from plyhall_games.catalog import load_game
from plyhall_games.core.game import state_after
from tests.support.boards import SPECS, update_at, updates_of

BACKGAMMON = load_game("backgammon")


@pytest.mark.parametrize("spec", SPECS)
def test_every_move_is_a_button_or_can_be_picked_on_the_board(spec):
    for update in updates_of(spec):
        buttons = entry_for(update).off_board_moves
        for choice in set(update.choices[:: 1 + len(update.choices) // 12]) - set(buttons):
            entry = entry_for(update)
            for step in choice.steps:
                assert entry.needs_menu() or entry.pick(step)
            assert entry.finished() == choice or (entry.needs_menu() and choice in entry.candidates)


def test_a_whole_game_of_backgammon_is_entered_one_checker_at_a_time():
    """Whichever way a person goes on, it ends in a legal play, from the bar to bearing off."""
    steps_seen = set()
    for update in updates_of("backgammon", every=2, most=200):
        for choose in (min, max):
            entry = entry_for(update)
            while not entry.off_board_moves and not (entry.steps and entry.finished()):
                assert entry.pick(choose(entry.next_steps))
            steps_seen.update(entry.steps)
    assert {"bar", "off"} <= steps_seen


def test_a_play_is_typed_in_parts_in_any_order_and_undone():
    entry = entry_for(update_at(BACKGAMMON, state_after(BACKGAMMON, None, ["31"])))
    assert entry.enter_text("24/23") is None
    entry.undo()
    assert entry.enter_text("6/5") is None
    assert pieces_text(entry.board, 0) == "1 on 5, 4 on 6, 3 on 8, 5 on 13, 2 on 24"
    assert "8/5" in entry.completions("8")
    assert entry.enter_text("8/5") == "8/5 6/5"


def test_a_word_is_typed_by_its_beginning():
    game = load_game("kuhn")
    entry = entry_for(update_at(game, state_after(game, None, ["K", "J"])))
    assert [entry.enter_text(text) for text in ("B", "ch", "x")] == ["bet", "check", "x"]
