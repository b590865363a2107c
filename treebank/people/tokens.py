"""API tokens: a user has several, each with a name, and sees each one once."""

from typing import Any

import knox.auth
from django.db.models import QuerySet
from django.utils import timezone
from knox.crypto import create_token_string, hash_token
from knox.settings import CONSTANTS
from rest_framework.exceptions import AuthenticationFailed

from treebank.access import Visitor
from treebank.people.models import Token


def tokens_of(user: Visitor) -> QuerySet[Token]:
    return Token.objects.filter(user_id=user.pk or 0).order_by("-id")


def create(user: Visitor, *, name: str) -> Token:
    """The new row, with the token itself as `token`."""
    secret = create_token_string()
    key = secret[: CONSTANTS.TOKEN_KEY_LENGTH]
    row = Token.objects.create(
        user_id=user.pk or 0, name=name, token_key=key, digest=hash_token(secret)
    )
    row.token = secret
    return row


class TokenAuthentication(knox.auth.TokenAuthentication):  # type: ignore[misc]
    def authenticate_credentials(self, token: bytes) -> tuple[Any, Token]:
        if not token.isalnum():  # Knox would fail to decode it
            raise AuthenticationFailed("Invalid token.")
        user, row = super().authenticate_credentials(token)
        if row.last_used != (today := timezone.localdate()):
            Token.objects.filter(pk=row.pk).update(last_used=today)
        return user, row
