"""The REST API for studies and their runs."""

from typing import Any

from django.db.models import QuerySet
from django.http import StreamingHttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework.generics import ListAPIView
from rest_framework.request import Request
from rest_framework.response import Response

from analysis import access, evidence, runs, shapes
from analysis.downloads import download
from analysis.forms import Forms
from analysis.models import Row, Run
from analysis.studies import STUDIES
from treebank.access import lead
from treebank.api import LeadView, OverseerView


class Studies(OverseerView, ListAPIView[Any]):
    """The studies, each with its settings and their defaults."""

    serializer_class = shapes.StudyFormSerializer

    def get_queryset(self) -> Any:
        return [*map(Forms(self.project).of, STUDIES.values())]


class StartStudy(LeadView):
    @extend_schema(request=OpenApiTypes.OBJECT, responses={202: shapes.RunSerializer})
    def post(self, request: Request, project_id: int, study_name: str) -> Response:
        """Start a run. Give any of its settings by name: as JSON, or with files as a form."""
        given = access.given(request.data)
        run = runs.start(self.project, access.study(study_name), given, self.member.user)
        return Response(shapes.RunSerializer(run).data, 202)


class Runs(OverseerView, ListAPIView[Run]):
    """The stored runs, the latest first."""

    serializer_class = shapes.RunSerializer

    def get_queryset(self) -> QuerySet[Run]:
        return self.project.runs.select_related("job")


class RunDetail(OverseerView):
    @extend_schema(responses=shapes.RunSerializer)
    def get(self, request: Request, project_id: int, run_id: int) -> Response:
        return Response(shapes.RunSerializer(access.run(self.member, run_id)).data)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, project_id: int, run_id: int) -> Response:
        """Delete it. One that is under way stops."""
        runs.remove(access.run(lead(request.user, project_id), run_id))
        return Response(status=204)


class RunRows(OverseerView, ListAPIView[Row]):
    """The rows of one table."""

    serializer_class = shapes.RunRowSerializer

    def get_queryset(self) -> QuerySet[Row]:
        run = access.run(self.member, self.kwargs["run_id"])
        return run.rows.filter(table=access.head(run, self.kwargs["table_key"]).key)


class RunSentences(OverseerView, ListAPIView[Any]):
    """The sentences behind a number. A page lacks those that are hidden from you, or deleted."""

    serializer_class = shapes.RunSentenceSerializer

    def get_queryset(self) -> Any:
        self.run = access.run(self.member, self.kwargs["run_id"])
        return evidence.selected(self.run, self.kwargs["selection"])

    def paginate_queryset(self, queryset: Any) -> Any:
        ids: Any = super().paginate_queryset(queryset)
        return evidence.Evidence(self.member, self.run).items(ids)


class RunFile(OverseerView):
    @extend_schema(responses={(200, "*/*"): OpenApiTypes.BINARY})
    def get(
        self, request: Request, project_id: int, run_id: int, filename: str
    ) -> StreamingHttpResponse:
        """`KEY.csv` or `KEY.tex` for one table, `tables.tex` for all, or `trees.jsonl`."""
        return download(self.member, access.run(self.member, run_id), filename)
