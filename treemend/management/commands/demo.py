from typing import Any

from django.core.management import BaseCommand, CommandError

from annotation.demo import create_demo
from jobs.models import Job
from jobs.runner import run_step
from treebank.accounts import share_demos
from treebank.models import Project
from treemend.backups.upgrading import upgrade


class Command(BaseCommand):
    help = "Migrate the database and load the demo project. Needs no worker."

    def handle(self, **options: Any) -> None:
        upgrade()
        project = Project.objects.filter(is_demo=True).first() or create_demo(lead=None)
        share_demos()
        while run_step(scope=project.pk):
            pass
        if failed := Job.objects.filter(scope=project.pk).exclude(error="").first():
            raise CommandError(f"{failed.title} failed: {failed.error}")
        annotations = project.annotations.filter(annotator__is_active=False).count()
        self.stdout.write(
            f"“{project.name}” has {project.sentence_count} sentences and {annotations} simulated"
            " annotations. Run `treemend serve` to see it."
        )
