"""The job scheduler: one queue, and the rules for cache affinity, pre-emption and retries."""

import asyncio
import itertools
import logging
import time
from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from functools import partial

from plyhall_ai.engine.rating_scales import scale_for
from plyhall_ai.engine.select_algorithm import refusal
from plyhall_ai.workers.fair_queue import FairQueue, QueuedJob
from plyhall_ai.workers.worker import Attempt, Worker
from plyhall_games.catalog import load_game
from plyhall_protocol.jobs.job import Job, JobFailed, Priority, SearchResult
from plyhall_protocol.types import Style, WorkerStatus

logger = logging.getLogger(__name__)

# Most match searches end sooner than this by themselves, so little work is thrown away.
_PREEMPT_AFTER_SECONDS = 0.5
_RETRY_SAME_MACHINE_SECONDS = 2.0
_MAX_BACKOFF_SECONDS = 60
_MAX_CRASHES_PER_JOB = 3


class Scheduler:
    """A `JobExecutor` that gives each job to a free slot of a local or remote worker.

    The code that talks to a worker reports back through the `on_*` methods.
    """

    def __init__(self) -> None:
        self.workers: list[Worker] = []
        self.expects_remote_workers = False
        self.outcomes: Counter[str] = Counter()
        """How many attempts have ended in each way."""
        self._queue = FairQueue()
        self._running: dict[QueuedJob, Attempt] = {}
        self._serials = itertools.count(1)

    @property
    def slots(self) -> int:
        return sum(worker.slots for worker in self.workers)

    @property
    def waiting(self) -> int:
        return len(self._queue)

    def worker_statuses(self, local_name: str) -> tuple[WorkerStatus, ...]:
        statuses = [
            WorkerStatus(worker.name, worker.state, worker.slots, len(worker.attempts))
            for worker in self.workers
            if not worker.is_local
        ]
        if local := [worker for worker in self.workers if worker.is_local]:
            slots, busy = sum(w.slots for w in local), sum(len(w.attempts) for w in local)
            statuses.append(WorkerStatus(local_name, "ready", slots, busy))
        return tuple(statuses)

    def refusal(self, game: str, style: Style | None = None, elo: int | None = None) -> str | None:
        if not self.workers and not self.expects_remote_workers:
            return "this server has no AI workers"
        return refusal(load_game(game).facts, style, elo)

    def level_ratings(self, game: str) -> tuple[int, ...]:
        scale = scale_for(load_game(game).facts)
        return scale.level_ratings if scale else ()

    async def run(
        self,
        job: Job,
        *,
        priority: Priority = Priority.PERSON,
        owner: Hashable = None,
        on_start: Callable[[], Job | None] | None = None,
        on_progress: Callable[[SearchResult], None] | None = None,
        is_legal: Callable[[str], bool] | None = None,
    ) -> SearchResult:
        queued = QueuedJob(job, priority, owner, on_start, on_progress, is_legal)
        if priority == Priority.ANALYSIS and not self._untried_workers(queued):
            name = queued.game_name
            raise JobFailed(f"no AI worker that knows {name} is connected; try again later")
        self._enqueue(queued)
        try:
            return await queued.future
        except asyncio.CancelledError:
            self._queue.discard(queued)
            if attempt := self._running.get(queued):
                self._abort(attempt, "cancelled")
            raise

    def dispatch(self) -> None:
        """Starts every job that can start. Call it whenever a slot may have become available."""
        now = time.monotonic()
        while self._queue and (
            free := [w for w in self.workers if w.has_free_slot and now >= w.backoff_until]
        ):
            choose = partial(self._choose_worker, free)
            if (queued := self._queue.pop(choose)) is None:
                return
            if not queued.future.done() and (worker := choose(queued)):
                self._start(queued, worker)

    def remove_workers(self, workers: Sequence[Worker]) -> None:
        """Requeues their jobs, after removing them all so that none is given another's job."""
        self.workers = [worker for worker in self.workers if worker not in workers]
        for attempt in [each for worker in workers for each in worker.attempts.values()]:
            self._abort(attempt, "lost")

    def on_progress(self, attempt: Attempt, result: SearchResult) -> None:
        queued = attempt.queued
        if queued.on_progress and not queued.future.done():
            asyncio.get_running_loop().call_soon(queued.on_progress, result)

    def on_result(self, attempt: Attempt, result: SearchResult) -> None:
        queued = attempt.queued
        try:
            is_illegal = (
                not queued.future.done() and queued.is_legal and not queued.is_legal(result.move)
            )
        except Exception as error:  # It runs a game's code, which must not break the scheduler.
            queued.future.set_exception(error)
        if queued.future.done():
            self._abort(attempt, "cancelled")
        elif is_illegal:
            self.on_failure(attempt, "wrong", "its move is not legal")
        else:
            self._close(attempt, "answered")
            attempt.worker.failures_in_a_row = 0
            queued.future.set_result(result)
            self.dispatch()

    def on_failure(self, attempt: Attempt, outcome: str, cause: str) -> None:
        self._record_failure(attempt.queued, attempt.worker, outcome, cause)
        self._abort(attempt, outcome)

    def on_crash(self, worker: Worker) -> None:
        """A local process has died while it had a job."""
        for attempt in list(worker.attempts.values()):
            self._record_crash(attempt.queued, worker)
            self._abort(attempt, "lost")

    def on_failed_start(self, worker: Worker) -> None:
        """No local process can start. That counts as a crash, so that jobs fail and do not hang."""
        if queued := self._queue.pop(lambda each: worker.machine not in each.failed_on):
            self._record_crash(queued, worker)
            self._enqueue(queued)

    def _enqueue(self, queued: QueuedJob) -> None:
        if not queued.future.done():
            self._queue.add(queued)
        self.dispatch()
        if queued.priority == Priority.PERSON and queued not in self._running:
            asyncio.get_running_loop().call_later(_PREEMPT_AFTER_SECONDS, self._preempt_for, queued)

    def _untried_workers(self, queued: QueuedJob) -> list[Worker]:
        """The workers, free or busy, that support the job and have not failed it."""
        name = queued.game_name
        return [w for w in self.workers if w.supports(name) and w.machine not in queued.failed_on]

    def _choose_worker(self, free: list[Worker], queued: QueuedJob) -> Worker | None:
        """Cache affinity: prefers the worker that still has the job's transposition table.

        Ties go to remote workers, which spare the server's cores, then to the least busy, and then
        to the longest idle, whose table is the least likely to be wanted again.
        """

        def cost(worker: Worker) -> tuple[bool, bool, float, int]:
            is_cold = queued.job.affinity_key not in worker.cached_keys
            return is_cold, worker.is_local, len(worker.attempts) / worker.slots, worker.last_serial

        able = [worker for worker in free if worker.supports(queued.game_name)]
        if queued.failed_on and (
            self._untried_workers(queued) or time.monotonic() < queued.retry_at
        ):
            able = [worker for worker in able if worker.machine not in queued.failed_on]
        return min(able, key=cost, default=None)

    def _start(self, queued: QueuedJob, worker: Worker) -> None:
        job = (queued.on_start and queued.on_start()) or queued.job
        attempt = self._running[queued] = Attempt(next(self._serials), queued, job, worker)
        worker.attempts[attempt.serial] = attempt
        worker.last_serial = attempt.serial
        other_keys = (key for key in worker.cached_keys if key != job.affinity_key)
        worker.cached_keys = [job.affinity_key, *other_keys][: worker.slots]
        worker.start(attempt)

    def _preempt_for(self, queued: QueuedJob) -> None:
        """Pre-emption: frees the slot of the newest less urgent job, which starts again later."""
        if queued in self._running or queued.future.done():
            return
        less_urgent = [
            attempt
            for worker in self._untried_workers(queued)
            for attempt in worker.attempts.values()
            if attempt.queued.priority > queued.priority
        ]
        if less_urgent:
            self._abort(max(less_urgent, key=lambda attempt: attempt.serial), "cancelled")

    def _record_crash(self, queued: QueuedJob, worker: Worker) -> None:
        queued.crashes += 1
        if queued.crashes >= _MAX_CRASHES_PER_JOB:
            cause = f"{queued.crashes} workers died on this job"
            self._record_failure(queued, worker, "failed", cause)

    def _record_failure(self, queued: QueuedJob, worker: Worker, outcome: str, cause: str) -> None:
        """Retries: a job fails for good only when every machine that supports it has failed it.

        One remote worker's word is not enough to end a game's job, as that worker may be broken.
        """
        now = time.monotonic()
        if not worker.is_local and worker.machine not in queued.failed_on:
            worker.failures_in_a_row += 1
            if worker.failures_in_a_row > 1:  # The first may be the job's fault.
                backoff = min(2 ** (worker.failures_in_a_row - 1), _MAX_BACKOFF_SECONDS)
                worker.backoff_until = now + backoff
        queued.failed_on.add(worker.machine)
        queued.retry_at = now + _RETRY_SAME_MACHINE_SECONDS
        is_confirmed = worker.is_local or (outcome == "failed" and len(queued.failed_on) > 1)
        may_give_up = is_confirmed or queued.priority == Priority.ANALYSIS
        if may_give_up and not self._untried_workers(queued) and not queued.future.done():
            queued.future.set_exception(JobFailed(cause))
        if not (worker.is_local and queued.future.done()):  # Otherwise the caller reports it.
            logger.warning("%s failed a job of %s: %r", worker.name, queued.job.game, cause)

    def _abort(self, attempt: Attempt, outcome: str) -> None:
        """Stops an attempt, and requeues its job if that is still wanted."""
        attempt.worker.stop(attempt)
        self._close(attempt, outcome)
        self._enqueue(attempt.queued)

    def _close(self, attempt: Attempt, outcome: str) -> None:
        del attempt.worker.attempts[attempt.serial], self._running[attempt.queued]
        self.outcomes[outcome] += 1
