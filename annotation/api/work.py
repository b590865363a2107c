"""An annotator's own list."""

from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema, extend_schema_view
from rest_framework import serializers
from rest_framework.generics import ListAPIView
from rest_framework.request import Request
from rest_framework.response import Response

from annotation import claims, work
from annotation.api.shapes import ProgressSerializer
from annotation.models import Annotation, Status
from treebank.api import MemberView, validated


class StatusSerializer(serializers.Serializer[Any]):
    status = serializers.ChoiceField(Status.choices, required=False)


class OwnSentenceSerializer(serializers.Serializer[Any]):
    id = serializers.IntegerField()
    document = serializers.CharField(source="document.name")
    number = serializers.IntegerField()
    text = serializers.CharField()
    status = serializers.ChoiceField(Status.choices, source="work.status")
    flagged = serializers.BooleanField(source="work.flagged")
    annotation = serializers.IntegerField(allow_null=True, source="work.pk")

    def to_representation(self, sentence: Any) -> dict[str, Any]:
        sentence.work = next(iter(sentence.own), Annotation())
        return super().to_representation(sentence)


class NextSerializer(serializers.Serializer[Any]):
    next = serializers.IntegerField(allow_null=True)
    progress = ProgressSerializer()


@extend_schema_view(get=extend_schema(parameters=[StatusSerializer]))
class Sentences(MemberView, ListAPIView[Any]):
    """Your own sentences, in the project's order."""

    serializer_class = OwnSentenceSerializer

    def get_queryset(self) -> QuerySet[Any]:
        return work.listing(self.member, **validated(StatusSerializer, self.request.query_params))


class Next(MemberView):
    @extend_schema(responses=NextSerializer)
    def get(self, request: Request, project_id: int) -> Response:
        """The first of your sentences that waits for you."""
        return self._answer(work.first_id(self.member))

    @extend_schema(request=None, responses=NextSerializer)
    def post(self, request: Request, project_id: int) -> Response:
        """The same, but if none waits, take one from the shared queue."""
        return self._answer(claims.next_id(self.member))

    def _answer(self, sentence_id: int | None) -> Response:
        return Response({"next": sentence_id, "progress": work.progress(self.member)})
