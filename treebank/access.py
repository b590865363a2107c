"""Who may see what. Every look-up of a project's data starts here.

What a user may not know of is “not found”; only members learn that something is for leads.
"""

from django.contrib.auth.base_user import AbstractBaseUser
from django.contrib.auth.models import AnonymousUser
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.shortcuts import get_object_or_404

from jobs.models import Job
from treebank.models import Member, Project, Sentence, User
from treebank.syntax.errors import InputError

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


def overseer(user: Visitor, project_id: int) -> Member:
    found = member(user, project_id)
    if not found.oversees:
        raise PermissionDenied("Annotators do not see each other’s work.")
    return found


def adjudicator(user: Visitor, project_id: int) -> Member:
    found = member(user, project_id)
    if not found.adjudicates:
        raise PermissionDenied("Only a lead or an adjudicator of this project can do that.")
    return found


def project_of(sentence_id: int) -> int:
    """For the functions above, which treat a sentence that does not exist as a foreign one."""
    found = Sentence._base_manager.filter(pk=sentence_id, document__deleting=False)
    return found.values_list("project", flat=True).first() or 0


def founder(user: Visitor) -> User:
    """The user, if they may create projects."""
    if not (isinstance(user, User) and user.is_staff):
        raise PermissionDenied("Your account cannot create projects.")
    return user


def project_numbered(number: int) -> Project:
    """For commands on the server, which have no user."""
    found = Project.objects.filter(pk=number).first()
    if found is None:
        raise InputError(f"there is no project {number}. Its number is in its pages’ addresses")
    return found


def jobs(project_lead: Member) -> QuerySet[Job]:
    return Job.objects.filter(scope=project_lead.project_id).order_by("id")
