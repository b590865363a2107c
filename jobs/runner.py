"""Claims jobs and runs them, a step at a time."""

import logging
import threading
from collections.abc import Callable
from datetime import timedelta
from typing import NamedTuple

from django.db.models import QuerySet
from django.utils import timezone

from jobs.models import Job
from jobs.queue import SILENCE

MAX_FAILURES = 3


class CancelledError(Exception):
    pass


class Progress(NamedTuple):
    done: int
    total: int


# Unless its job is heavy, a step takes about a second, so that no brief job waits long. It may be
# run twice, even at the same moment, and must do no harm then. A job ends when done reaches total.
Step = Callable[[Job], Progress]

steps: dict[str, Step] = {}
running: set[int] = set()  # the jobs that this process has in hand
_lanes: dict[str, str] = {}  # each kind's. A process runs one heavy job at a time in each lane
_turns = {"": threading.Lock()}
log = logging.getLogger(__name__)


def step(kind: str, *, lane: str = "") -> Callable[[Step], Step]:
    _lanes[kind] = lane
    _turns.setdefault(lane, threading.Lock())
    return lambda function: steps.setdefault(kind, function)


def waiting() -> QuerySet[Job]:
    return Job.objects.filter(state=Job.State.QUEUED, not_before__lte=timezone.now())


def run_step(scope: int | None = None) -> bool:
    """Run one step of the most pressing job, in one scope or in any. False if there is none."""
    jobs = waiting() if scope is None else waiting().filter(scope=scope)
    if job := jobs.filter(heavy=False).order_by("-brief", "id").first():
        _run(job)
        return True
    for job in list(jobs.filter(heavy=True).order_by("id")):
        turn = _turns[_lanes.get(job.kind, "")]
        if turn.acquire(blocking=False):
            try:
                _run(job)
            finally:
                turn.release()
            return True
    return False


def report(job: Job, done: int, total: int) -> None:
    """Show progress from inside a long step, which ends here if its job has been cancelled."""
    if not _claimed(job).update(done=done, total=total, heartbeat=timezone.now()):
        raise CancelledError


def _claimed(job: Job) -> QuerySet[Job]:
    return Job.objects.filter(pk=job.pk, state=Job.State.RUNNING, claims=job.claims)


def _run(job: Job) -> None:
    unclaimed = waiting().filter(pk=job.pk, claims=job.claims)
    job.claims += 1
    if not unclaimed.update(state=Job.State.RUNNING, claims=job.claims, heartbeat=timezone.now()):
        return  # another worker was quicker
    running.add(job.pk)
    try:
        done, total = steps[job.kind](job)
    except CancelledError:
        return
    except Exception as error:
        # A step raises ValueError for what is wrong with its input: trying again would not help.
        expected = isinstance(error, ValueError)
        log.warning("Job %s (%s) failed: %s", job.pk, job.kind, error, exc_info=not expected)
        final = expected or job.heavy
        _record_failure(job, _claimed(job), str(error) or type(error).__name__, final=final)
        return
    finally:
        running.discard(job.pk)
    if job.brief and done >= total:
        _claimed(job).delete()
        return
    pause = timedelta(seconds=(done, total) == (job.done, job.total))  # it waits for something
    _claimed(job).update(
        state=Job.State.DONE if done >= total else Job.State.QUEUED,
        done=done,
        total=total,
        failures=0,
        error="",
        not_before=timezone.now() + pause,
    )


def release_stalled() -> None:
    """Queue again the jobs whose worker died."""
    stalled = Job.objects.filter(state=Job.State.RUNNING, heartbeat__lt=timezone.now() - SILENCE)
    for job in stalled:
        _record_failure(job, stalled.filter(pk=job.pk), "The worker stopped in the middle of it.")


def _record_failure(job: Job, row: QuerySet[Job], message: str, *, final: bool = False) -> None:
    failures = job.failures + 1
    row.update(
        state=Job.State.QUEUED if failures < MAX_FAILURES and not final else Job.State.FAILED,
        failures=failures,
        error=message[:1000],
        not_before=timezone.now() + timedelta(seconds=5 * job.failures),
    )
