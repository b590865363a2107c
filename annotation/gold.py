"""Gold is the primary annotator's submission. Without a primary, it is what all who submitted
the sentence agree on."""

from collections.abc import Sequence

from django.db.models import QuerySet

from annotation.models import Annotation
from treebank.syntax.tree import Tree


def gold_candidates(
    submitted: QuerySet[Annotation], primary_id: int | None
) -> QuerySet[Annotation]:
    return submitted if primary_id is None else submitted.filter(annotator_id=primary_id)


def undisputed(candidates: Sequence[Tree]) -> bool:
    """Is the first of a sentence's candidates gold?"""
    return bool(candidates) and all(tree == candidates[0] for tree in candidates[1:])
