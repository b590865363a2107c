"""Pages for annotating, the dashboard and export."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_POST

from annotation import editing, exporting
from annotation import work as queue
from annotation.dashboard import dashboard as figures
from annotation.demo import create_demo
from treebank import access, projects


def dashboard(request: HttpRequest, project_id: int) -> HttpResponse:
    member = access.member(request.user, project_id)
    if not member.is_lead:
        return redirect("work", project_id)
    context = {"member": member, **figures(member.project), **projects.job_status(member.project)}
    context["most_frequent"] = max(row["count"] for row in context["suffixes"])
    return render(request, "annotation/dashboard.html", context)


def work(request: HttpRequest, project_id: int) -> HttpResponse:
    annotator = access.member(request.user, project_id)
    status = request.GET.get("status", "")
    status = status if status in queue.STATUSES else ""
    context = {
        "member": annotator,
        "progress": queue.progress(annotator),
        "next": queue.next_id(annotator),
        "page": Paginator(queue.listing(annotator, status), 50).get_page(request.GET.get("page")),
        "statuses": queue.STATUSES,
        "status": status,
    }
    return render(request, "annotation/work.html", context)


@ensure_csrf_cookie
def editor(request: HttpRequest, sentence_id: int) -> HttpResponse:
    annotator, sentence = access.assigned_sentence(request.user, sentence_id)
    data = {
        "user": annotator.user_id,
        "scheme": vars(annotator.project.scheme),
        "urls": {"work": reverse("work", args=[sentence.project_id]), "login": reverse("login")},
        "task": editing.task(annotator, sentence, editing.open_annotation(annotator, sentence)),
    }
    return render(request, "annotation/editor.html", {"member": annotator, "editor": data})


def export(request: HttpRequest, project_id: int) -> HttpResponse:
    lead = access.lead(request.user, project_id)
    names = ["", *exporting.contributors(lead.project).values_list("username", flat=True)]
    choices = [(name, exporting.Export(lead.project, name).summary()) for name in names]
    return render(request, "annotation/export.html", {"member": lead, "choices": choices})


@require_POST
def demo(request: HttpRequest) -> HttpResponse:
    return redirect("dashboard", create_demo(access.founder(request.user)).pk)
