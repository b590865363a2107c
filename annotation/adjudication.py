"""The sentences that wait for an adjudicator."""

from django.db.models import Count, QuerySet

from annotation.blindness import blind, hidden_from
from annotation.models import Gold
from treebank.models import Member, Sentence


def waiting(member: Member) -> QuerySet[Gold]:
    """Those whose annotations differ or have changed, once all blind submissions are in."""
    project = member.project
    return _to_review(member).filter(
        ~blind(project, "sentence__"), ~hidden_from(member, "sentence__")
    )


def next_id(member: Member, after: Sentence | None = None) -> int | None:
    ids = waiting(member).values_list("sentence", flat=True)
    if after is None:
        return ids.first()
    return ids.filter(sentence__gt=after.pk).first() or ids.exclude(sentence=after.pk).first()


def progress(member: Member) -> dict[str, int]:
    done = member.project.annotations.filter(annotator=None, submission__isnull=False).count()
    return {"done": done, "total": done + _to_review(member).filter(review="disputed").count()}


def tally(member: Member, ready: int) -> dict[str, int]:
    """How gold was settled, and how many differences wait for more than the `ready` ones."""
    settled = member.project.gold.filter(review="").values_list("source").annotate(n=Count("pk"))
    return {
        **dict.fromkeys(Gold.Source.values, 0),
        **dict(settled),
        "held": _to_review(member).count() - ready,
    }


def _to_review(member: Member) -> QuerySet[Gold]:
    return member.project.gold.filter(review__gt="").order_by("sentence_id")
