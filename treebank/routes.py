"""The pieces from which each app builds its addresses."""

from django.urls import URLPattern, path, register_converter
from django.urls.converters import IntConverter
from rest_framework.views import APIView


class IdConverter(IntConverter):
    regex = "[0-9]{1,18}"  # what a database can hold


register_converter(IdConverter, "id")

PROJECT = "projects/<id:project_id>/"
SENTENCE = "sentences/<id:sentence_id>/"


def api(route: str, view: type[APIView], name: str) -> URLPattern:
    return path(f"api/{route}", view.as_view(), name=f"api-{name}")
