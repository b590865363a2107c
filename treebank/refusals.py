"""Refusals as the API's schema describes them. treemend/openapi.py adds the usual ones."""

from drf_spectacular.utils import OpenApiResponse

ERROR = {"$ref": "#/components/schemas/Error"}


def refusal(description: str) -> OpenApiResponse:
    return OpenApiResponse(ERROR, description)


CONFLICT = {409: refusal("It has changed since `version`. Nothing was stored.")}
