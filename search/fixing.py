"""A fix before it is applied: its hits, their ticks, and what stands in their way."""

from collections.abc import Collection, Iterable
from datetime import timedelta

import numpy as np
from django.db import transaction
from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.utils import timezone

from annotation import selection
from annotation.blindness import blind
from annotation.models import Annotation, Revision, Status
from search.models import Fix
from search.searching import Hits, Query
from treebank.formats.jsonl import from_data
from treebank.models import Member, Project, Sentence
from treebank.syntax import checks
from treebank.syntax.errors import InputError
from treebank.syntax.query.arrays import Ints
from treebank.syntax.query.surgery import ACTIONS, PLACES, Operation, operate
from treebank.syntax.scheme import Scheme
from treebank.syntax.tree import Tree

PREVIEWS_LAST = timedelta(days=7)
STALE = "Its tree has changed since the preview."
REVISION, SENTENCE = 0, 1  # columns of a fix's hits


def preview(lead: Member, query: Query, operation: Operation, node: str, other: str) -> Fix:
    """Find the hits, and keep them as they are now. Nothing is changed yet."""
    project = lead.project
    _check(query, operation, node, other, lead)
    trees = query.trees(lead).filter(~blind(project, "sentence__"))
    table = Hits(lead, query, trees).table(node, other)
    if not len(table):
        raise InputError("there is no hit to fix. Sentences that are still blind are left out")
    old = timezone.now() - PREVIEWS_LAST
    project.fixes.filter(state=Fix.State.PREVIEW, created__lt=old).delete()
    return project.fixes.create(
        author=lead.user,
        annotator=selection.contributors(project).filter(username=query.whose).first(),
        pattern=query.pattern,
        operation=operation._asdict(),
        summary=_summary(query, operation, node, other),
        hits=table.astype("<i8").tobytes(),
        hit_count=len(table),
    )


def _check(query: Query, operation: Operation, node: str, other: str, lead: Member) -> None:
    scheme, (action, label, place, _) = lead.project.scheme, operation
    if query.view != "marked":
        raise InputError("fixes work on the marked view")
    for name in {node, other} - {"", *query.matcher(lead.project).names}:
        raise InputError(f"the pattern has no node named “{name}”")
    if action in ("relabel", "insert"):
        if not label:
            raise InputError("give the new label")
        from_data({"label": label, "word": "a"})
        if not (scheme.knows_label(label) or (action == "relabel" and scheme.knows_tag(label))):
            kinds = "label or tag" if action == "relabel" else "phrase label"
            raise InputError(f"“{label}” is not a {kinds} of this project’s scheme")
    if action == "move" and not (other and place):
        raise InputError("a move needs a place, and a node named in the pattern, as in NP=np")


def _summary(query: Query, operation: Operation, node: str, other: str) -> str:
    what = {
        "relabel": f" as {operation.label}",
        "insert": f"{f' and up to ={other}' if other else ''}, labelled {operation.label},",
        "move": f" {PLACES.get(operation.place)} ={other}",
    }.get(operation.action, "")
    scope = f"the trees of {query.whose}" if query.whose else "gold"
    scope += f", where {query.key} is “{query.value}”" * bool(query.key)
    scope += ", in chosen sentences" * bool(query.sentences)
    return f"{ACTIONS[operation.action]} {f'={node}' if node else 'the match'}{what} in {scope}"


def fixes(project: Project) -> QuerySet[Fix]:
    return project.fixes.select_related("author", "annotator").defer("hits")


def hits_of(fix: Fix) -> Ints:
    return np.frombuffer(fix.hits, "<i8").reshape(-1, 4)


@transaction.atomic
def set_ticks(fix: Fix, *, tick: Iterable[int] = (), untick: Iterable[int] = ()) -> None:
    lock(fix)
    if fix.state != Fix.State.PREVIEW:
        raise InputError("this fix has been applied already")
    unticked = (set(fix.unticked) | set(untick)) - set(tick)
    if unticked and not 0 <= min(unticked) <= max(unticked) < fix.hit_count:
        raise InputError(f"the hits are numbered from 0 to {fix.hit_count - 1}")
    fix.unticked = sorted(unticked)
    fix.save(update_fields=["unticked"])


def lock(fix: Fix) -> None:
    rows = Fix.objects.select_for_update().filter(pk=fix.pk)
    fix.state, fix.unticked = rows.values_list("state", "unticked").get()


def fixed(revision: Revision, fix: Fix, pairs: Iterable[tuple[int, int]], scheme: Scheme) -> Tree:
    """The revision's tree with these hits fixed. Raises if it would gain an error."""
    before, text = revision.tree, revision.corrected_text
    after = operate(before, Operation(**fix.operation), pairs)
    if after == before:
        raise InputError("it is so already")
    problems = checks.check_draft(after, text, revision.annotation.sentence.tokens)
    if not problems and (problems := checks.check_submission(after, text, scheme)):
        known = {problem.message for problem in checks.check_submission(before, text, scheme)}
        problems = [problem for problem in problems if problem.message not in known]
    if problems:
        raise InputError(problems[0].message)
    return after


def current_trees(fix: Fix, sentences: Collection[int]) -> dict[int, int]:
    """The revision that each sentence now has in the fix's scope."""
    project = fix.project
    rows = project.annotations.filter(annotator=fix.annotator_id) if fix.whose else project.gold
    found = rows.filter(sentence__in=sentences, submission__isnull=False)
    return dict(found.values_list("sentence", "submission"))


def obstacles(fix: Fix, sentences: Collection[int]) -> dict[int, str]:
    """Why some of these sentences must be left alone, whatever their trees."""
    latest = Revision.objects.filter(annotation=OuterRef("pk"), number=OuterRef("version"))
    unchanged = Q(status__in=(Status.NEW, Status.SUBMITTED))  # whatever was saved last
    drafted = Q(Exists(latest.filter(submitted=False))) & ~unchanged
    concerned = Q(annotator=fix.annotator_id)
    if not fix.whose:
        concerned |= Q(submission__isnull=False, sentence__gold__submission=F("submission"))
    work = Annotation.objects.filter(concerned, sentence__in=sentences)
    put_aside = ~Q(status=Status.SUBMITTED) & Q(annotator__isnull=False)
    still_blind = Sentence.objects.filter(blind(fix.project), pk__in=sentences)
    return (
        dict.fromkeys(_sentences(work.filter(put_aside)), "It has been reopened or sent back.")
        | dict.fromkeys(_sentences(work.filter(drafted)), "It has a draft that is not submitted.")
        | dict.fromkeys(still_blind.values_list("pk", flat=True), "It is still blind.")
    )


def _sentences(work: QuerySet[Annotation]) -> Iterable[int]:
    return work.values_list("sentence", flat=True)
