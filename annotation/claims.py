"""Handing out sentences: the next one of a duty, or one from the shared queue on a lease."""

from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Exists, F, OuterRef, Q
from django.utils import timezone

from annotation import gold, work
from annotation.models import HOLDING, OPEN, Annotation, Status
from annotation.opening import open_annotation
from treebank.models import Member, Project, Sentence

# The editor reserves one sentence ahead. Nobody should wait long for one that was never opened.
RESERVATION = timedelta(minutes=10)


def next_id(member: Member, after: Sentence | None = None) -> int | None:
    """The sentence to work on next, going round to the start when there is no new one."""
    if after is None:
        return work.first_id(member) or claim(member)
    return work.ahead_id(member, after) or claim(member) or work.first_id(member, but=after)


def lease_end(project: Project) -> datetime:
    return timezone.now() + timedelta(minutes=project.lease_minutes)


def renew(annotation: Annotation) -> None:
    leased = Annotation.objects.filter(pk=annotation.pk, lease_until__isnull=False)
    if annotation.lease_until:
        leased.update(lease_until=lease_end(annotation.project))


def claim(member: Member) -> int | None:
    """Take the first sentence of the queue that has a place free, within the member's cap."""
    if member.duty != Member.Duty.SHARED:
        return None
    project = member.project
    expire(project)
    free = Q(taken=0) | Q(in_overlap=True, taken__lt=project.overlap_copies)
    had = work.own(member).filter(sentence=OuterRef("pk")).exclude(status=Status.EXPIRED)
    while sentence := work.ready(project).filter(free).exclude(Exists(had)).first():
        with transaction.atomic():
            Member.objects.filter(pk=member.pk).update(cap=F("cap"))  # their other tabs wait here
            held = work.own(member).filter(status__in=HOLDING)
            if member.cap is not None and held.count() >= member.cap:
                return None
            row = Sentence.objects.filter(pk=sentence.pk)
            # Of those who want the last place, only one can make this update.
            if row.filter(free).exclude(Exists(had)).update(taken=F("taken") + 1):
                row.filter(taken__gt=1).update(overlap_fixed=True)
                annotation = open_annotation(member, sentence)
                annotation.status = Status.DRAFT if annotation.version else Status.NEW
                annotation.lease_until = min(lease_end(project), timezone.now() + RESERVATION)
                annotation.save(update_fields=["status", "lease_until"])
                gold.settle(project, [sentence.pk])
                return sentence.pk
    return None


def expire(project: Project) -> None:
    """Free the places of leases that have run out, and of people who no longer annotate. Drafts
    stay, and can still be finished."""
    team = project.members.filter(duty=Member.Duty.SHARED).values("user")
    late = project.annotations.filter(
        Q(lease_until__lt=timezone.now()) | ~Q(annotator__in=team),
        status__in=OPEN,
        annotator__isnull=False,
    ).exclude(submission__isnull=False)
    if sentence_ids := set(late.values_list("sentence", flat=True)):
        with transaction.atomic():
            gold.lock_sentences(sentence_ids)
            late.filter(sentence__in=sentence_ids).update(status=Status.EXPIRED, lease_until=None)
            gold.settle(project, sentence_ids)
