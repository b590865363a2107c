"""Who may see what. Every look-up of a project's data starts here.

What a user may not know of is “not found”; only members learn that something is for leads.
"""

from django.contrib.auth.base_user import AbstractBaseUser
from django.contrib.auth.models import AnonymousUser
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import Http404
from django.shortcuts import get_object_or_404

from jobs.models import Job
from treebank.models import Member, Sentence, User

Visitor = AbstractBaseUser | AnonymousUser


def memberships(user: Visitor) -> QuerySet[Member]:
    return Member.objects.filter(user_id=user.pk or 0).select_related("project", "user")


def member(user: Visitor, project_id: int) -> Member:
    return get_object_or_404(memberships(user), project_id=project_id)


def lead(user: Visitor, project_id: int) -> Member:
    found = member(user, project_id)
    if not found.is_lead:
        raise PermissionDenied("Only a lead of this project can do that.")
    return found


def founder(user: Visitor) -> User:
    """The user, if they may create projects."""
    if not (isinstance(user, User) and user.is_staff):
        raise PermissionDenied("Your account cannot create projects.")
    return user


def assigned(annotator: Member) -> QuerySet[Sentence]:
    """The sentences that this member is to annotate, parsed or not."""
    sentences = Sentence.objects.filter(project_id=annotator.project_id)
    if annotator.duty == Member.Duty.SECONDARY:
        return sentences.filter(in_overlap=True)
    return sentences if annotator.annotates else sentences.none()


def assigned_sentence(user: Visitor, sentence_id: int) -> tuple[Member, Sentence]:
    annotator = get_object_or_404(memberships(user), project__sentences=sentence_id)
    sentence = assigned(annotator).select_related("document").filter(pk=sentence_id).first()
    if sentence is None:
        raise Http404("This sentence is not assigned to you.")
    return annotator, sentence


def jobs(project_lead: Member) -> QuerySet[Job]:
    return Job.objects.filter(scope=project_lead.project_id).order_by("id")
