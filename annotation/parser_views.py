"""The page and the API for a project's parsers. They live here because fine-tuning needs gold."""

from typing import Any

from django.contrib import messages
from django.core.files.uploadedfile import UploadedFile
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from drf_spectacular.utils import extend_schema
from rest_framework import serializers
from rest_framework.generics import ListAPIView
from rest_framework.request import Request
from rest_framework.response import Response

from annotation import learning
from jobs.models import Job
from parsing import parsers
from parsing.engine.loading import missing_extra
from parsing.models import ParserModel
from treebank import access, projects
from treebank.api import LeadView, validated
from treebank.documents import read_upload
from treebank.formats.trees import Source
from treebank.models import Member
from treebank.serializers import JobSerializer
from treebank.syntax.errors import InputError


class RequestSerializer(serializers.Serializer[Any]):
    action = serializers.ChoiceField(["fine-tune", "fetch", "train"])
    name = serializers.CharField(max_length=500, default="", allow_blank=True)
    file = serializers.FileField(default=None, allow_null=True, allow_empty_file=True)


class ModelSerializer(serializers.ModelSerializer[ParserModel]):
    in_use = serializers.SerializerMethodField()

    class Meta:
        model = ParserModel
        fields = ["id", "kind", "title", "base", "comparison", "created", "in_use"]

    def get_in_use(self, model: ParserModel) -> bool:
        return bool(model == self.context["current"])


def request_parser(
    lead: Member, *, action: str, name: str, file: "UploadedFile[bytes] | None"
) -> Job:
    """`name` is a parser's for `fetch`, and an encoder's for `train`."""
    if action == "fine-tune":
        return learning.fine_tune(lead.project)
    if not name:
        raise InputError("give a name")
    if action == "fetch":
        return parsers.add_named(lead.project, name, by_administrator=lead.user.is_superuser)
    if file is None:
        raise InputError("choose a bracket file")
    source = Source(str(file.name), read_upload(file, parsers.MAX_FILE_BYTES))
    return parsers.train_from_file(
        lead.project, source, name, by_administrator=lead.user.is_superuser
    )


def page(request: HttpRequest, project_id: int) -> HttpResponse:
    lead = access.lead(request.user, project_id)
    project = lead.project
    if request.method == "POST":
        wish = RequestSerializer(data=request.POST.dict() | request.FILES.dict())
        try:
            if (chosen := request.POST.get("use", "")).isdecimal():
                parsers.activate(get_object_or_404(parsers.models_of(project), pk=chosen))
            elif wish.is_valid():
                request_parser(lead, **wish.validated_data)
            else:
                raise InputError("that is not something this page can do")
        except InputError as error:
            messages.error(request, error.sentence)
        return redirect("parser", project_id)
    context = {
        "member": lead,
        "models": parsers.models_of(project).reverse(),
        "compared": parsers.models_of(project).exclude(comparison=None).exists(),
        "current": parsers.current(project),
        "published": [(name, name.partition(":")[2]) for name in parsers.published_for(project)],
        "missing": {extra: missing_extra(extra) for extra in ("train", "benepar")},
        "minimum": parsers.MIN_SENTENCES,
        **projects.job_status(project),
    }
    return render(request, "annotation/parser.html", context)


class Parsers(LeadView, ListAPIView[ParserModel]):
    """The project's finished parsers."""

    serializer_class = ModelSerializer

    def get_queryset(self) -> QuerySet[ParserModel]:
        return parsers.models_of(self.project)

    def get_serializer_context(self) -> dict[str, Any]:
        return {"current": parsers.current(self.project)}

    @extend_schema(request=RequestSerializer, responses={202: JobSerializer})
    def post(self, request: Request, project_id: int) -> Response:
        """Fine-tune on gold, fetch a parser by `name`, or train an encoder on a `file`."""
        job = request_parser(self.member, **validated(RequestSerializer, request.data))
        return Response(JobSerializer(job).data, 202)


class UseParser(LeadView):
    @extend_schema(request=None, responses=ModelSerializer)
    def post(self, request: Request, project_id: int, model_id: int) -> Response:
        """Use this parser from now on, and on the sentences that nobody has opened."""
        model = get_object_or_404(parsers.models_of(self.project), pk=model_id)
        parsers.activate(model)
        return Response(ModelSerializer(model, context={"current": model}).data)
