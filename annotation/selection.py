"""Whose trees: the one way by which search, export and hints reach submitted work."""

from django.core.exceptions import PermissionDenied
from django.db.models import Exists, OuterRef, Q, QuerySet

from annotation.blindness import hidden_from
from annotation.models import Annotation, Gold
from treebank.models import Member, Project, User
from treebank.syntax.errors import InputError

GOLD = ""  # as `whose`, which is otherwise a username
Trees = QuerySet[Gold] | QuerySet[Annotation]  # each row has a `sentence` and a `submission`


def contributors(project: Project) -> QuerySet[User]:
    """Those who have submitted something, whether or not they are still members."""
    theirs = project.annotations.filter(annotator=OuterRef("pk"), submission__isnull=False)
    return User.objects.filter(Exists(theirs)).order_by("username")


def choices(member: Member) -> list[str]:
    """The values of `whose` that this member may ask for."""
    people = contributors(member.project)
    if not member.oversees:
        people = people.filter(pk=member.user_id)
    return [GOLD, *people.values_list("username", flat=True)]


def all_trees(project: Project, whose: str = GOLD) -> Trees:
    """Blindness aside. This is for counting what `visible_trees` leaves out, and for jobs."""
    if whose == GOLD:
        return project.gold.filter(submission__isnull=False)
    person = contributors(project).filter(username=whose).first()
    if person is None:
        raise InputError(f"“{whose}” has submitted nothing in this project")
    return project.annotations.filter(annotator=person, submission__isnull=False)


def visible_trees(member: Member, whose: str = GOLD) -> Trees:
    """The latest submissions of gold or of one person, as far as this member may see them."""
    if whose == member.user.username:
        return member.project.annotations.filter(annotator=member.user_id, submission__isnull=False)
    if whose != GOLD and not member.oversees:
        raise PermissionDenied("Annotators do not see each other’s work.")
    trees, shown = all_trees(member.project, whose), ~hidden_from(member, "sentence__")
    if whose == GOLD and member.annotates:  # leaving out their own would betray the overlap
        own = Annotation.objects.filter(sentence=OuterRef("sentence"), annotator=member.user_id)
        agreed = Q(source=Gold.Source.AGREED, review="") & Exists(own.exclude(submission=None))
        shown = Exists(own.filter(submission=OuterRef("submission"))) | agreed | shown
    return trees.filter(shown)
