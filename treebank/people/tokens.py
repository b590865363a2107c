"""API tokens: a user has several, each with a name, and sees each one once."""

from typing import Any

import knox.auth
from django.db.models import QuerySet
from django.utils import timezone
from rest_framework.exceptions import AuthenticationFailed

from treebank.access import Visitor
from treebank.people.models import Token


def tokens_of(user: Visitor) -> QuerySet[Token]:
    found: QuerySet[Token] = Token.objects.filter(user=user).order_by("-id")
    return found


def create(user: Visitor, *, name: str) -> Token:
    """The new row, with the token itself as `token`."""
    row: Token
    row, secret = Token.objects.create(user, name=name)
    row.token = secret
    return row


class TokenAuthentication(knox.auth.TokenAuthentication):
    def authenticate_credentials(self, token: bytes) -> tuple[Any, Token]:
        if not token.isalnum():  # Knox would fail to decode it
            raise AuthenticationFailed("Invalid token.")
        user, row = super().authenticate_credentials(token)
        if row.last_used != (today := timezone.localdate()):
            Token.objects.filter(pk=row.pk).update(last_used=today)
        return user, row
