"""An annotator's own queue. Nothing here reads anyone else's work."""

from typing import Any

from django.db.models import Exists, OuterRef, QuerySet, Subquery, Value
from django.db.models.functions import Coalesce

from annotation.models import Annotation
from parsing.models import Parse
from treebank import access
from treebank.models import Member, Sentence

STATUSES = ("new", "draft", "submitted")


def ready(annotator: Member) -> QuerySet[Sentence]:
    """The assigned sentences that have been parsed."""
    return access.assigned(annotator).filter(Exists(Parse.objects.filter(sentence=OuterRef("pk"))))


def listing(annotator: Member, status: str = "") -> QuerySet[Sentence, Any]:
    own = Subquery(_own(annotator).values("status"))
    sentences = ready(annotator).annotate(status=Coalesce(own, Value("new")))
    if status:
        sentences = sentences.filter(status=status)
    return sentences.values("id", "document__name", "number", "text", "status")


def next_id(annotator: Member, after: Sentence | None = None) -> int | None:
    """The next sentence that is not submitted as it stands, going round to the start."""
    submitted = Exists(_own(annotator).filter(status="submitted"))
    open_ids = ready(annotator).exclude(submitted).values_list("id", flat=True)
    if after is None:
        return open_ids.first()
    return (
        open_ids.filter(document=after.document_id, number__gt=after.number).first()
        or open_ids.filter(document__gt=after.document_id).first()
        or open_ids.exclude(pk=after.pk).first()
    )


def previous_id(annotator: Member, before: Sentence) -> int | None:
    ids = ready(annotator).values_list("id", flat=True)
    return (
        ids.filter(document=before.document_id, number__lt=before.number).last()
        or ids.filter(document__lt=before.document_id).last()
    )


def progress(annotator: Member) -> dict[str, int]:
    """How many of the assigned sentences have a submission."""
    done = Annotation.objects.filter(
        project_id=annotator.project_id, annotator_id=annotator.user_id, submission__isnull=False
    )
    if annotator.duty == Member.Duty.PRIMARY:
        return {"done": done.count(), "total": annotator.project.sentence_count}
    assigned = access.assigned(annotator)
    return {"done": done.filter(sentence__in=assigned).count(), "total": assigned.count()}


def _own(annotator: Member) -> QuerySet[Annotation]:
    return Annotation.objects.filter(sentence=OuterRef("pk"), annotator_id=annotator.user_id)
