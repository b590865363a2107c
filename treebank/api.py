"""The REST API for projects, members, documents and jobs."""

from typing import Any

from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from rest_framework.generics import ListAPIView
from rest_framework.request import Request
from rest_framework.response import Response
from rest_framework.serializers import Serializer
from rest_framework.views import APIView

from jobs import queue
from jobs.models import Job
from treebank import access, documents, projects, serializers
from treebank.models import Member, Project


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
    serializer_class = serializers.ProjectSerializer

    def get_queryset(self) -> QuerySet[Project]:
        mine = access.memberships(self.request.user).values("project")
        return Project.objects.filter(pk__in=mine).order_by("id")

    def post(self, request: Request) -> Response:
        founder = access.founder(request.user)
        project = projects.create_project(
            lead=founder, **validated(self.serializer_class, request.data)
        )
        return Response(self.serializer_class(project).data, 201)


class ProjectDetail(APIView):
    def get(self, request: Request, project_id: int) -> Response:
        member = access.member(request.user, project_id)
        own = {"role": member.role, "duty": member.duty, "scheme": member.project.scheme_data}
        return Response(serializers.ProjectSerializer(member.project).data | own)

    def patch(self, request: Request, project_id: int) -> Response:
        project = access.lead(request.user, project_id).project
        projects.change_project(
            project, **validated(serializers.ProjectChangeSerializer, request.data, partial=True)
        )
        return self.get(request, project_id)


class Members(LeadView, ListAPIView[Member]):
    serializer_class = serializers.MemberSerializer

    def get_queryset(self) -> QuerySet[Member]:
        return self.project.members.select_related("user").order_by("id")

    def post(self, request: Request, project_id: int) -> Response:
        fields = validated(self.serializer_class, request.data)
        member = projects.add_member(
            self.project, username=fields.pop("user")["username"], **fields
        )
        return Response(self.get_serializer(member).data, 201)


class MemberDetail(LeadView):
    def patch(self, request: Request, project_id: int, member_id: int) -> Response:
        member = get_object_or_404(self.project.members, pk=member_id)
        projects.change_member(
            member, **validated(serializers.RoleSerializer, request.data, partial=True)
        )
        return Response(serializers.MemberSerializer(member, context={"request": request}).data)

    def delete(self, request: Request, project_id: int, member_id: int) -> Response:
        projects.remove_member(get_object_or_404(self.project.members, pk=member_id))
        return Response(status=204)


class DocumentDetail(LeadView):
    def get(self, request: Request, project_id: int, document_id: int) -> Response:
        document = get_object_or_404(self.project.documents, pk=document_id)
        return Response(
            serializers.DocumentSerializer(document).data | {"text": document.body.text}
        )

    def delete(self, request: Request, project_id: int, document_id: int) -> Response:
        documents.delete_document(get_object_or_404(self.project.documents, pk=document_id))
        return Response(status=204)


class Jobs(LeadView, ListAPIView[Job]):
    serializer_class = serializers.JobSerializer

    def get_queryset(self) -> QuerySet[Job]:
        return access.jobs(self.member)


class JobDetail(LeadView):
    def get(self, request: Request, project_id: int, job_id: int) -> Response:
        job = get_object_or_404(access.jobs(self.member), pk=job_id)
        return Response(serializers.JobSerializer(job).data)

    def post(self, request: Request, project_id: int, job_id: int) -> Response:
        job = get_object_or_404(access.jobs(self.member), pk=job_id)
        action = validated(serializers.JobActionSerializer, request.data)["action"]
        queue.ACTIONS[action](job)
        return Response(status=204)
