"""Links at which someone who has lost their password chooses another."""

import logging
from datetime import timedelta

from django.contrib.auth.tokens import PasswordResetTokenGenerator
from django.core import signing
from django.core.mail import send_mail
from django.db import transaction
from django.db.models import Q
from django.http import HttpRequest
from django.template.loader import render_to_string
from django.utils import timezone

from treebank import accounts
from treebank.models import Member, User
from treebank.people import tokens
from treebank.people.models import Recovery
from treebank.syntax.errors import InputError

LIFETIME = timedelta(hours=24)
_BETWEEN_MAILS = timedelta(minutes=5)
_BY_MAIL = 0  # in place of the id of a link's issuer

log = logging.getLogger(__name__)


def obstacle(issuer: User, user: User) -> str | None:
    """Why the issuer may not give this user a link.

    Whoever holds a link can take the account, so a lead gets one only for an account that they
    brought in, and that opens nothing which they cannot open themselves.
    """
    if not (user.is_active and issuer.is_active):
        return "this account has been deactivated"
    if user == issuer:
        return "change your own password on your account page"
    if user.is_invited:
        return f"“{user}” has not joined yet: send them their invitation link"
    if issuer.is_superuser:
        return None
    led = issuer.memberships.filter(role=Member.Role.LEAD).values("project")
    ask = "so only an administrator can give them a link"
    if (
        user.is_staff
        or user.is_superuser
        or user.memberships.filter(role=Member.Role.LEAD).exists()
    ):
        return f"“{user}” leads or can create projects, {ask}"
    if user.memberships.exclude(project__in=led).exists():
        return f"“{user}” is also in a project that you do not lead, {ask}"
    if not Recovery.objects.filter(user=user, invited_to__in=led).exists():
        return f"“{user}” did not get their account through a project that you lead, {ask}"
    return None


def link_for(issuer: User, user: User, request: HttpRequest) -> str:
    if cause := obstacle(issuer, user):
        raise InputError(cause)
    return _link(request, user, issuer.pk)


def mail_links(address: str, request: HttpRequest) -> None:
    """Send each account with this address a link, unless it has just had one."""
    for user in User.objects.filter(email__iexact=address, is_active=True):
        Recovery.objects.get_or_create(user=user)
        rested = Q(mailed=None) | Q(mailed__lt=timezone.now() - _BETWEEN_MAILS)
        if Recovery.objects.filter(rested, user=user).update(mailed=timezone.now()):
            context = {"user": user, "link": _link(request, user, _BY_MAIL)}
            body = render_to_string("registration/reset_mail.txt", context)
            try:
                send_mail("Your Treemend password", body, None, [user.email])
            except OSError as error:  # the page must not tell that the address is known
                log.error("A password link could not be mailed: %s", error)


def note_joining(user: User) -> None:
    """Call this as an invitation is taken up, when the account is in one project at most."""
    project = user.memberships.values_list("project", flat=True).first()
    Recovery.objects.update_or_create(user=user, defaults={"invited_to_id": project})


@transaction.atomic
def shut_other_doors(user: User, token: str) -> None:
    """After a reset, whoever had the account before must have no way back into it."""
    tokens.tokens_of(user).delete()
    user.identities.all().delete()
    if ResetTokens.issuer_id(token) != _BY_MAIL:
        User.objects.filter(pk=user.pk).update(email="")


def _link(request: HttpRequest, user: User, issuer_id: int) -> str:
    token = _signer().sign(f"{issuer_id}:{ResetTokens().make_token(user)}")
    return accounts.link(request, "reset", user, token)


def _signer() -> signing.TimestampSigner:
    return signing.TimestampSigner(salt="treemend.reset")


class ResetTokens(PasswordResetTokenGenerator):
    """Django's single-use token, signed with its issuer, who must still have the right."""

    key_salt = "treemend.reset"

    @staticmethod
    def issuer_id(token: str) -> int:
        return int(token.partition(":")[0])

    def check_token(self, user: User | None, token: str | None) -> bool:
        try:
            signed = _signer().unsign(token or "", max_age=LIFETIME)
        except signing.BadSignature:
            return False
        if not (user and user.is_active and super().check_token(user, signed.partition(":")[2])):
            return False
        issuer = User.objects.filter(pk=self.issuer_id(signed)).first()
        return not obstacle(issuer, user) if issuer else self.issuer_id(signed) == _BY_MAIL
