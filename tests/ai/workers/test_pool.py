import asyncio
import os
import subprocess
import sys

import psutil
import pytest

from plyhall_ai.core.cores import available_cores
from plyhall_ai.workers.local.pool import Pool
from plyhall_protocol.jobs.job import Job, JobFailed, Priority, SearchLimits

QUICK = Job("tictactoe", moves=("a1",))
ENDLESS = Job("chess")


async def start_search(pool, job, **options):
    """Starts a job, and returns its task once a worker is deep in it."""
    under_way = asyncio.Event()
    task = asyncio.create_task(pool.run(job, on_progress=lambda _: under_way.set(), **options))
    await under_way.wait()
    return task


async def test_jobs_run_in_other_processes_which_end_with_the_pool():
    async with Pool(2) as pool:
        answers = await asyncio.gather(*(pool.run(QUICK) for _ in range(6)))
        workers = [psutil.Process(pid) for pid in pool.process_ids]
    assert [answer.move for answer in answers] == ["b2"] * 6
    assert len(workers) == 2
    assert not any(worker.is_running() for worker in workers)


async def test_cancelling_stops_the_search_and_keeps_the_worker():
    async with Pool(1) as pool:
        task = await start_search(pool, ENDLESS)
        before = pool.process_ids
        task.cancel()
        assert (await pool.run(QUICK)).move == "b2"
        assert pool.process_ids == before


async def test_a_killed_worker_costs_one_retry():
    starts = []

    def on_start():
        starts.append(pool.process_ids)
        return QUICK if len(starts) > 1 else None

    async with Pool(1) as pool:
        task = await start_search(pool, ENDLESS, on_start=on_start)
        psutil.Process(pool.process_ids[0]).kill()
        assert (await task).move == "b2"
    assert len(starts) == 2
    assert starts[0] != starts[1]


async def test_a_frozen_worker_is_replaced():
    async with Pool(1, grace=0.5) as pool:
        await pool.run(QUICK)
        psutil.Process(pool.process_ids[0]).suspend()
        assert (
            await pool.run(Job("connect4", "112233", limits=SearchLimits(seconds=0.1)))
        ).move == "4"


async def test_a_job_that_kills_every_worker_fails_alone():
    async with Pool(1) as pool:
        with pytest.raises(JobFailed, match="3 workers died"):
            await pool.run(ENDLESS, on_start=lambda: psutil.Process(pool.process_ids[0]).kill())
        with pytest.raises(JobFailed, match="no game is named"):
            await pool.run(Job("nonsense"))
        assert (await pool.run(QUICK)).move == "b2"


async def test_people_go_first_and_owners_take_turns():
    order = []

    def queue(name, priority, owner):
        return pool.run(QUICK, priority=priority, owner=owner, on_start=lambda: order.append(name))

    async with Pool(1) as pool:
        await asyncio.gather(
            queue("hint", Priority.ANALYSIS, "a"),
            queue("a1", Priority.MATCH, "a"),
            queue("a2", Priority.MATCH, "a"),
            queue("b1", Priority.MATCH, "b"),
            queue("person", Priority.PERSON, "c"),
        )
    assert order == ["person", "a1", "b1", "a2", "hint"]


async def test_a_long_match_job_yields_to_a_person_and_begins_again():
    starts = []

    def on_start():
        starts.append("match")
        return QUICK if "person" in starts else None

    async with Pool(1) as pool:
        match = await start_search(pool, ENDLESS, priority=Priority.MATCH, on_start=on_start)
        await pool.run(QUICK, on_start=lambda: starts.append("person"))
        assert (await match).move == "b2"
    assert starts == ["match", "person", "match"]


async def test_a_local_workers_illegal_move_fails_the_job_once():
    starts = []
    async with Pool(2) as pool:
        with pytest.raises(JobFailed, match="not legal"):
            await pool.run(QUICK, on_start=lambda: starts.append(1), is_legal=lambda _: False)
        with pytest.raises(ZeroDivisionError):
            await pool.run(QUICK, is_legal=lambda _: 1 / 0)
        assert (await pool.run(QUICK, is_legal=lambda move: move == "b2")).move == "b2"
    assert starts == [1]


async def test_a_job_fails_when_no_process_can_start(monkeypatch, tmp_path):
    monkeypatch.setattr("plyhall_ai.workers.local.pool._COMMAND", [tmp_path / "absent"])
    monkeypatch.setattr("plyhall_ai.workers.local.pool._RESTART_DELAY_SECONDS", 0.01)
    async with Pool(1) as pool:
        with pytest.raises(JobFailed, match="3 workers died"):
            await pool.run(QUICK)


READS_STDIN_WHILE_IMPORTING = """
import sys
from plyhall_ai.workers.local import worker_process

worker_process.known_games = sys.stdin.read
worker_process.main()
"""


async def test_importing_a_game_does_not_block_on_standard_input(monkeypatch):
    command = sys.executable, "-c", READS_STDIN_WHILE_IMPORTING
    monkeypatch.setattr("plyhall_ai.workers.local.pool._COMMAND", command)
    async with Pool(1) as pool, asyncio.timeout(60):
        assert (await pool.run(QUICK)).move == "b2"


PARENT = """
import asyncio
from plyhall_ai.workers.local.pool import Pool
from plyhall_protocol.jobs.job import Job

async def main():
    async with Pool(2) as pool:
        await pool.run(Job("chess"), on_progress=lambda _: print(*pool.process_ids, flush=True))

asyncio.run(main())
"""


def test_no_worker_outlives_a_killed_parent():
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", PARENT], **pipes) as parent:
        assert len(parent.stdout.readline().split()) == 2
        parent.kill()
        # The workers share the parent's standard error, which closes when the last is gone.
        assert parent.communicate(timeout=30)[1] == b""


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({}, 8),
        ({"cpu.max": "max 100000"}, 8),
        ({"cpu.max": "250000 100000"}, 2),
        ({"cpu.max": "50000 100000"}, 1),
        ({"slice/cpu.max": "300000 100000", "slice/unit/cpu.max": "max 100000"}, 3),
        ({"cpu/cpu.cfs_quota_us": "400000", "cpu/cpu.cfs_period_us": "100000"}, 4),
        ({"cpu/cpu.cfs_quota_us": "-1", "cpu/cpu.cfs_period_us": "100000"}, 8),
    ],
)
def test_cores_follow_affinity_and_quota(tmp_path, monkeypatch, files, expected):
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: range(8), raising=False)
    files = {f"sys/fs/cgroup/{name}": text for name, text in files.items()}
    for name, text in {**files, "proc/self/cgroup": "0::/slice/unit\n"}.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    assert available_cores(tmp_path) == expected
