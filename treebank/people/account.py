"""What a user does with their own account."""

from typing import Any

from django.contrib.auth import authenticate
from django.contrib.auth.forms import PasswordChangeForm
from django.core.exceptions import ValidationError
from django.http import HttpRequest

from treebank.models import User
from treebank.syntax.errors import InputError


class PasswordForm(PasswordChangeForm):
    """Guesses at the old password count as those at signing in do."""

    def __init__(self, request: HttpRequest, user: User, data: Any = None, **options: Any) -> None:
        super().__init__(user, data, **options)
        self.request = request

    def clean_old_password(self) -> str:
        password: str = self.cleaned_data["old_password"]
        if not authenticate(self.request, username=self.user.get_username(), password=password):
            raise ValidationError(self.error_messages["password_incorrect"])
        return password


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
