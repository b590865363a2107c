"""The REST API for projects, members, documents and jobs."""

from typing import Any

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from drf_spectacular.utils import extend_schema
from rest_framework.generics import ListAPIView
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import Serializer
from rest_framework.views import APIView

from jobs import queue
from jobs.models import Job
from treebank import access, membership, metadata, projects, serializers
from treebank.models import Document, Member, Project


def validated(
    serializer: type[Serializer[Any]], data: Any, *, partial: bool = False
) -> dict[str, Any]:
    checked = serializer(data=data, partial=partial)
    checked.is_valid(raise_exception=True)
    return dict(checked.validated_data)


class MemberView(APIView):
    """A view on one project. `admit` says for whom."""

    admit = staticmethod(access.member)

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        super().initial(request, *args, **kwargs)
        self.member = self.admit(request.user, kwargs["project_id"])
        self.project = self.member.project


class OverseerView(MemberView):
    admit = staticmethod(access.overseer)


class LeadView(MemberView):
    admit = staticmethod(access.lead)


class Projects(ListAPIView[Project]):
    """The projects of which you are a member."""

    serializer_class = serializers.ProjectSerializer

    def get_queryset(self) -> QuerySet[Project]:
        mine = access.memberships(self.request.user).values("project")
        return Project.objects.filter(pk__in=mine).order_by("id")

    @extend_schema(responses={201: serializer_class})
    def post(self, request: Request) -> Response:
        """Create a project, which you then lead."""
        founder = access.founder(request.user)
        project = projects.create_project(
            lead=founder, **validated(self.serializer_class, request.data)
        )
        return Response(self.serializer_class(project).data, 201)


class ProjectDetail(APIView):
    @extend_schema(responses=serializers.OwnProjectSerializer)
    def get(self, request: Request, project_id: int) -> Response:
        """The project's settings and scheme, and your place in it."""
        member = access.member(request.user, project_id)
        return Response(
            serializers.OwnProjectSerializer(member.project, context={"member": member}).data
        )

    @extend_schema(
        request=serializers.ProjectChangeSerializer, responses=serializers.OwnProjectSerializer
    )
    def patch(self, request: Request, project_id: int) -> Response:
        project = access.lead(request.user, project_id).project
        projects.change_project(
            project, **validated(serializers.ProjectChangeSerializer, request.data, partial=True)
        )
        return self.get(request, project_id)


class Members(LeadView, ListAPIView[Member]):
    """The team."""

    serializer_class = serializers.MemberSerializer

    def get_queryset(self) -> QuerySet[Member]:
        return self.project.members.select_related("user").order_by("id")

    @extend_schema(responses={201: serializer_class})
    def post(self, request: Request, project_id: int) -> Response:
        """Add someone. A new name gets an account, and a link at which to choose its password."""
        fields = validated(self.serializer_class, request.data)
        member = membership.add_member(
            self.project, username=fields.pop("user")["username"], **fields
        )
        return Response(self.get_serializer(member).data, 201)


class MemberDetail(LeadView):
    @extend_schema(request=serializers.RoleSerializer, responses=serializers.MemberSerializer)
    def patch(self, request: Request, project_id: int, member_id: int) -> Response:
        member = get_object_or_404(self.project.members, pk=member_id)
        membership.change_member(
            member, **validated(serializers.RoleSerializer, request.data, partial=True)
        )
        return Response(serializers.MemberSerializer(member, context={"request": request}).data)

    @extend_schema(responses={204: None})
    def delete(self, request: Request, project_id: int, member_id: int) -> Response:
        """Take away their access. Their work stays."""
        membership.remove_member(get_object_or_404(self.project.members, pk=member_id))
        return Response(status=204)


class DocumentDetail(LeadView):
    def document(self) -> Document:
        return get_object_or_404(self.project.documents, pk=self.kwargs["document_id"])

    @extend_schema(responses=serializers.DocumentTextSerializer)
    def get(self, request: Request, project_id: int, document_id: int) -> Response:
        return Response(serializers.DocumentTextSerializer(self.document()).data)

    @extend_schema(request=serializers.DocumentSerializer, responses=serializers.DocumentSerializer)
    def patch(self, request: Request, project_id: int, document_id: int) -> Response:
        """Rename it, or replace its metadata."""
        document = self.document()
        metadata.describe(
            document, **validated(serializers.DocumentSerializer, request.data, partial=True)
        )
        return Response(serializers.DocumentSerializer(document).data)


class Jobs(LeadView, ListAPIView[Job]):
    """The project's background jobs."""

    serializer_class = serializers.JobSerializer

    def get_queryset(self) -> QuerySet[Job]:
        return access.jobs(self.member)


class JobDetail(LeadView):
    @extend_schema(responses=serializers.JobSerializer)
    def get(self, request: Request, project_id: int, job_id: int) -> Response:
        job = get_object_or_404(access.jobs(self.member), pk=job_id)
        return Response(serializers.JobSerializer(job).data)

    @extend_schema(request=serializers.JobActionSerializer, responses={204: None})
    def post(self, request: Request, project_id: int, job_id: int) -> Response:
        """Stop a job, resume it, or dismiss a training or download that has stopped."""
        job = get_object_or_404(access.jobs(self.member), pk=job_id)
        action = validated(serializers.JobActionSerializer, request.data)["action"]
        queue.ACTIONS[action](job)
        return Response(status=204)
