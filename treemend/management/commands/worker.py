import os
import signal
import sys
import threading
import time
import warnings
from argparse import ArgumentParser
from importlib import import_module
from typing import Any

from celery.exceptions import SecurityWarning
from django.core.management import BaseCommand

from treemend.celery import app

GRACE_SECONDS = 5


class Command(BaseCommand):
    help = "Run a Celery worker."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--until-input-ends",
            action="store_true",
            help="stop when standard input closes, and so never outlive the parent process",
        )

    def handle(self, *, until_input_ends: bool, **options: Any) -> None:
        import_module("jobs.worker")
        if until_input_ends:
            threading.Thread(target=_stop_with_parent, daemon=True).start()
        # The SQLite broker polls once a second, and refuses the option that would change that.
        import_module("kombu.transport.sqlalchemy").Transport.polling_interval = 0.1
        warnings.filterwarnings("ignore", category=SecurityWarning)  # running as root is up to them
        os.environ["CELERY_SKIP_CHECKS"] = "1"
        app.worker_main(
            ["--quiet", "worker", "--without-gossip", "--without-mingle", "--without-heartbeat"]
        )


def _stop_with_parent() -> None:
    os.read(sys.stdin.fileno(), 1)
    signal.raise_signal(signal.SIGTERM)
    time.sleep(GRACE_SECONDS)
    os._exit(1)  # a step that is cut short will be run again
