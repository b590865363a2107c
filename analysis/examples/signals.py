"""Keeps the index in step with the apps below this one, which do not know of it."""

from typing import Any

from django.db.models.signals import post_delete, post_save
from django.dispatch import receiver

from analysis.examples import index
from analysis.examples.models import StoredSheet
from annotation.gold import SCORE_ALL
from exchange.importing.service import PARSE
from jobs.models import Job
from parsing.parsers import REPARSE
from treebank.models import Document, Project


def _prepare(project_id: int) -> None:
    if not Job.objects.filter(kind=index.BUILD, scope=project_id, state=Job.State.QUEUED).exists():
        for project in Project.objects.filter(pk=project_id):
            if project.sentence_count > index.AT_ONCE:
                index.build_later(project)


@receiver(post_save, sender=Job)
def index_many_new_trees(instance: Job, created: bool, **_: Any) -> None:
    if created and instance.kind in (SCORE_ALL, REPARSE, PARSE):
        _prepare(instance.scope)


@receiver(post_save, sender=Document)
def index_new_sentences(instance: Document, update_fields: Any, **_: Any) -> None:
    if "sentence_count" in (update_fields or ()):
        _prepare(instance.project_id)


@receiver(post_delete, sender=Document)
def forget_deleted_words(instance: Document, **_: Any) -> None:
    StoredSheet.objects.filter(project=instance.project_id).delete()
