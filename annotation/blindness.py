"""Keeps annotators from seeing, or being led by, work on a sentence that they have yet to do.

Each function gives a condition on sentences. Its `sentence` is the path to one: `sentence__`
for annotations and gold.
"""

from django.db.models import Count, Exists, OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Coalesce
from django.db.models.lookups import LessThan

from annotation.models import OPEN, Annotation, Status
from treebank.models import Member, Project

NOTHING = Q(pk__in=[])
_FINISHED = Q(submission__isnull=False) | Q(first_submission__isnull=False)
_PASSED = Q(status__in=(Status.SKIPPED, Status.WITHDRAWN))


def blind(project: Project, sentence: str = "") -> Q:
    """Some of its blind submissions are still to come."""
    annotators = list(project.members.exclude(duty=Member.Duty.NONE))
    work, overlap = _work_on(sentence), Q(**{f"{sentence}in_overlap": True})
    if len(annotators) < 2:
        return NOTHING
    if project.has_queue:
        finished = _count(work.filter(_FINISHED))
        unfinished = Q(LessThan(finished, project.overlap_copies)) & Q(
            LessThan(_count(work.filter(_FINISHED | _PASSED)), len(annotators))
        )
    else:
        unfinished = Q()
        for member in annotators:
            unfinished |= ~Q(Exists(work.filter(_FINISHED | _PASSED, annotator=member.user_id)))
    underway = _underway(project).filter(annotator__in=[member.user_id for member in annotators])
    return overlap & unfinished | Q(**{f"{sentence}pk__in": underway.values("sentence")})


def hidden_from(member: Member, sentence: str = "") -> Q:
    """The member may see no tree of it but their own.

    Those who oversee a project lose sight of a sentence only while they could copy someone's work.
    """
    if not member.oversees:
        return _awaits(member, sentence, everything=True) | blind(member.project, sentence)
    if not member.annotates:
        return NOTHING
    others = _work_on(sentence).exclude(annotator=member.user_id).filter(_FINISHED)
    return _awaits(member, sentence, everything=False) & Q(Exists(others))


def _awaits(member: Member, sentence: str, *, everything: bool) -> Q:
    """The member has not done it, and has it in hand or may yet be given it."""
    project, work = member.project, _work_on(sentence)
    may_come = Q(**{f"{sentence}in_overlap": True})
    if member.duty == Member.Duty.SHARED:
        may_come &= Q(LessThan(_count(work.filter(_FINISHED)), project.overlap_copies))
        if everything:
            may_come |= ~Q(Exists(work.filter(_FINISHED)))
    elif member.duty == Member.Duty.PRIMARY and everything:
        may_come = Q()
    elif not member.annotates:
        return NOTHING
    in_hand = _underway(project).filter(annotator=member.user_id).values("sentence")
    done = Exists(work.filter(_FINISHED | _PASSED, annotator=member.user_id))
    return may_come & ~done | Q(**{f"{sentence}pk__in": in_hand})


def _underway(project: Project) -> QuerySet[Annotation]:
    return project.annotations.filter(status__in=OPEN).exclude(_FINISHED)


def _work_on(sentence: str) -> QuerySet[Annotation]:
    return Annotation.objects.filter(sentence=OuterRef(f"{sentence}pk"), annotator__isnull=False)


def _count(work: QuerySet[Annotation]) -> Coalesce:
    return Coalesce(Subquery(work.values("sentence").annotate(n=Count("pk")).values("n")), 0)
