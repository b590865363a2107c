"""Brings the stored counts of some sentences up to date. Nothing here waits for a parser."""

from collections import defaultdict
from collections.abc import Collection

from django.db import transaction
from django.db.models import Q
from django.db.models.functions import Coalesce

from annotation import gold
from annotation.models import Annotation, Gold
from scores import correction, ledger
from scores.counting import Settled, Work, facts_of
from scores.facts import Fact
from scores.series import CORRECTION, COUNTED, Series
from treebank.models import Project
from treebank.syntax.parseval import Rules


def count(project: Project, sentence_ids: Collection[int]) -> None:
    """A sentence that changes meanwhile is left as it is, for the job that the change brings."""
    sentences = _settled(sentence_ids)
    work, primary, rules = _work(sentence_ids), project.primary_id, Rules.of(project.scheme)
    found: dict[Series, dict[int, list[Fact]]] = {series: defaultdict(list) for series in COUNTED}
    for one in sentences:
        for series, fact in facts_of(one, work[one.sentence], primary, rules):
            found[series][one.sentence].append(fact)
    with transaction.atomic():
        ledger.lock(project)
        gold.lock_sentences(sentence_ids)
        behind = Gold.objects.filter(pk__in=sentence_ids, scored=False)
        versions = dict(behind.values_list("pk", "version"))
        current = [one for one in sentences if versions.get(one.sentence) == one.version]
        ids = [one.sentence for one in current]
        changes = {series: {pk: facts[pk] for pk in ids} for series, facts in found.items()}
        submissions = {one.sentence: None if one.retired else one.submission for one in current}
        changes[CORRECTION] = {pk: [] for pk in correction.renew(project, submissions)}
        ledger.replace(project, changes)
        Gold.objects.filter(pk__in=ids).update(scored=True)


@transaction.atomic
def forget(project: Project, sentence_ids: Collection[int]) -> None:
    ledger.lock(project)
    nothing: dict[int, list[Fact]] = {pk: [] for pk in sentence_ids}
    ledger.replace(project, dict.fromkeys((*COUNTED, CORRECTION), nothing))


def _settled(sentence_ids: Collection[int]) -> list[Settled]:
    rows = Gold.objects.filter(pk__in=sentence_ids, scored=False).values_list(
        "sentence", "version", "sentence__document", "sentence__metadata", "sentence__retired",
        "source", "review", "submission", "submission__tree", "submission__created",
        "submission__annotation__annotator",
    )  # fmt: skip
    return [*map(Settled._make, rows)]


def _work(sentence_ids: Collection[int]) -> dict[int, list[Work]]:
    submitted = Q(first_submission__isnull=False) | Q(submission__isnull=False)
    found = Annotation.objects.filter(submitted, sentence__in=sentence_ids).exclude(annotator=None)
    earliest = (
        Coalesce(f"first_submission__{field}", f"submission__{field}")
        for field in ("tree", "created", "origin")
    )
    rows = found.values_list(
        "sentence", "annotator", "first_submission", "submission", *earliest,
        Coalesce("start__corrected_tree", "start__tree"), "seconds", "actions",
    )  # fmt: skip
    work = defaultdict(list)
    for one in sorted(map(Work._make, rows), key=lambda one: one.first or 0):
        work[one.sentence].append(one)
    return work
