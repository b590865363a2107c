"""Creating and changing projects, their teams and their overlap."""

import math
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict
from typing import Any

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import F, ProtectedError

from jobs.models import Job
from jobs.queue import enqueue, worker_is_running
from treebank.models import Member, Project, User
from treebank.syntax.errors import InputError
from treebank.syntax.scheme import shipped_scheme
from treebank.syntax.tree import Tree

RESCORE = "rescore"  # the job that settles gold and makes the counts again, for a whole project
QUEUE_SETTINGS = ("overlap_share", "overlap_copies", "lease_minutes")
SETTINGS = ("name", "workflow", "order", "overlap_size", *QUEUE_SETTINGS)


@transaction.atomic
def create_project(*, lead: User | None, language: str = "en", **settings: Any) -> Project:
    project = Project.objects.create(
        language=language, scheme_data=asdict(shipped_scheme(language)), **settings
    )
    if lead:
        project.members.create(user=lead, role=Member.Role.LEAD)
    return project


@transaction.atomic
def change_project(project: Project, **settings: Any) -> None:
    """A change of workflow takes everyone who annotates along."""
    lock(project)
    Project.objects.filter(pk=project.pk).update(**settings)
    project.refresh_from_db(fields=SETTINGS)
    duties = duties_in(project)
    if project.members.exclude(duty__in=duties).update(duty=duties[-2]):
        rescore(project, "workflow")
    draw_overlap(project)


def duties_in(project: Project) -> list[Member.Duty]:
    duty = Member.Duty
    return [*([duty.SHARED] if project.has_queue else [duty.PRIMARY, duty.SECONDARY]), duty.NONE]


@transaction.atomic
def widen_scheme(project: Project, trees: Sequence[Tree]) -> None:
    """Let annotators use the labels and tags of these trees."""
    lock(project)
    project.scheme_data = asdict(Project.objects.get(pk=project.pk).scheme.covering(trees))
    project.save(update_fields=["scheme_data"])


def rescore(project: Project, changed: str) -> None:
    title = f"Scoring again for the change of {changed}"
    enqueue(RESCORE, title=title, scope=project.pk, subject=project.pk)


def lock(project: Project) -> None:
    """Make others who change this project wait for the end of our transaction."""
    Project.objects.filter(pk=project.pk).update(name=F("name"))


@transaction.atomic
def draw_overlap(project: Project) -> None:
    """Keep what a second annotator has opened, and fill up at random from all the rest."""
    lock(project)
    project.refresh_from_db(fields=SETTINGS)
    size = project.overlap_size
    if project.has_queue:
        size = math.ceil(project.sentence_count * project.overlap_share / 100)
    free = project.sentences.filter(overlap_fixed=False, document__sentence_count__isnull=False)
    wanted = max(0, size - project.sentences.filter(overlap_fixed=True).count())
    project.sentences.filter(in_overlap=True, overlap_fixed=False).update(in_overlap=False)
    project.sentences.filter(pk__in=free.order_by("lot").values("pk")[:wanted]).update(
        in_overlap=True
    )


@transaction.atomic
def add_member(project: Project, *, username: str, **terms: Any) -> Member:
    """Add the account of that name, or a new one that waits for its password."""
    lock(project)
    username = User.normalize_username(username)
    user = next(
        (one for one in User.objects.all() if one.username.casefold() == username.casefold()), None
    )
    if user is None:
        user = User(username=username)
        user.set_unusable_password()
        try:
            user.full_clean()
        except ValidationError as error:
            raise InputError(" ".join(error.messages)) from error
        user.save()
    elif not user.is_active:
        raise InputError(f"the account “{user.username}” cannot sign in")
    elif project.members.filter(user=user).exists():
        raise InputError(f"“{user.username}” is already in this project")
    elif user.is_invited:  # the other project's lead holds the link, and so could get in here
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
    """An account that was never used, and has no imported work, goes too. That frees its name."""
    member.delete()
    if member.user.is_invited:
        with suppress(ProtectedError):
            member.user.delete()


def job_status(project: Project) -> dict[str, Any]:
    """What a lead should see: long jobs under way, any job that stopped short, a missing worker."""
    jobs = Job.objects.filter(scope=project.pk).exclude(state=Job.State.DONE)
    busy = jobs.filter(state__in=Job.OPEN).exists()
    return {
        "jobs": list(jobs.exclude(brief=True, state__in=Job.OPEN).order_by("id")[:20]),
        "busy": busy,
        "no_worker": busy and not worker_is_running(),
    }
