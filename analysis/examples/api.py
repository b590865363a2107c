"""The REST API for ranked examples and presets."""

from typing import Any

from drf_spectacular.utils import OpenApiParameter, extend_schema
from rest_framework.generics import ListAPIView
from rest_framework.request import Request
from rest_framework.response import Response

from analysis.examples import presets, shapes
from analysis.examples.finding import Ranking
from treebank.access import lead
from treebank.api import LeadView, OverseerView, validated
from treebank.pagination import Pagination

_PAGING = [OpenApiParameter(name, int) for name in ("page", "page_size")]


class Examples(OverseerView):
    @extend_schema(
        parameters=[shapes.ExampleQuerySerializer, *_PAGING], responses=shapes.RankingSerializer
    )
    def get(self, request: Request, project_id: int) -> Response:
        """The sentences with a word, the best examples first. Settings overrule the preset's."""
        query = validated(shapes.ExampleQuerySerializer, request.query_params)
        ranking: Any = Ranking(self.member, **query)
        pages = Pagination()
        page = pages.get_paginated_response(pages.paginate_queryset(ranking, request)).data
        about = {"found": ranking.found, "waiting": ranking.waiting, "settings": ranking.settings}
        return Response(shapes.RankingSerializer(page | about).data)


class Presets(OverseerView, ListAPIView[Any]):
    """The presets for method 1: those that ship, then the project's own."""

    serializer_class = shapes.PresetSerializer

    def get_queryset(self) -> Any:
        return [*presets.of(self.project).values()]

    @extend_schema(responses={201: serializer_class})
    def post(self, request: Request, project_id: int) -> Response:
        """Save a preset, in place of any with its name. Settings not given are the usual ones."""
        project = lead(request.user, project_id).project
        saved = presets.save(project, **validated(self.serializer_class, request.data))
        return Response(self.serializer_class(saved).data, 201)


class PresetDetail(LeadView):
    @extend_schema(responses={204: None})
    def delete(self, request: Request, project_id: int, preset_id: int) -> Response:
        presets.remove(self.project, preset_id)
        return Response(status=204)
