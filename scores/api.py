"""The dashboards' figures as JSON and as CSV."""

from typing import Any

from django.http import Http404, StreamingHttpResponse
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema, extend_schema_view
from rest_framework import serializers
from rest_framework.generics import ListAPIView
from rest_framework.pagination import PageNumberPagination
from rest_framework.request import Request
from rest_framework.response import Response

from scores import progress, reports
from scores.ranking import Ranking
from scores.reading import Filter, Reader
from scores.reports import Report
from scores.tables import PAGES, TABLES
from treebank.api import OverseerView, validated
from treebank.downloads import csv_response
from treebank.models import Member


def _text(about: str) -> serializers.CharField:
    return serializers.CharField(
        required=False, allow_blank=True, trim_whitespace=False, help_text=about
    )


class DashboardFilterSerializer(serializers.Serializer[Any]):
    document = serializers.IntegerField(min_value=1, max_value=2**62, required=False)
    annotator = _text("A username.")
    other = _text("A second username, for the figures of one pair.")
    since = serializers.DateField(required=False, help_text="The first day, in UTC.")
    until = serializers.DateField(required=False, help_text="The last day.")
    key = _text("A metadata key.")
    value = _text("The value that it must have. Leave this out for those that have none.")
    by = _text("The metadata key that the tables named “…-groups” group by, instead of the text.")


class CellSerializer(serializers.Serializer[Any]):
    cell = _text("The `cell` of one of the table’s rows.")
    measure = _text("The key of one of its figures. By default, the first.")


class FigureSerializer(serializers.Serializer[Any]):
    value = serializers.FloatField()
    low = serializers.FloatField(allow_null=True, help_text="Null for a count, or one sentence.")
    high = serializers.FloatField(allow_null=True)


class TableRowSerializer(serializers.Serializer[Any]):
    cell = serializers.CharField(allow_blank=True)
    name = serializers.CharField(allow_blank=True)
    note = serializers.CharField(allow_blank=True)
    sentences = serializers.IntegerField()
    figures = serializers.DictField(
        child=FigureSerializer(allow_null=True), help_text="Null where there is nothing to count."
    )


class TableSerializer(serializers.Serializer[Any]):
    title = serializers.CharField()
    settings = serializers.CharField()
    count = serializers.IntegerField()
    next = serializers.URLField(allow_null=True)
    previous = serializers.URLField(allow_null=True)
    results = TableRowSerializer(many=True)


class FinishSerializer(serializers.Serializer[Any]):
    basis = serializers.CharField(help_text="What the dates rest on, or why there are none.")
    expected = serializers.DateField(allow_null=True)
    earliest = serializers.DateField(allow_null=True)
    latest = serializers.DateField(allow_null=True)


class OverallProgressSerializer(serializers.Serializer[Any]):
    sentences = serializers.IntegerField()
    overlap = serializers.IntegerField()
    submitted = serializers.IntegerField()
    left = serializers.IntegerField(help_text="Submissions.")
    gold = serializers.IntegerField()
    gold_tokens = serializers.IntegerField()
    awaiting_scores = serializers.IntegerField()
    finish = FinishSerializer()


class DashboardSerializer(serializers.Serializer[Any]):
    """The overview, with the first hundred rows of each of its tables."""

    progress = OverallProgressSerializer()
    annotators = TableRowSerializer(many=True)
    agreement = TableRowSerializer(many=True)
    unscored = TableRowSerializer(many=True)
    correction = TableRowSerializer(many=True)
    suffixes = TableRowSerializer(many=True)
    settings = serializers.CharField()
    tables = serializers.ListField(child=serializers.CharField(), help_text="The names of all.")


class RankedSentenceSerializer(serializers.Serializer[Any]):
    sentence = serializers.IntegerField()
    document = serializers.CharField()
    number = serializers.IntegerField()
    text = serializers.CharField()
    value = serializers.FloatField(allow_null=True)


def reader_for(member: Member, query: Any) -> Reader:
    wanted = Filter(**validated(DashboardFilterSerializer, query))
    reader = Reader(member.project, wanted if wanted.key else wanted._replace(value=""))
    reader.check()
    return reader


def report_for(member: Member, query: Any, table: str) -> Report:
    if table not in TABLES:
        raise Http404("There is no such table.")
    return Report(reader_for(member, query), table)


def ranking_for(member: Member, query: Any, report: Report) -> Ranking:
    return Ranking(member, report, **{"cell": "", **validated(CellSerializer, query)})


_OF_TABLE: list[Any] = [
    OpenApiParameter("table", str, "path", enum=[*TABLES]),
    DashboardFilterSerializer,
]
_CSV = {(200, "text/csv"): OpenApiTypes.STR}


class Dashboard(OverseerView):
    @extend_schema(parameters=[DashboardFilterSerializer], responses=DashboardSerializer)
    def get(self, request: Request, project_id: int) -> Response:
        reader = reader_for(self.member, request.GET)
        found: dict[str, Any] = {key: Report(reader, key)[:100] for key in PAGES[""][1]}
        found |= {"progress": progress.summary(reader), "settings": reports.settings(reader)}
        return Response(DashboardSerializer(found | {"tables": TABLES}).data)


class TableView(OverseerView):
    def report(self) -> Report:
        return report_for(self.member, self.request.GET, self.kwargs["table"])


class Rows(TableView):
    @extend_schema(
        operation_id="projects_dashboard_table",
        parameters=[*_OF_TABLE, OpenApiParameter("page", int)],
        responses=TableSerializer,
    )
    def get(self, request: Request, project_id: int, table: str) -> Response:
        report, pager = self.report(), PageNumberPagination()
        page = pager.get_paginated_response(pager.paginate_queryset(report, request)).data
        about = {"title": report.table.title, "settings": report.settings}
        return Response(TableSerializer(page | about).data)


class RowsAsCsv(TableView):
    @extend_schema(parameters=_OF_TABLE, responses=_CSV)
    def get(self, request: Request, project_id: int, table: str) -> StreamingHttpResponse:
        return csv_response(f"{self.project.name} {table}", self.report().csv())


@extend_schema_view(get=extend_schema(parameters=[*_OF_TABLE, CellSerializer]))
class Sentences(TableView, ListAPIView[Any]):
    """The sentences behind a figure, worst first."""

    serializer_class = RankedSentenceSerializer

    def get_queryset(self) -> Any:
        return ranking_for(self.member, self.request.GET, self.report())


class SentencesAsCsv(TableView):
    @extend_schema(parameters=[*_OF_TABLE, CellSerializer], responses=_CSV)
    def get(self, request: Request, project_id: int, table: str) -> StreamingHttpResponse:
        ranking = ranking_for(self.member, request.GET, self.report())
        return csv_response(f"{self.project.name} {table} sentences", ranking.csv())
