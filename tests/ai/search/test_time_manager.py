from plyhall_ai.search.alphabeta.time_manager import Pacing


def factor_after(*depths):
    pacing = Pacing()
    return [pacing.after_depth(*depth) for depth in depths][-1]


def test_a_wavering_a_rivalled_or_a_worsening_move_gets_more_time():
    steady = [("e2e4", 20, 0.8)] * 8
    assert factor_after(*steady) < 1
    for last in [("d2d4", 20, 0.8), ("e2e4", 20, 0.3), ("e2e4", -30, 0.8)]:
        assert factor_after(*steady, last) > 1.4 * factor_after(*steady)
