"""A project and a document, with the deletion that must know what work goes with them."""

from collections.abc import Callable
from typing import Any

from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from annotation import deleting
from treebank import access, api


class ConfirmSerializer(serializers.Serializer[Any]):
    confirm = serializers.BooleanField(default=False)


class LossesSerializer(serializers.Serializer[Any]):
    detail = serializers.CharField()
    losses = serializers.DictField(child=serializers.IntegerField())


asks_first = extend_schema(
    parameters=[ConfirmSerializer],
    responses={204: None, 409: LossesSerializer},
    description="Without `confirm`, this only says what would be lost.",
)


def delete_if_confirmed(
    request: Request,
    subject: Any,
    delete: Callable[[Any], None],
    losses: Callable[[Any], dict[str, int]] = deleting.losses,
) -> Response:
    if not api.validated(ConfirmSerializer, request.query_params)["confirm"]:
        detail = "Nothing was deleted. To lose all this for good, repeat with ?confirm=true."
        return Response({"detail": detail, "losses": losses(subject)}, 409)
    delete(subject)
    return Response(status=204)


class ProjectDetail(api.ProjectDetail):
    @asks_first
    def delete(self, request: Request, project_id: int) -> Response:
        project = access.lead(request.user, project_id).project
        return delete_if_confirmed(request, project, deleting.delete_project)


class DocumentDetail(api.DocumentDetail):
    @asks_first
    def delete(self, request: Request, project_id: int, document_id: int) -> Response:
        return delete_if_confirmed(request, self.document(), deleting.delete_document)
