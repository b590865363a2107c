"""Creating and changing projects, their teams and their overlap."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import F

from jobs.models import Job
from jobs.queue import enqueue, worker_is_running
from treebank.models import Member, Project, User
from treebank.syntax.errors import InputError
from treebank.syntax.scheme import shipped_scheme
from treebank.syntax.tree import Tree

RESCORE = "rescore"  # the job that makes all of a project's counts again


@transaction.atomic
def create_project(
    *,
    lead: User | None,
    name: str,
    language: str = "en",
    overlap_size: int = 100,
    is_demo: bool = False,
) -> Project:
    project = Project.objects.create(
        name=name,
        language=language,
        scheme_data=asdict(shipped_scheme(language)),
        overlap_size=overlap_size,
        is_demo=is_demo,
    )
    if lead:
        project.members.create(user=lead, role=Member.Role.LEAD)
    return project


@transaction.atomic
def change_project(
    project: Project, *, name: str | None = None, overlap_size: int | None = None
) -> None:
    project.name = name or project.name
    project.overlap_size = project.overlap_size if overlap_size is None else overlap_size
    project.save(update_fields=["name", "overlap_size"])
    draw_overlap(project)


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
    """Keep what secondary annotators have opened, and fill up at random from all the rest."""
    lock(project)
    project.refresh_from_db(fields=["overlap_size"])
    free = project.sentences.filter(overlap_fixed=False, document__sentence_count__isnull=False)
    wanted = max(0, project.overlap_size - project.sentences.filter(overlap_fixed=True).count())
    project.sentences.filter(in_overlap=True, overlap_fixed=False).update(in_overlap=False)
    project.sentences.filter(pk__in=free.order_by("lot").values("pk")[:wanted]).update(
        in_overlap=True
    )


@transaction.atomic
def add_member(
    project: Project, *, username: str, role: str = Member.Role.ANNOTATOR, duty: str
) -> Member:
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
    change_member(member, role=role, duty=duty)
    return member


@transaction.atomic
def change_member(member: Member, *, role: str | None = None, duty: str | None = None) -> None:
    project = member.project
    lock(project)
    member.refresh_from_db()
    role, duty = role or member.role, duty or member.duty
    others = project.members.exclude(pk=member.pk)
    if (
        member.is_lead
        and role != Member.Role.LEAD
        and not others.filter(role=Member.Role.LEAD).exists()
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
    member.role, member.duty = role, duty
    member.save()


@transaction.atomic
def remove_member(member: Member) -> None:
    """Their work stays. An account that was never used goes too, which frees its name."""
    change_member(member, role=Member.Role.ANNOTATOR, duty=Member.Duty.NONE)
    member.delete()
    if member.user.is_invited:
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
