"""What applies to every response."""

from collections.abc import Callable, Iterator
from typing import Any

from django.core.exceptions import RequestDataTooBig, TooManyFieldsSent, TooManyFilesSent
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.defaults import page_not_found
from rest_framework.exceptions import ValidationError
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
    if isinstance(error, RequestDataTooBig | TooManyFieldsSent | TooManyFilesSent):
        error = InputError("the request is too large, or has too many fields or files")
    if isinstance(error, InputError):
        return Response(
            {"detail": error.sentence}, 409 if isinstance(error, ConflictError) else 400
        )
    response = exception_handler(error, context)
    if response and isinstance(error, ValidationError):
        by_field = response.data if isinstance(response.data, dict) else {}
        response.data = {**by_field, "detail": " ".join(_causes(response.data))}
    return response


def _causes(errors: object, place: str = "") -> Iterator[str]:
    """A serializer's messages, each after the name of its field."""
    if isinstance(errors, dict):
        for key, inner in errors.items():
            yield from _causes(inner, place if key == "non_field_errors" else f"{place}{key}: ")
    elif isinstance(errors, list):
        for inner in errors:
            yield from _causes(inner, place)
    else:
        yield f"{place}{errors}"


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    if request.path.startswith("/api/"):
        return JsonResponse({"detail": "The API has no such address."}, status=404)
    return page_not_found(request, exception)
