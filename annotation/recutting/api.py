"""The REST API for a document's sentences and for correcting them."""

from typing import Any

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.generics import ListAPIView
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from annotation.access import led_sentence
from annotation.recutting import sentences
from annotation.recutting.pages import sentences_of
from treebank.api import OverseerView, validated
from treebank.models import Sentence
from treebank.refusals import CONFLICT


class TokenisedSerializer(serializers.ModelSerializer[Sentence]):
    tokens = serializers.ListField(child=serializers.CharField())

    class Meta:
        model = Sentence
        fields = ["id", "number", "start", "text", "tokens"]


class BoundariesSerializer(TokenisedSerializer):
    version = serializers.SerializerMethodField(help_text="Send it with a correction.")

    class Meta(TokenisedSerializer.Meta):
        fields = [*TokenisedSerializer.Meta.fields, "version"]

    def get_version(self, sentence: Sentence) -> str:
        return sentences.version(sentence)


class JoinSerializer(serializers.Serializer[Any]):
    version = serializers.CharField(source="seen")


class SplitSerializer(JoinSerializer):
    after = serializers.IntegerField(min_value=1, help_text="How many tokens the first half has.")


class RetokeniseSerializer(JoinSerializer):
    tokens = serializers.ListField(child=serializers.CharField(), allow_empty=False)


class WordsSerializer(serializers.Serializer[Any]):
    q = serializers.CharField(
        default="", allow_blank=True, max_length=200, help_text="Only sentences with this text."
    )


@extend_schema(parameters=[WordsSerializer])
class DocumentSentences(OverseerView, ListAPIView[Sentence]):
    """The sentences of a document, in order."""

    serializer_class = TokenisedSerializer

    def get_queryset(self) -> QuerySet[Sentence]:
        document = get_object_or_404(self.project.documents, pk=self.kwargs["document_id"])
        return sentences_of(document, validated(WordsSerializer, self.request.query_params)["q"])


class Tokens(APIView):
    @extend_schema(responses=BoundariesSerializer)
    def get(self, request: Request, sentence_id: int) -> Response:
        return Response(BoundariesSerializer(led_sentence(request.user, sentence_id)[1]).data)

    @extend_schema(request=RetokeniseSerializer, responses={200: BoundariesSerializer, **CONFLICT})
    def put(self, request: Request, sentence_id: int) -> Response:
        """Cut the same characters into other tokens. All trees are carried over and flagged."""
        lead, sentence = led_sentence(request.user, sentence_id)
        sentences.retokenise(lead, sentence, **validated(RetokeniseSerializer, request.data))
        return Response(BoundariesSerializer(sentence).data)


class HalvesSerializer(serializers.Serializer[Any]):
    first = BoundariesSerializer()
    second = BoundariesSerializer()


class Split(APIView):
    @extend_schema(request=SplitSerializer, responses={200: HalvesSerializer, **CONFLICT})
    def post(self, request: Request, sentence_id: int) -> Response:
        """Split the sentence in two. The first half keeps its id."""
        lead, sentence = led_sentence(request.user, sentence_id)
        second = sentences.split(lead, sentence, **validated(SplitSerializer, request.data))
        return Response(HalvesSerializer({"first": sentence, "second": second}).data)


class Join(APIView):
    @extend_schema(request=JoinSerializer, responses={200: BoundariesSerializer, **CONFLICT})
    def post(self, request: Request, sentence_id: int) -> Response:
        """Add the next sentence of the document to this one."""
        lead, sentence = led_sentence(request.user, sentence_id)
        sentences.join(lead, sentence, **validated(JoinSerializer, request.data))
        return Response(BoundariesSerializer(sentence).data)
