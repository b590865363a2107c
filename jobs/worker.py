"""The Celery side of a worker: the task that empties the queue, and the heartbeat."""

import logging
import threading
import uuid

from celery import shared_task, signals
from django.db import close_old_connections, connection
from django.utils import timezone

from jobs import queue, runner
from jobs.models import Job, Worker

BEAT_SECONDS = 3

_name = uuid.uuid4().hex
_stopping = threading.Event()
log = logging.getLogger(__name__)


def work(scope: int | None = None) -> None:
    close_old_connections()
    while not _stopping.is_set() and runner.run_step(scope):
        pass
    connection.close()


def keep_claims() -> None:
    Job.objects.filter(pk__in=runner.running.copy()).update(heartbeat=timezone.now())


def beat() -> None:
    """Say that we are alive, take back the jobs of those who are not, and replace lost rings."""
    now = timezone.now()
    Worker.objects.update_or_create(name=_name, defaults={"seen": now})
    Worker.objects.filter(seen__lt=now - queue.SILENCE).delete()
    keep_claims()
    runner.release_stalled()
    if runner.waiting().exists():
        queue.ring()


def _keep_beating() -> None:
    while not _stopping.is_set():
        try:
            close_old_connections()
            beat()
        except Exception as error:
            log.warning("The heartbeat failed: %s", error)
        _stopping.wait(BEAT_SECONDS)
    Worker.objects.filter(name=_name).delete()


def _start(**_: object) -> None:
    _heart.start()


def _stop(**_: object) -> None:
    _stopping.set()


def _finish(**_: object) -> None:
    _stopping.set()
    if _heart.is_alive():
        _heart.join(BEAT_SECONDS)


_heart = threading.Thread(target=_keep_beating, daemon=True)
shared_task(name=queue.TASK)(work)
signals.worker_ready.connect(_start)
signals.worker_shutting_down.connect(_stop)
signals.worker_shutdown.connect(_finish)
