"""Signing in through an OpenID Connect provider, by Authlib.

An account is found by the provider's `sub` alone. It gets one when its owner, signed in or holding
its invitation, connects it.
"""

import logging
import re
from functools import cache
from itertools import count
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth.decorators import login_not_required
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme

from treebank import accounts
from treebank.models import User
from treebank.people import administration, recovery
from treebank.people.models import Identity
from treebank.syntax.errors import InputError

_CONNECTING, _NEXT = "oidc-connecting", "oidc-next"

log = logging.getLogger(__name__)


def provider_name() -> str:
    """Empty if there is none."""
    return settings.OIDC_NAME if settings.OIDC_ISSUER else ""


def connect(request: HttpRequest, user: User) -> HttpResponse:
    """Answer a form by which the account's owner asks to connect it."""
    request.session[_CONNECTING] = user.pk
    onward = reverse("oidc_start") + "?connect"
    response = render(request, "registration/onward.html", {"onward": onward})
    response["Refresh"] = f"0; url={onward}"  # our policy lets no form redirect to another site
    return response


@login_not_required
def start(request: HttpRequest) -> HttpResponse:
    client = _client()
    if "connect" not in request.GET:
        request.session.pop(_CONNECTING, None)
    request.session[_NEXT] = request.GET.get("next", "")
    try:
        back = accounts.absolute(request, reverse("oidc_return"))
        response: HttpResponse = client.authorize_redirect(request, back)
    except OSError as error:
        return _failed(request, error)
    return response


@login_not_required
def finish(request: HttpRequest) -> HttpResponse:
    client = _client()
    from authlib.common.errors import AuthlibBaseError

    connecting, onward = request.session.pop(_CONNECTING, None), request.session.pop(_NEXT, "")
    try:
        issuer = {"iss": {"essential": True, "values": [settings.OIDC_ISSUER]}}
        claims = client.authorize_access_token(request, claims_options=issuer)["userinfo"]
        user = _account(claims, connecting, request.user.pk)
    except (AuthlibBaseError, InputError, KeyError, OSError) as error:
        return _failed(request, error)
    login(request, user)
    if connecting:
        messages.success(request, f"From now on you can sign in with {provider_name()}.")
    return redirect(
        onward if onward[:1] == "/" and url_has_allowed_host_and_scheme(onward, None) else "home"
    )


@transaction.atomic
def _account(claims: dict[str, Any], connecting: int | None, signed_in: int | None) -> User:
    key = {"issuer": settings.OIDC_ISSUER, "subject": claims["sub"]}
    if known := Identity.objects.filter(**key).first():
        if connecting not in (None, known.user_id):
            raise InputError(f"your account at {provider_name()} belongs to another one here")
        if not known.user.is_active:
            raise InputError("your account has been deactivated")
        return known.user
    if connecting:
        user = User.objects.filter(pk=connecting).first()
        if not user or not (user.is_invited or user.pk == signed_in):
            raise InputError("this link no longer works")
        if user.is_invited:
            recovery.note_joining(user)
    elif settings.OIDC_CREATES_ACCOUNTS:
        user = administration.create(username=_free_name(claims))
    else:
        raise InputError(
            f"no account here is connected to yours at {provider_name()}. Open your invitation"
            " link, or sign in with your password and connect it on your account page"
        )
    Identity.objects.create(user=user, **key)
    return user


def _free_name(claims: dict[str, Any]) -> str:
    claimed = User.normalize_username(str(claims.get("preferred_username") or ""))
    name = re.sub(r"[^\w.@+-]", "", claimed)[:100] or "user"
    names = (f"{name}-{number}" if number > 1 else name for number in count(1))
    return next(one for one in names if not administration.named(one))


def _failed(request: HttpRequest, error: Exception) -> HttpResponse:
    if isinstance(error, InputError):
        messages.error(request, error.sentence)
    else:
        log.warning("OpenID Connect failed: %r", error)
        messages.error(request, f"Signing in with {provider_name()} did not work. Try again.")
    return redirect("account" if request.user.is_authenticated else "login")


def _client() -> Any:
    if not settings.OIDC_ISSUER:
        raise Http404("This site has no OpenID Connect provider.")
    return _registered(settings.OIDC_ISSUER, settings.OIDC_CLIENT_ID, settings.OIDC_CLIENT_SECRET)


@cache  # it keeps the provider's settings and keys
def _registered(issuer: str, client_id: str, secret: str) -> Any:
    from authlib.integrations.django_client import OAuth

    return OAuth().register(
        "provider",
        client_id=client_id,
        client_secret=secret or None,
        server_metadata_url=f"{issuer.rstrip('/')}/.well-known/openid-configuration",
        client_kwargs={
            "scope": "openid profile",
            "code_challenge_method": "S256",
            "default_timeout": 10,
        },
    )
