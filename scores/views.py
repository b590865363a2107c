from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from rest_framework.request import Request
from rest_framework.response import Response

from scores.dashboard import dashboard
from treebank import access, projects
from treebank.api import OverseerView


def page(request: HttpRequest, project_id: int) -> HttpResponse:
    member = access.member(request.user, project_id)
    if not member.oversees:
        return redirect("work", project_id)
    context = {"member": member, **dashboard(member.project), **projects.job_status(member.project)}
    context["most_frequent"] = max(row["count"] for row in context["suffixes"])
    return render(request, "scores/dashboard.html", context)


class Dashboard(OverseerView):
    def get(self, request: Request, project_id: int) -> Response:
        return Response(dashboard(self.project))
