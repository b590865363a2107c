import threading
import time
from argparse import ArgumentParser
from typing import Any

from django.core.management import BaseCommand, CommandError

from annotation.learning import fine_tune
from jobs import queue, worker
from jobs.models import Job
from parsing.models import ParserModel
from treebank.models import Project
from treemend.commands import progress_bar


class Command(BaseCommand):
    help = "What `treemend train --project ID` runs. Needs no worker."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("project", type=int)

    def handle(self, *, project: int, **options: Any) -> None:
        found = Project.objects.filter(pk=project).first()
        if found is None:
            raise CommandError(
                f"There is no project {project}. Its number is in its pages’ addresses."
            )
        job = fine_tune(found)
        threading.Thread(target=worker.work, args=[project], daemon=True).start()
        try:
            self._follow(job)
        except KeyboardInterrupt:
            queue.cancel(job)
            raise
        if job.state != Job.State.DONE:
            raise CommandError(job.error or "The job was stopped.")
        result: Any = ParserModel.objects.get(pk=job.subject).comparison
        verdict = "It is now in use" if result["better"] else "It is no better, so it is not used"
        self.stdout.write(
            f"On {result['sentences']} held-out sentences the new model scores"
            f" {result['new']['value']:.2f}, against {result['old']['value']:.2f}. {verdict}."
        )

    def _follow(self, job: Job) -> None:
        """Whether we or a worker took it, the job's row tells how far it is."""
        with progress_bar() as show:
            while job.state in Job.OPEN:
                time.sleep(0.5)
                worker.keep_claims()
                job.refresh_from_db()
                show(job.done / (job.total or 1))
                if job.failures and job.state == Job.State.QUEUED:
                    queue.cancel(job)
