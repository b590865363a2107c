"""Submits many trees at once, for imports, bulk fixes and new token boundaries."""

from collections.abc import Sequence
from typing import NamedTuple

from django.db import transaction
from django.db.models import F, OuterRef, Subquery
from django.utils import timezone

from annotation import gold
from annotation.models import Annotation, Revision, Status
from treebank.models import Project
from treebank.rows import insert
from treebank.syntax.tree import Tree


class Entry(NamedTuple):
    sentence_id: int
    tree: Tree
    corrected_text: str


@transaction.atomic
def submit_many(
    project: Project,
    entries: Sequence[Entry],
    *,
    annotator_id: int | None,
    author_id: int | None,
    origin: str,
) -> None:
    """Append a submitted revision to one person's annotation of each sentence, or with no
    annotator to its adjudication, and settle gold. Give a thousand or so at a time.

    The caller has checked the trees, and that no draft is buried: `gold.lock_sentences` holds the
    annotations still meanwhile. After the last batch, it calls `gold.score_later`.
    """
    ids = [entry.sentence_id for entry in entries]
    gold.lock_sentences(ids)
    rows = Annotation.objects.filter(sentence__in=ids, annotator=annotator_id)
    places = {row[0]: row[1:] for row in rows.values_list("sentence", "pk", "version")}
    absent = [pk for pk in ids if pk not in places]
    made = insert(
        Annotation,
        [{"sentence_id": pk} for pk in absent],
        project_id=project.pk,
        annotator_id=annotator_id,
    )
    places |= {pk: (annotation, 0) for pk, annotation in zip(absent, made, strict=True)}
    revisions = [
        {
            "annotation_id": places[pk][0],
            "number": places[pk][1] + 1,
            "tree": tree,
            "corrected_text": text,
        }
        for pk, tree, text in entries
    ]
    insert(
        Revision,
        revisions,
        submitted=True,
        author_id=author_id,
        origin=origin,
        created=timezone.now(),
    )
    added = Revision.objects.filter(annotation=OuterRef("pk"), number=OuterRef("version") + 1)
    new = Subquery(added.values("pk"))
    if annotator_id and origin == Revision.Origin.IMPORT:
        rows.filter(first_submission=None, submission=None).update(first_submission=new)
    rows.update(submission=new, version=F("version") + 1, status=Status.SUBMITTED, lease_until=None)
    gold.settle(project, ids)
