"""Stand-ins: the accounts that hold imported work for people who have none here.

Nobody can sign in as one, and no person's name can have its brackets.
"""

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet

from annotation.models import Note, Revision
from treebank import projects
from treebank.models import Member, Project, User
from treebank.syntax.errors import InputError

SIGN = " (imported)"
_LONGEST = 150  # of a username


def checked_name(name: str) -> str:
    if not (name.strip() and name.isprintable() and len(name + SIGN) <= _LONGEST):
        raise InputError(
            f"a person’s name must be one line of up to {_LONGEST - len(SIGN)} characters"
        )
    return name


def stand_in(name: str) -> User:
    unusable = {"is_active": False, "password": "!"}
    user, _ = User.objects.get_or_create(username=checked_name(name) + SIGN, defaults=unusable)
    if user.is_active:
        raise InputError(f"“{user.username}” is an account in use: choose another name")
    return user


def known_as(project: Project, name: str) -> User | None:
    """The member of that name, or else its stand-in, if there is one yet."""
    for member in project.members.select_related("user"):
        if member.user.username.casefold() == name.casefold():
            return member.user
    return User.objects.filter(username=name.removesuffix(SIGN) + SIGN, is_active=False).first()


def stand_ins(project: Project) -> QuerySet[User]:
    """Those who have work or a place in this project."""
    found = User.objects.filter(username__endswith=SIGN, is_active=False).order_by("username")
    here = Exists(project.annotations.filter(annotator=OuterRef("pk"))) | Exists(
        project.members.filter(user=OuterRef("pk"))
    )
    return found.filter(here)


@transaction.atomic
def hand_over(project: Project, name: str, username: str) -> None:
    """Make a stand-in's work in this project a member's own, with its duty if they have none."""
    projects.lock(project)
    old = stand_ins(project).filter(username=name).first()
    new = project.members.filter(user__username=username, user__is_active=True).first()
    if old is None or new is None:
        raise InputError("choose an imported person of this project, and one of its members")
    theirs = project.annotations.filter(annotator=old)
    own = project.annotations.filter(annotator=new.user_id)
    if both := own.filter(sentence__in=theirs.values("sentence")).count():
        raise InputError(f"“{name}” and “{username}” both have {both:,} of the same sentences")
    theirs.update(annotator=new.user_id)
    for model in Revision, Note:
        written = model.objects.filter(annotation__project=project, author=old)
        written.update(author=new.user_id)
    if place := project.members.filter(user=old).first():
        place.delete()
        if not new.annotates and new.role != Member.Role.VIEWER:
            new.duty, new.cap = place.duty, place.cap
            new.save()
    projects.rescore(project, "annotator")
