"""Limits guesses at a password, through django-axes.

Failures count for a name at an address. A browser in which that name has signed in before has a
count of its own, so that others' guesses cannot lock it out, even from the same address.
"""

import secrets
from collections.abc import Callable
from ipaddress import IPv6Address, ip_address, ip_network
from typing import Any

from axes.backends import AxesStandaloneBackend
from django.conf import settings
from django.contrib.auth.backends import ModelBackend
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render

_DEVICE = "device"
_YEAR = 365 * 24 * 3600
Handler = Callable[[HttpRequest], HttpResponse]


class Backend(ModelBackend, AxesStandaloneBackend):
    def authenticate(self, request: HttpRequest | None, *_: Any, **credentials: Any) -> Any:
        if request:
            AxesStandaloneBackend.authenticate(self, request, **credentials)
        return super().authenticate(request, **credentials)


def counted_as(request: HttpRequest, credentials: dict[str, Any] | None) -> str:
    name = str((credentials or {}).get("username"))
    device = request.get_signed_cookie(_DEVICE, None, salt=name, max_age=_YEAR)
    return f"{name}\n{device or ''}"


def address_of(request: HttpRequest) -> str | None:
    """One connection has a whole IPv6 network to itself."""
    try:
        address = ip_address(request.META.get("REMOTE_ADDR", ""))
    except ValueError:
        return None
    if isinstance(address, IPv6Address):
        return str(address.ipv4_mapped or ip_network((int(address), 64), strict=False)[0])
    return str(address)


def remember_device(respond: Handler) -> Handler:
    """Middleware that gives the browser its cookie as someone signs in."""

    def middleware(request: HttpRequest) -> HttpResponse:
        before = request.user
        response = respond(request)
        if request.user is not before and request.session.modified and request.user.pk:
            response.set_signed_cookie(
                _DEVICE,
                secrets.token_hex(8),
                salt=request.user.get_username(),
                max_age=_YEAR,
                secure=settings.SESSION_COOKIE_SECURE,
                httponly=True,
                samesite="Lax",
            )
        return response

    return middleware


def refusal(request: HttpRequest, *_: object) -> HttpResponse:
    seconds = int(settings.AXES_COOLOFF_TIME.total_seconds())
    detail = f"Too many wrong passwords. Try again in {seconds // 60} minutes."
    response: HttpResponse
    if request.path.startswith("/api/"):
        response = JsonResponse({"detail": detail}, status=429)
    else:
        response = render(request, "registration/locked.html", {"detail": detail}, status=429)
    response["Retry-After"] = seconds
    return response
