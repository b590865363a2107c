"""A study's items with the answers to them, for its lead."""

from django.db.models import Exists, OuterRef, Prefetch, QuerySet

from crowd import pool
from crowd.fluency.results import items_in
from crowd.models import Item, Judgement, State, Study

SHOWN = {
    "answered": "Answered",
    "unanswered": "Not answered",
    "skipped": "Skipped twice or more",
    "commented": "With a comment",
}


def items(study: Study, show: str = "", by: str = "", value: str = "") -> QuerySet[Item]:
    """Each has its `answers`, without rejected ones."""
    answers = Judgement.objects.filter(pool.NOT_REJECTED, state=State.ANSWERED)
    own, found = answers.filter(item=OuterRef("pk")), items_in(study, by, value)
    chosen = {
        "": found,
        "answered": found.filter(Exists(own)),
        "unanswered": found.exclude(Exists(own)),
        "skipped": found.filter(skips__gte=2),
        "commented": found.filter(Exists(own.exclude(comment=""))),
    }[show]
    listed = answers.select_related("participant").order_by("participant")
    return chosen.order_by("id").prefetch_related(Prefetch("judgements", listed, "answers"))
