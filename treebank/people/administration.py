"""What an administrator does with accounts. It opens no project to them."""

from django.core.exceptions import PermissionDenied, ValidationError
from django.db import transaction
from django.db.models import Count, QuerySet

from treebank.access import Visitor
from treebank.models import User
from treebank.people import tokens
from treebank.syntax.errors import InputError


def administrator(user: Visitor) -> User:
    if not (isinstance(user, User) and user.is_superuser):
        raise PermissionDenied("Only an administrator of this site can do that.")
    return user


def everyone() -> QuerySet[User]:
    return User.objects.annotate(projects=Count("memberships")).order_by("username")


def named(username: str) -> User | None:
    """In whatever case. SQLite itself knows the case of ASCII letters only."""
    names = User.objects.values_list("username", flat=True)
    found = next((name for name in names if name.casefold() == username.casefold()), None)
    return User.objects.get(username=found) if found else None


@transaction.atomic
def create(*, username: str, **rights: bool) -> User:
    """An account without a password."""
    user = User(username=User.normalize_username(username), **rights)
    user.is_staff |= user.is_superuser
    if named(user.username):
        raise InputError(f"the name “{username}” is taken")
    user.set_unusable_password()
    try:
        user.full_clean()
    except ValidationError as error:
        raise InputError(" ".join(error.messages)) from error
    user.save()
    return user


@transaction.atomic
def change(by: User, user: User, **rights: bool) -> None:
    """Set any of `is_staff`, `is_superuser` and `is_active`."""
    both = User.objects.select_for_update().order_by("pk").in_bulk([by.pk, user.pk])
    administrator(both[by.pk])  # two of them cannot depose each other at the same moment
    if user == by and not (rights.get("is_active", True) and rights.get("is_superuser", True)):
        raise InputError("you cannot give up your own rights: ask another administrator")
    raised = rights.get("is_staff") or rights.get("is_superuser")
    unclaimed = user.last_login is None and not user.has_usable_password()
    if raised and unclaimed and user.memberships.exists():
        raise InputError(f"“{user}” must join first: until then a lead holds their link")
    for right, value in rights.items():
        setattr(user, right, value)
    user.is_staff |= user.is_superuser
    user.save(update_fields=["is_staff", "is_superuser", "is_active"])
    if unclaimed and not user.is_active:
        user.set_unusable_password()  # a new one, which ends their invitation link for good
        user.save(update_fields=["password"])
    if not user.is_active:
        tokens.tokens_of(user).delete()
