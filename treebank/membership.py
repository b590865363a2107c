"""Adding a project's members, changing their terms and removing them."""

from typing import Any

from django.db import transaction
from django.db.models import ProtectedError

from treebank.models import Member, Project, User
from treebank.people import administration
from treebank.people.models import Recovery
from treebank.projects import duties_in, lock, rescore
from treebank.syntax.errors import InputError


@transaction.atomic
def add_member(project: Project, *, username: str, **terms: Any) -> Member:
    """Add the account of that name, or a new one that waits for its password."""
    lock(project)
    user = administration.named(User.normalize_username(username))
    if user is None:
        user = administration.create(username=username)
    elif not user.is_active:
        raise InputError(f"the account “{user.username}” cannot sign in")
    elif project.members.filter(user=user).exists():
        raise InputError(f"“{user.username}” is already in this project")
    elif user.is_invited and not _was_invited_here(user, project):
        # The other project's lead holds the link, and so could get in here.
        raise InputError(
            f"“{user.username}” is invited to another project, and must join that first"
        )
    member = project.members.create(user=user)
    change_member(member, **terms)
    return member


@transaction.atomic
def change_member(member: Member, **terms: Any) -> None:
    """Change any of `role`, `duty` and `cap`."""
    project = member.project
    lock(project)
    member.refresh_from_db()
    role, duty = terms.get("role", member.role), terms.get("duty", member.duty)
    project.refresh_from_db(fields=["workflow"])
    if duty not in duties_in(project):
        raise InputError(
            f"in this project’s workflow, choose from: {', '.join(duties_in(project))}"
        )
    if role == Member.Role.VIEWER and duty != Member.Duty.NONE:
        raise InputError("a viewer cannot annotate: choose another role, or “Does not annotate”")
    others = project.members.exclude(pk=member.pk)
    if (
        member.is_lead
        and role != Member.Role.LEAD
        and not others.filter(role=Member.Role.LEAD, user__is_active=True).exists()
    ):
        raise InputError("a project needs a lead: make someone else one first")
    if duty == Member.Duty.PRIMARY and (primary := others.filter(duty=duty).first()):
        raise InputError(
            f"“{primary.user.username}” is the primary annotator, and there is only one"
        )
    if (
        duty != member.duty
        and Member.Duty.PRIMARY in (duty, member.duty)
        and project.sentences.exists()
    ):
        rescore(project, "primary annotator")
    member.role, member.duty, member.cap = role, duty, terms.get("cap", member.cap)
    member.save()


@transaction.atomic
def remove_member(member: Member) -> None:
    """Their work stays."""
    change_member(member, role=Member.Role.ANNOTATOR, duty=Member.Duty.NONE)
    drop(member)


def drop(member: Member) -> None:
    """An account that was never used goes too, which frees its name. If work stands under that
    name it stays, for this project to invite again, and its link ends."""
    user = member.user
    member.delete()
    if user.is_invited:
        try:
            user.delete()
        except ProtectedError:
            user.set_unusable_password()
            user.save(update_fields=["password"])
            Recovery.objects.update_or_create(user=user, defaults={"invited_to": member.project})


def _was_invited_here(user: User, project: Project) -> bool:
    return Recovery.objects.filter(user=user, user__is_staff=False, invited_to=project).exists()
