"""Crowd corrections as starting points for annotators."""

from typing import Any

from django.db.models import Count, F, Max

from crowd.models import Judgement, Kind
from treebank.models import Sentence
from treebank.syntax.recut import letters

MOST = 10


def corrections_of(sentence: Sentence) -> list[dict[str, Any]]:
    """The commonest first, each with the highest confidence given to it. None is offered for a
    sentence that has since been split or joined."""
    items = sentence.crowd_items.filter(study__kind=Kind.FLUENCY)
    same = [item for item in items if letters(item.text) == letters(sentence.text)]
    changed = Judgement.objects.filter(item__in=same, counted=True).exclude(text=F("item__text"))
    rows = changed.values_list("text").annotate(
        count=Count("pk"), best=Max("confidence", default=0)
    )
    return [
        {"text": text, "count": count, "confidence": best or None}
        for text, count, best in rows.order_by("-count", "-best", "text")[:MOST]
    ]
