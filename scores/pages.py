"""The dashboards' pages."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from rest_framework.exceptions import ValidationError

from scores import display, progress, reports
from scores.api import ranking_for, reader_for, report_for
from scores.reading import Reader
from scores.reports import Report
from scores.tables import PAGES
from treebank import access, projects
from treebank.models import Member
from treebank.syntax.errors import InputError

ROWS = 30  # of a table beside others
PER_PAGE = 50
SUGGESTIONS = 200
View = Callable[..., HttpResponse]


def _refusing_bad_filters(view: View) -> View:
    @wraps(view)
    def checked(request: HttpRequest, project_id: int, **route: str) -> HttpResponse:
        try:
            return view(request, project_id, **route)
        except InputError as error:
            messages.error(request, error.sentence)
        except ValidationError as error:
            fields = ", ".join(f"“{field}”" for field in error.detail)
            messages.error(request, f"The filter cannot be read: check {fields}.")
        return redirect("dashboard", project_id)

    return checked


@_refusing_bad_filters
def dashboard(request: HttpRequest, project_id: int, topic: str = "") -> HttpResponse:
    member = (access.overseer if topic else access.member)(request.user, project_id)
    if not member.oversees:
        return redirect("work", project_id)
    if topic not in PAGES:
        raise Http404("There is no such dashboard.")
    reader = reader_for(member, request.GET)
    found = [Report(reader, key) for key in PAGES[topic][1]]
    context = _frame(member, reader, topic) | projects.job_status(member.project)
    context["sections"] = [
        display.section(one, one[:ROWS]) for one in found if one or one.table.chart
    ]
    context["progress"] = None if topic else progress.summary(reader)
    return render(request, "scores/dashboard.html", context)


@_refusing_bad_filters
def whole_table(request: HttpRequest, project_id: int, table: str) -> HttpResponse:
    member = access.overseer(request.user, project_id)
    report = report_for(member, request.GET, table)
    page = Paginator(report, PER_PAGE).get_page(request.GET.get("page"))
    context = _frame(member, report.reader, _topic_of(table))
    context |= {"sections": [display.section(report, list(page))], "page": page}
    return render(request, "scores/dashboard.html", context)


@_refusing_bad_filters
def sentences(request: HttpRequest, project_id: int, table: str) -> HttpResponse:
    member = access.overseer(request.user, project_id)
    report = report_for(member, request.GET, table)
    ranking = ranking_for(member, request.GET, report)
    context = {
        "member": member,
        "report": report,
        "ranking": ranking,
        "back": display.address(report.reader, _topic_of(table)),
        "page": Paginator(ranking, PER_PAGE).get_page(request.GET.get("page")),
    }
    return render(request, "scores/sentences.html", context)


def _topic_of(table: str) -> str:
    return next(topic for topic, (_, tables) in reversed(PAGES.items()) if table in tables)


def _frame(member: Member, reader: Reader, topic: str) -> dict[str, Any]:
    """The dashboards' tabs, and the filter's choices."""
    project, wanted = reader.project, reader.wanted
    documents = dict(project.documents.order_by("-pk").values_list("pk", "name")[:SUGGESTIONS])
    if wanted.document:
        documents[wanted.document] = reader.document_name or ""
    return {
        "member": member,
        "topic": topic,
        "title": PAGES[topic][0],
        "tabs": [(one, title, display.address(reader, one)) for one, (title, _) in PAGES.items()],
        "wanted": wanted,
        "documents": sorted(documents.items()),
        "people": sorted(reader.people.values(), key=str.casefold),
        "suggestions": _suggestions(reader) if project.metadata_keys else [],
        "settings": reports.settings(reader),
    }


def _suggestions(reader: Reader) -> list[tuple[str, str]]:
    """Some metadata keys with their values, from the latest texts and their sentences."""
    documents = reader.project.documents.order_by("-pk")
    latest = reader.project.sentences.order_by("-document_id", "-number")
    found = {
        item
        for rows in (documents, latest)
        for metadata in rows.values_list("metadata", flat=True)[:SUGGESTIONS]
        for item in metadata.items()
    }
    return sorted(found, key=lambda item: (item[0] != reader.wanted.key, item))[:SUGGESTIONS]
