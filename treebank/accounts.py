"""The links by which accounts begin. There is no default password, and no need for mail."""

from django.conf import settings
from django.contrib.auth.tokens import default_token_generator
from django.http import HttpRequest
from django.urls import reverse
from django.utils.crypto import salted_hmac
from django.utils.http import urlsafe_base64_encode

from treebank.models import Member, Project, User


def setup_token() -> str | None:
    """The secret that creates the first account, for as long as there is none."""
    if User.objects.filter(is_superuser=True).exists():
        return None
    return salted_hmac("treemend.setup", "first account", algorithm="sha256").hexdigest()[:32]


def share_demos() -> None:
    """Give the demos that nobody leads, as `treemend demo` leaves them, to the administrators."""
    for project in Project.objects.filter(is_demo=True).exclude(members__role=Member.Role.LEAD):
        for user in User.objects.filter(is_superuser=True):
            project.members.create(user=user, role=Member.Role.LEAD, duty=Member.Duty.SHARED)


def invitation_link(invited: Member | User, request: HttpRequest) -> str | None:
    """Where a new member chooses a password."""
    user = invited.user if isinstance(invited, Member) else invited
    if not user.is_invited:
        return None
    return link(request, "join", user, default_token_generator.make_token(user))


def link(request: HttpRequest, page: str, user: User, token: str) -> str:
    return absolute(request, reverse(page, args=[urlsafe_base64_encode(b"%d" % user.pk), token]))


def absolute(request: HttpRequest, path: str) -> str:
    return settings.PUBLIC_URL + path if settings.PUBLIC_URL else request.build_absolute_uri(path)
