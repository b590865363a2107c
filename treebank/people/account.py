"""What a user does with their own account."""

from django.contrib.auth import authenticate
from django.http import HttpRequest

from treebank.models import User
from treebank.syntax.errors import InputError


def set_address(user: User, request: HttpRequest, *, email: str, password: str) -> None:
    """The address gets password links, so a session or a token alone cannot change it."""
    if not authenticate(request, username=user.username, password=password):
        raise InputError("this is not your password")
    user.email = email
    user.save(update_fields=["email"])


def disconnect(user: User) -> None:
    if not user.has_usable_password():
        raise InputError("you have no password, so this is your only way in")
    user.identities.all().delete()
