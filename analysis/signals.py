"""Keeps stored runs in step with the apps below this one, which do not know of them."""

from typing import Any

from django.db.models.signals import post_delete
from django.dispatch import receiver

from analysis.models import Run
from analysis.results import forget_words
from treebank.models import Document


@receiver(post_delete, sender=Document)
def forget_deleted_words(instance: Document, **_: Any) -> None:
    for run in Run.objects.filter(project=instance.project_id, finished__gte=instance.created):
        forget_words(run)
