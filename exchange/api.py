"""The REST API for texts, imports, exports and archives."""

from typing import Any

from django.db.models import QuerySet
from django.http import StreamingHttpResponse
from django.shortcuts import get_object_or_404
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework.generics import ListAPIView
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.views import APIView

from exchange import people, serializers, transfers
from exchange.archive.restoring import restore
from exchange.exporting import selecting, writing
from exchange.exporting.choices import ExportOptions
from exchange.importing import service
from exchange.importing.choices import Consent, ImportOptions
from exchange.models import Fault, Import
from exchange.options import picked
from exchange.serializers import ImportDetailSerializer
from treebank import access, documents
from treebank.api import LeadView, OverseerView, validated
from treebank.models import Document, User
from treebank.serializers import DocumentSerializer
from treebank.syntax.errors import InputError

_A_FILE = {(200, "application/octet-stream"): OpenApiTypes.BINARY}
_FORM = "multipart/form-data"


class Documents(LeadView, ListAPIView[Document]):
    serializer_class = DocumentSerializer

    def get_queryset(self) -> QuerySet[Document]:
        return self.project.documents.order_by("id")

    @extend_schema(
        request=serializers.NewDocumentsSerializer,
        responses={202: {"type": "array", "items": {"$ref": "#/components/schemas/Document"}}},
    )
    def post(self, request: Request, project_id: int) -> Response:
        """Add running text at once. Other formats, and a preview, need an import."""
        fields = validated(serializers.NewDocumentsSerializer, request.data)
        metadata = fields.pop("metadata")
        added = documents.add_documents(self.project, documents.gather_texts(**fields), metadata)
        return Response(self.serializer_class(added, many=True).data, 202)


class Imports(LeadView, ListAPIView[Import]):
    serializer_class = serializers.ImportSerializer

    def get_queryset(self) -> QuerySet[Import]:
        return self.project.imports.defer("preview").order_by("id")

    @extend_schema(
        request={_FORM: serializers.NewImportSerializer}, responses={201: ImportDetailSerializer}
    )
    def post(self, request: Request, project_id: int) -> Response:
        """Upload files for a preview, which is there once `state` is `checked`."""
        given = validated(serializers.NewImportSerializer, request.data)
        options = picked(ImportOptions, given)
        batch = transfers.start_import(self.member, given["file"], given.get("corrected"), options)
        return Response(ImportDetailSerializer(batch).data, 201)


class OneImport(LeadView):
    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        self.batch = get_object_or_404(self.project.imports, pk=kwargs["import_id"])


class ImportDetail(OneImport):
    @extend_schema(responses=ImportDetailSerializer)
    def get(self, request: Request, project_id: int, import_id: int) -> Response:
        return Response(ImportDetailSerializer(self.batch).data)

    @extend_schema(request=serializers.ImportOptionsSerializer, responses=ImportDetailSerializer)
    def patch(self, request: Request, project_id: int, import_id: int) -> Response:
        """Check the same files again, with other options."""
        changes = validated(serializers.ImportOptionsSerializer, request.data, partial=True)
        service.change(self.batch, picked(ImportOptions, self.batch.options | changes))
        return Response(ImportDetailSerializer(self.batch).data)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, project_id: int, import_id: int) -> Response:
        """Discard an import. If it has begun, its whole documents and its log stay."""
        service.discard(self.batch)
        return Response(status=204)


class Confirmation(OneImport):
    @extend_schema(request=serializers.ConsentSerializer, responses={202: ImportDetailSerializer})
    def post(self, request: Request, project_id: int, import_id: int) -> Response:
        """Have what the preview shows stored. That is over once `state` is `done`."""
        service.confirm(
            self.batch, Consent(**validated(serializers.ConsentSerializer, request.data))
        )
        return Response(ImportDetailSerializer(self.batch).data, 202)


class Faults(OneImport, ListAPIView[Fault]):
    serializer_class = serializers.FaultSerializer

    def get_queryset(self) -> QuerySet[Fault]:
        return self.batch.faults.all()


class StandIns(LeadView, ListAPIView[User]):
    serializer_class = serializers.StandInSerializer

    def get_queryset(self) -> QuerySet[User]:
        return people.stand_ins(self.project)

    @extend_schema(request=serializers.HandOverSerializer, responses={204: None})
    def post(self, request: Request, project_id: int) -> Response:
        """Make an imported person's work a member's own."""
        people.hand_over(self.project, **validated(serializers.HandOverSerializer, request.data))
        return Response(status=204)


class Exporting(OverseerView):
    def chosen(self) -> selecting.Export:
        given = self.request.query_params
        known = serializers.ExportOptionsSerializer().fields
        if unknown := sorted(given.keys() - {*known, "format"}):  # or a slip would go unnoticed
            raise InputError(f"there is no option “{unknown[0]}”, but: {', '.join(known)}")
        options = ExportOptions(**validated(serializers.ExportOptionsSerializer, given))
        return selecting.Export(self.project, self.member, options)


class Export(Exporting):
    @extend_schema(parameters=[serializers.ExportOptionsSerializer], responses=_A_FILE)
    def get(self, request: Request, project_id: int) -> StreamingHttpResponse:
        """Submitted trees, as one file or as a zip."""
        return transfers.attachment(*writing.download(self.chosen()))


class ExportSummary(Exporting):
    @extend_schema(
        parameters=[serializers.ExportOptionsSerializer],
        responses=serializers.ExportSummarySerializer,
    )
    def get(self, request: Request, project_id: int) -> Response:
        """What the export with these options holds, and what it leaves out."""
        return Response(self.chosen().summary())


class Archive(LeadView):
    @extend_schema(responses=_A_FILE)
    def get(self, request: Request, project_id: int) -> StreamingHttpResponse:
        """The whole project, in a file that another site can import."""
        return transfers.archive_download(self.member)


class Archives(APIView):
    @extend_schema(
        request={_FORM: serializers.ArchiveUploadSerializer},
        responses={201: ImportDetailSerializer},
    )
    def post(self, request: Request) -> Response:
        """Make a project from an archive. It is complete once the import's `state` is `done`."""
        founder = access.founder(request.user)
        given = validated(serializers.ArchiveUploadSerializer, request.data)
        batch = restore(founder, transfers.as_file(given["file"]), given["own_name"])
        return Response(ImportDetailSerializer(batch).data, 201)
