"""The REST API for a project's guidelines and scheme."""

from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from annotation.guidance import guidelines, scheme_text, schemes
from treebank import access
from treebank.api import MemberView, validated
from treebank.refusals import CONFLICT
from treebank.syntax.scheme import shipped_scheme
from treebank.versions import version_of

_VERSION = "That of the text on which a change builds."


class GuidelinesSerializer(serializers.Serializer[Any]):
    text = serializers.CharField(
        allow_blank=True,
        trim_whitespace=False,
        max_length=guidelines.MAX_LENGTH,
        help_text="Markdown.",
    )
    version = serializers.CharField(help_text=_VERSION)


class SchemeTextSerializer(serializers.Serializer[Any]):
    text = serializers.CharField(trim_whitespace=False, help_text="TOML.")
    version = serializers.CharField(source="seen", help_text=_VERSION)
    remove_in_use = serializers.BooleanField(
        default=False, write_only=True, help_text="Go ahead though trees have a removed label."
    )
    shipped = serializers.CharField(read_only=True, help_text="The text that it began as.")


class Guidelines(MemberView):
    @extend_schema(responses=GuidelinesSerializer)
    def get(self, request: Request, project_id: int) -> Response:
        text = self.project.guidelines
        return Response({"text": text, "version": version_of(text)})

    @extend_schema(request=GuidelinesSerializer, responses={200: GuidelinesSerializer, **CONFLICT})
    def put(self, request: Request, project_id: int) -> Response:
        access.lead(request.user, project_id)
        guidelines.save(self.project, **validated(GuidelinesSerializer, request.data))
        return self.get(request, project_id)


class SchemeText(MemberView):
    @extend_schema(responses=SchemeTextSerializer)
    def get(self, request: Request, project_id: int) -> Response:
        """The scheme as leads edit it. The project's own address has it as JSON."""
        return Response(
            {
                "text": scheme_text.write(self.project.scheme),
                "version": schemes.version(self.project),
                "shipped": scheme_text.write(shipped_scheme(self.project.language)),
            }
        )

    @extend_schema(request=SchemeTextSerializer, responses={200: SchemeTextSerializer, **CONFLICT})
    def put(self, request: Request, project_id: int) -> Response:
        """Replace the scheme. A change of punctuation or equivalent labels scores all again."""
        access.lead(request.user, project_id)
        schemes.save(self.project, **validated(SchemeTextSerializer, request.data))
        return self.get(request, project_id)
