"""The REST API for annotating, the dashboard and export."""

from typing import Any

from django.db.models import QuerySet
from django.http import FileResponse
from rest_framework import serializers
from rest_framework.generics import ListAPIView
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from annotation import demo, editing, exporting, work
from annotation.dashboard import dashboard
from treebank import access
from treebank.api import LeadView, validated
from treebank.formats.jsonl import from_data
from treebank.serializers import ProjectSerializer
from treebank.syntax.marks import VIEWS


class SaveSerializer(serializers.Serializer[Any]):
    revision = serializers.IntegerField(min_value=0, max_value=2**30)
    tree = serializers.JSONField()
    corrected_text = serializers.CharField(allow_blank=True, trim_whitespace=False)
    submit = serializers.BooleanField(default=False)


class StatusSerializer(serializers.Serializer[Any]):
    status = serializers.ChoiceField(work.STATUSES, default="", allow_blank=True)


class SentenceSerializer(StatusSerializer):
    id = serializers.IntegerField()
    document = serializers.CharField(source="document__name")
    number = serializers.IntegerField()
    text = serializers.CharField()


class ExportSerializer(serializers.Serializer[Any]):
    annotator = serializers.CharField(default="", allow_blank=True)
    shared_with = serializers.CharField(default="", allow_blank=True)
    view = serializers.ChoiceField(VIEWS, default="marked")
    file = serializers.ChoiceField(list(exporting.FILES), default="", allow_blank=True)


class Sentences(ListAPIView[Any]):
    serializer_class = SentenceSerializer

    def get_queryset(self) -> QuerySet[Any, Any]:
        annotator = access.member(self.request.user, self.kwargs["project_id"])
        return work.listing(annotator, **validated(StatusSerializer, self.request.query_params))


class Next(APIView):
    def get(self, request: Request, project_id: int) -> Response:
        annotator = access.member(request.user, project_id)
        return Response({"next": work.next_id(annotator), "progress": work.progress(annotator)})


class OwnAnnotation(APIView):
    def check_permissions(self, request: Request) -> None:
        super().check_permissions(request)
        if request.headers.get("X-Treemend-User", str(request.user.pk)) != str(request.user.pk):
            self.permission_denied(request, "Someone else has signed in on this browser.")

    def get(self, request: Request, sentence_id: int) -> Response:
        annotator, sentence = access.assigned_sentence(request.user, sentence_id)
        return Response(
            editing.task(annotator, sentence, editing.open_annotation(annotator, sentence))
        )

    def put(self, request: Request, sentence_id: int) -> Response:
        annotator, sentence = access.assigned_sentence(request.user, sentence_id)
        fields = validated(SaveSerializer, request.data)
        try:
            annotation = editing.save(
                annotator, sentence, tree=from_data(fields.pop("tree")), **fields
            )
        except editing.ChecksError as error:
            problems = [problem._asdict() for problem in error.problems]
            return Response({"detail": str(error), "problems": problems}, 400)
        except editing.StaleError:
            current = self.get(request, sentence_id).data
            detail = (
                f"This save builds on revision {fields['revision']}, but the latest is"
                f" {current['revision']}, saved from another tab or device. Nothing was changed."
            )
            return Response({"detail": detail, "current": current}, 409)
        return Response(editing.task(annotator, sentence, annotation))


class Dashboard(LeadView):
    def get(self, request: Request, project_id: int) -> Response:
        return Response(dashboard(self.project))


class Export(LeadView):
    def get(self, request: Request, project_id: int) -> FileResponse:
        fields = validated(ExportSerializer, request.query_params)
        file = fields.pop("file")
        return exporting.Export(self.project, **fields).download(file)


class ExportSummary(LeadView):
    def get(self, request: Request, project_id: int) -> Response:
        fields = validated(ExportSerializer, request.query_params)
        del fields["file"]
        return Response(exporting.Export(self.project, **fields).summary())


class Demo(APIView):
    def post(self, request: Request) -> Response:
        return Response(ProjectSerializer(demo.create_demo(access.founder(request.user))).data, 202)
