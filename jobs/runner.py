"""Claims jobs and runs them, a step at a time."""

import logging
from collections.abc import Callable
from datetime import timedelta
from typing import NamedTuple

from django.db.models import F, QuerySet
from django.utils import timezone

from jobs.models import Job
from jobs.queue import SILENCE

MAX_FAILURES = 3


class Progress(NamedTuple):
    done: int
    total: int


# A step takes about a second, so that a long job never keeps a brief one waiting. It may be run
# twice, even at the same moment, and must do no harm then. The job ends when done reaches total.
Step = Callable[[Job], Progress]

steps: dict[str, Step] = {}
running: set[int] = set()  # the jobs that this process has in hand
log = logging.getLogger(__name__)


def step(kind: str) -> Callable[[Step], Step]:
    return lambda function: steps.setdefault(kind, function)


def waiting() -> QuerySet[Job]:
    return Job.objects.filter(state=Job.State.QUEUED, not_before__lte=timezone.now())


def run_step(scope: int | None = None) -> bool:
    """Run one step of the most pressing job, in one scope or in any. False if there is none."""
    jobs = waiting() if scope is None else waiting().filter(scope=scope)
    job = jobs.order_by("-brief", "id").first()
    if job is None:
        return False
    unclaimed = waiting().filter(pk=job.pk, claims=job.claims)
    if not unclaimed.update(
        state=Job.State.RUNNING, claims=F("claims") + 1, heartbeat=timezone.now()
    ):
        return True  # another worker was quicker
    mine = Job.objects.filter(pk=job.pk, state=Job.State.RUNNING, claims=job.claims + 1)
    running.add(job.pk)
    try:
        done, total = steps[job.kind](job)
    except Exception as error:
        log.exception("Job %s (%s) failed", job.pk, job.kind)
        _record_failure(job, mine, str(error) or type(error).__name__)
        return True
    finally:
        running.discard(job.pk)
    if job.brief and done >= total:
        mine.delete()
    else:
        state = Job.State.DONE if done >= total else Job.State.QUEUED
        pause = timedelta(seconds=(done, total) == (job.done, job.total))  # it waits for something
        mine.update(
            state=state,
            done=done,
            total=total,
            failures=0,
            error="",
            not_before=timezone.now() + pause,
        )
    return True


def release_stalled() -> None:
    """Queue again the jobs whose worker died."""
    stalled = Job.objects.filter(state=Job.State.RUNNING, heartbeat__lt=timezone.now() - SILENCE)
    for job in stalled:
        _record_failure(job, stalled.filter(pk=job.pk), "The worker stopped in the middle of it.")


def _record_failure(job: Job, row: QuerySet[Job], message: str) -> None:
    failures = job.failures + 1
    row.update(
        state=Job.State.QUEUED if failures < MAX_FAILURES else Job.State.FAILED,
        failures=failures,
        error=message[:1000],
        not_before=timezone.now() + timedelta(seconds=5 * job.failures),
    )
