from typing import Any

from django import forms
from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import FileResponse, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from rest_framework import serializers
from rest_framework.generics import ListAPIView
from rest_framework.request import Request
from rest_framework.response import Response

from annotation import selection
from exchange import exporting
from treebank import access, documents, projects
from treebank.api import LeadView, OverseerView, validated
from treebank.forms import errors_to
from treebank.models import Document
from treebank.serializers import DocumentSerializer, MetadataField
from treebank.syntax.marks import VIEWS


class FilesInput(forms.FileInput):
    allow_multiple_selected = True


class TextForm(forms.Form):
    text = forms.CharField(
        label="Paste text",
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 7}),
        help_text="Leave it as its writers did. A blank line always ends a sentence.",
    )
    uploads = forms.Field(
        label="Or upload files",
        required=False,
        widget=FilesInput,
        help_text="Plain text in UTF-8, up to 10 MB each.",
    )
    name = forms.CharField(max_length=200, required=False, help_text="Optional.")


def texts(request: HttpRequest, project_id: int) -> HttpResponse:
    lead = access.lead(request.user, project_id)
    form = TextForm(request.POST, request.FILES) if request.method == "POST" else TextForm()
    if form.is_valid():
        with errors_to(form):
            documents.add_documents(lead.project, documents.gather_texts(**form.cleaned_data))
            return redirect("texts", project_id)
    context = {
        "member": lead,
        "form": form,
        "page": Paginator(lead.project.documents.order_by("-id"), 50).get_page(
            request.GET.get("page")
        ),
        **projects.job_status(lead.project),
    }
    return render(request, "exchange/texts.html", context)


def export(request: HttpRequest, project_id: int) -> HttpResponse:
    member = access.overseer(request.user, project_id)
    choices = [
        (name, exporting.Export(member, name).summary()) for name in selection.choices(member)
    ]
    return render(request, "exchange/export.html", {"member": member, "choices": choices})


class NewDocumentsSerializer(serializers.Serializer[Document]):
    name = serializers.CharField(max_length=200, default="", allow_blank=True)
    text = serializers.CharField(default="", allow_blank=True, trim_whitespace=False)
    file = serializers.ListField(
        source="uploads", child=serializers.FileField(allow_empty_file=True), default=list
    )
    metadata = MetadataField(default=dict)


class Documents(LeadView, ListAPIView[Document]):
    serializer_class = DocumentSerializer

    def get_queryset(self) -> QuerySet[Document]:
        return self.project.documents.order_by("id")

    def post(self, request: Request, project_id: int) -> Response:
        fields = validated(NewDocumentsSerializer, request.data)
        metadata = fields.pop("metadata")
        added = documents.add_documents(self.project, documents.gather_texts(**fields), metadata)
        return Response(self.serializer_class(added, many=True).data, 202)


class ExportSerializer(serializers.Serializer[Any]):
    annotator = serializers.CharField(default="", allow_blank=True)
    shared_with = serializers.CharField(default="", allow_blank=True)
    view = serializers.ChoiceField(VIEWS, default="marked")
    file = serializers.ChoiceField(list(exporting.FILES), default="", allow_blank=True)


class Export(OverseerView):
    def get(self, request: Request, project_id: int) -> FileResponse:
        fields = validated(ExportSerializer, request.query_params)
        file = fields.pop("file")
        return exporting.Export(self.member, **fields).download(file)


class ExportSummary(OverseerView):
    def get(self, request: Request, project_id: int) -> Response:
        fields = validated(ExportSerializer, request.query_params)
        del fields["file"]
        return Response(exporting.Export(self.member, **fields).summary())
