"""Keeps the index in step with the apps below this one, which do not know of it."""

from typing import Any

from django.db.models.signals import post_delete, post_save
from django.dispatch import receiver

from annotation.gold import SCORE_ALL
from jobs.models import Job
from search.models import Report, Segment
from search.segments import build_later
from treebank.models import Document, Project


@receiver(post_save, sender=Job)
def index_many_new_trees(instance: Job, created: bool, **_: Any) -> None:
    """Whoever writes many trees has them scored afterwards."""
    if created and instance.kind == SCORE_ALL:
        for project in Project.objects.filter(pk=instance.scope):
            build_later(project)


@receiver(post_delete, sender=Document)
def forget_deleted_words(instance: Document, **_: Any) -> None:
    for model in Segment, Report:
        model.objects.filter(project=instance.project_id).delete()
