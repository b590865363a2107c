import gc
import signal
import socket
import subprocess
import sys
import threading
from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.core.wsgi import get_wsgi_application
from django.urls import get_resolver, reverse
from waitress.server import create_server

from treebank.accounts import setup_token
from treemend.backups.upgrading import upgrade


class Command(BaseCommand):
    help = "Migrate the database, then run the site and a worker."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--port", type=int, default=8000)
        parser.add_argument("--host", default="127.0.0.1", help="the address to listen on")
        parser.add_argument("--no-worker", action="store_true", help="workers run elsewhere")

    def handle(self, *, host: str, port: int, no_worker: bool, **options: Any) -> None:
        try:
            listener = socket.create_server((host, port), backlog=1024)
        except (OSError, OverflowError) as error:
            raise CommandError(
                f"Cannot listen on {host}:{port} ({error}). Try another --port."
            ) from error
        if backup := upgrade():
            self.stdout.write(f"The database is upgraded. It was first backed up as {backup}")
        server = create_server(
            get_wsgi_application(),
            sockets=[listener],
            threads=8,
            connection_limit=500,
            max_request_body_size=256 * 1024 * 1024,
            ident="Treemend",
            **settings.PROXY_OPTIONS,
        )
        get_resolver().url_patterns  # noqa: B018 (imports every view now)
        gc.freeze()  # or a full collection walks through all that in the middle of a request
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        worker = Supervisor()
        try:
            if not no_worker:
                worker.start()
            address = settings.PUBLIC_URL or f"http://127.0.0.1:{listener.getsockname()[1]}"
            news = f"Treemend is running at {address}/ with its data in {settings.DATA}"
            if token := setup_token():
                link = address + reverse("setup", args=[token])
                news += f"\nCreate the first account at this one-time link:\n\n    {link}\n"
            self.stdout.write(news)
            self.stdout.flush()
            server.run()  # until Ctrl-C
        finally:
            worker.stop()


class Supervisor(threading.Thread):
    """Keeps one worker process running."""

    def __init__(self) -> None:
        super().__init__()
        self._stopping = threading.Event()

    def run(self) -> None:
        command = [sys.executable, "-P", "-m", "treemend", "worker", "--until-input-ends"]
        while not self._stopping.is_set():
            with subprocess.Popen(
                command, stdin=subprocess.PIPE, start_new_session=True
            ) as process:
                while not self._stopping.wait(0.5) and process.poll() is None:
                    pass
            self._stopping.wait(2)

    def stop(self) -> None:
        self._stopping.set()
        if self.is_alive():
            self.join()
