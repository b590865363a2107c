"""What applies to every response."""

from collections.abc import Callable
from typing import Any

from django.http import HttpRequest, HttpResponse
from rest_framework.response import Response
from rest_framework.views import exception_handler

from treebank.syntax.errors import InputError
from treebank.versions import ConflictError

_POLICY = "default-src 'self'; img-src 'self' data: blob:; base-uri 'none'; form-action 'self'"
Handler = Callable[[HttpRequest], HttpResponse]


def protective_headers(respond: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = respond(request)
        response.setdefault("Content-Security-Policy", _POLICY)
        response.setdefault("Cache-Control", "private, no-cache")
        return response

    return middleware


def api_error(error: Exception, context: dict[str, Any]) -> Response | None:
    if isinstance(error, RecursionError):
        error = InputError("the JSON is nested too deeply")
    if isinstance(error, InputError):
        return Response(
            {"detail": error.sentence}, 409 if isinstance(error, ConflictError) else 400
        )
    return exception_handler(error, context)
