from types import SimpleNamespace

from plyhall_server.tournaments import wave_size


def test_waves_grow_on_an_idle_server_and_shrink_on_a_busy_one(monkeypatch):
    clocks = {"wall": 0.0, "cpu": 0.0}
    fake = SimpleNamespace(monotonic=lambda: clocks["wall"], thread_time=lambda: clocks["cpu"])
    monkeypatch.setattr(wave_size, "time", fake)
    waves = wave_size.WaveSize()

    def after_many(busy_share, waiting):
        size = 0
        for _ in range(30):
            clocks["wall"] += 1
            clocks["cpu"] += busy_share
            size = waves.next(min(size, waiting))
        return size

    assert after_many(0.1, waiting=3) == 20
    assert after_many(0.1, waiting=500) == 100
    assert after_many(0.9, waiting=500) == 5
