from plyhall_ai.search.alphabeta.time_manager import TimeManager


def factor_after(*depths):
    time_manager = TimeManager()
    return [time_manager.after_depth(*depth) for depth in depths][-1]


def test_an_unstable_a_contested_or_a_worsening_move_gets_more_time():
    steady = [("e2e4", 20, 0.8)] * 8
    assert factor_after(*steady) < 1
    for last in [("d2d4", 20, 0.8), ("e2e4", 20, 0.3), ("e2e4", -30, 0.8)]:
        assert factor_after(*steady, last) > 1.4 * factor_after(*steady)
