"""Everyone's work: lists, history, and what a lead does about it."""

from typing import Any

from django.db.models import QuerySet
from drf_spectacular.utils import extend_schema, extend_schema_view
from rest_framework import serializers
from rest_framework.generics import ListAPIView
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from annotation import access, adjudication, notes, overview, review
from annotation.api.shapes import NoteSerializer
from annotation.models import Annotation, Gold, Revision
from treebank.api import OverseerView, validated
from treebank.models import Sentence
from treebank.serializers import TreeField


class FilterSerializer(serializers.Serializer[Any]):
    show = serializers.ChoiceField(overview.SHOWN, default="", allow_blank=True)
    annotator = serializers.CharField(default="", allow_blank=True)
    document = serializers.IntegerField(min_value=0, max_value=2**62, default=None, allow_null=True)


class ActionSerializer(serializers.Serializer[Any]):
    action = serializers.ChoiceField(review.ACTIONS)
    text = serializers.CharField(max_length=notes.MAX_LENGTH, default="", allow_blank=True)
    to = serializers.CharField(default="", allow_blank=True, help_text="Whom to reassign it to.")
    number = serializers.IntegerField(
        min_value=0, max_value=2**30, default=0, help_text="The revision to restore."
    )


class AssignmentSerializer(serializers.Serializer[Any]):
    to = serializers.CharField(help_text="A username.")
    instead_of = serializers.CharField(default="", allow_blank=True, help_text="Who loses it.")
    text = serializers.CharField(max_length=notes.MAX_LENGTH, default="", allow_blank=True)


class AnnotationSerializer(serializers.ModelSerializer[Annotation]):
    annotator = serializers.CharField(allow_null=True, help_text="Null for an adjudication.")
    text = serializers.CharField(source="sentence.text")
    notes = NoteSerializer(many=True)

    class Meta:
        model = Annotation
        fields = [
            "id", "sentence", "text", "annotator", "status", "flagged", "version", "seconds",
            "actions", "notes",
        ]  # fmt: skip


class RevisionSerializer(serializers.ModelSerializer[Revision]):
    author = serializers.CharField(allow_null=True)
    tree = TreeField()

    class Meta:
        model = Revision
        fields = ["number", "tree", "corrected_text", "submitted", "author", "origin", "created"]


class WaitingSerializer(serializers.ModelSerializer[Gold]):
    text = serializers.CharField(source="sentence.text")

    class Meta:
        model = Gold
        fields = ["sentence", "text", "source", "review"]


class GoldSerializer(serializers.ModelSerializer[Gold]):
    submission = RevisionSerializer(allow_null=True)

    class Meta:
        model = Gold
        fields = ["source", "review", "submission"]


class WorkSerializer(serializers.Serializer[Any]):
    annotation = AnnotationSerializer()
    revision = RevisionSerializer(allow_null=True)


class SentenceSerializer(serializers.ModelSerializer[Sentence]):
    tokens = serializers.ListField(child=serializers.CharField())

    class Meta:
        model = Sentence
        fields = ["id", "document", "number", "text", "tokens", "metadata"]


class StateSerializer(serializers.Serializer[Any]):
    sentence = SentenceSerializer()
    gold = GoldSerializer(allow_null=True)
    blind = serializers.BooleanField(help_text="Some blind submissions are still to come.")
    work = WorkSerializer(many=True)


@extend_schema_view(get=extend_schema(parameters=[FilterSerializer]))
class Annotations(OverseerView, ListAPIView[Annotation]):
    """Everyone's annotations, the latest first."""

    serializer_class = AnnotationSerializer

    def get_queryset(self) -> QuerySet[Annotation]:
        wanted = validated(FilterSerializer, self.request.query_params)
        return overview.with_details(overview.annotations(self.member, **wanted))


class Waiting(OverseerView, ListAPIView[Gold]):
    """The sentences that wait for adjudication."""

    serializer_class = WaitingSerializer

    def get_queryset(self) -> QuerySet[Gold]:
        return adjudication.waiting(self.member).prefetch_related("sentence")


class Tally(OverseerView):
    @extend_schema(responses={200: {"type": "object", "additionalProperties": {"type": "integer"}}})
    def get(self, request: Request, project_id: int) -> Response:
        """Settled gold by its source; `waiting` for an adjudicator; and `held` as still blind."""
        ready = adjudication.waiting(self.member).count()
        return Response({"waiting": ready, **adjudication.tally(self.member, ready)})


class SentenceState(APIView):
    @extend_schema(responses=StateSerializer)
    def get(self, request: Request, sentence_id: int) -> Response:
        """A sentence with its gold and everyone's work."""
        state = overview.sentence_state(*access.overseen_sentence(request.user, sentence_id))
        return Response(StateSerializer(state).data)


class Assignment(APIView):
    @extend_schema(request=AssignmentSerializer, responses={204: None})
    def post(self, request: Request, sentence_id: int) -> Response:
        """Give a sentence to someone, whether or not anyone has opened it."""
        lead, sentence = access.led_sentence(request.user, sentence_id)
        review.assign(lead, sentence, **validated(AssignmentSerializer, request.data))
        return Response(status=204)


class AnnotationDetail(APIView):
    @extend_schema(responses=AnnotationSerializer)
    def get(self, request: Request, annotation_id: int) -> Response:
        return Response(
            AnnotationSerializer(access.annotation(request.user, annotation_id)[1]).data
        )

    @extend_schema(request=ActionSerializer, responses=AnnotationSerializer)
    def post(self, request: Request, annotation_id: int) -> Response:
        """Comment or flag; send back, reopen or reassign; restore a revision."""
        member, annotation = access.annotation(request.user, annotation_id)
        review.act(member, annotation, **validated(ActionSerializer, request.data))
        return Response(AnnotationSerializer(annotation).data)


class Revisions(ListAPIView[Revision]):
    """Every save of an annotation, the latest first."""

    serializer_class = RevisionSerializer

    def get_queryset(self) -> QuerySet[Revision]:
        _, annotation = access.annotation(self.request.user, self.kwargs["annotation_id"])
        return annotation.revisions.select_related("author").order_by("-number")
