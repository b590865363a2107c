"""What the rest of the site does with jobs: start, stop, restart and watch them."""

import logging
from datetime import timedelta

from celery import current_app
from django.db import transaction
from django.utils import timezone

from jobs.models import Job, Worker

TASK = "jobs.work"
SILENCE = timedelta(seconds=20)  # after this long without a heartbeat, a worker counts as dead

log = logging.getLogger(__name__)


def enqueue(
    kind: str, *, title: str, scope: int, subject: int, brief: bool = False, heavy: bool = False
) -> Job:
    """Add a job. Call this in the transaction that makes the job necessary."""
    job = Job.objects.create(
        kind=kind, title=title, scope=scope, subject=subject, brief=brief, heavy=heavy
    )
    transaction.on_commit(ring)
    return job


def ring() -> None:
    """Wake a worker. If the broker is down the job is safe, and workers ring again themselves."""
    try:
        current_app.send_task(TASK)
    except Exception as error:
        log.warning("The broker cannot be reached: %s", error)


def cancel(job: Job) -> None:
    """Stop a job after its current step, or when that next reports its progress."""
    Job.objects.filter(pk=job.pk, state__in=Job.OPEN).update(state=Job.State.CANCELLED)


def retry(job: Job) -> None:
    stopped = Job.objects.filter(pk=job.pk, state__in=Job.STOPPED)
    stopped.update(state=Job.State.QUEUED, failures=0, error="", not_before=timezone.now())
    transaction.on_commit(ring)


def dismiss(job: Job) -> None:
    """Forget a heavy job that has stopped. Others must be resumed, or their work stays undone."""
    Job.objects.filter(pk=job.pk, heavy=True, state__in=Job.STOPPED).delete()


ACTIONS = {"cancel": cancel, "retry": retry, "dismiss": dismiss}


def worker_is_running() -> bool:
    return Worker.objects.filter(seen__gt=timezone.now() - SILENCE).exists()
