"""The Analysis tab. Overseers read runs, and leads start and delete them."""

from collections import defaultdict
from typing import Any

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Max
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from analysis import access, corpora, evidence, results, runs
from analysis.core.tally import METHOD
from analysis.display import drawn
from analysis.forms import Forms
from analysis.models import Run
from analysis.studies import SECTIONS
from jobs.models import Job
from treebank import projects
from treebank.access import lead, overseer
from treebank.formats.sources import File
from treebank.models import Member
from treebank.syntax.errors import InputError

FIRST_ROWS = 20
ROWS_PER_PAGE = 100
PER_PAGE = 20


def overview(request: HttpRequest, project_id: int) -> HttpResponse:
    member = overseer(request.user, project_id)
    stored, forms = member.project.runs.select_related("job"), Forms(member.project)
    newest = stored.order_by().values("study").annotate(last=Max("pk")).values("last")
    latest = {run.study: run for run in stored.filter(pk__in=newest).defer("tables")}
    sections = {
        title: [forms.of(study) | {"latest": latest.get(study.name)} for study in studies]
        for title, studies in SECTIONS.items()
    }
    context = {"member": member, "sections": sections.items()}
    return render(request, "analysis/overview.html", context | projects.job_status(member.project))


def study(request: HttpRequest, project_id: int, study_name: str) -> HttpResponse:
    """A study's form and its earlier runs."""
    member = (lead if request.method == "POST" else overseer)(request.user, project_id)
    found, values, error = access.study(study_name), {}, ""
    if request.method == "POST":
        data: Any = request.POST.copy()
        for setting in found.settings:
            if setting.kind == "file":  # a browser sends an empty text for a file not chosen
                data.setlist(setting.name, request.FILES.getlist(setting.name))
        try:
            values = access.given(data)
            started = runs.start(member.project, found, values, member.user)
            return redirect("analysis_run", project_id, started.pk)
        except InputError as fault:
            error = fault.sentence
    texts = {
        key: [one for one in some if not isinstance(one, File)] for key, some in values.items()
    }
    earlier = member.project.runs.filter(study=study_name).select_related("job").defer("tables")
    context = {
        "member": member,
        "study": Forms(member.project).of(found, texts),
        "error": error,
        "page": Paginator(earlier, PER_PAGE).get_page(request.GET.get("page")),
    }
    return render(request, "analysis/study.html", context, status=400 if error else 200)


def run(request: HttpRequest, project_id: int, run_id: int) -> HttpResponse:
    member, found, context = _opened(request, project_id, run_id)
    rows = defaultdict(list)
    for row in found.rows.filter(number__lt=FIRST_ROWS):
        rows[row.table].append(row)
    if found.finished:
        context["outdated"] = found.stamp != corpora.stamp(member.project)
    else:
        context |= projects.job_status(member.project)
        context |= {"jobs": [found.job] if found.job else [], "busy": found.state in Job.OPEN}
    context["tables"] = [drawn(head, rows[key]) for key, head in results.heads_of(found).items()]
    return render(request, "analysis/run.html", context | {"method": METHOD})


def table(request: HttpRequest, project_id: int, run_id: int, table_key: str) -> HttpResponse:
    _, found, context = _opened(request, project_id, run_id)
    head = access.head(found, table_key)
    page = Paginator(found.rows.filter(table=head.key), ROWS_PER_PAGE).get_page(
        request.GET.get("page")
    )
    context |= {"table": drawn(head, page), "page": page}
    return render(request, "analysis/whole_table.html", context)


def sentences(request: HttpRequest, project_id: int, run_id: int, selection: int) -> HttpResponse:
    member, found, context = _opened(request, project_id, run_id)
    page = Paginator(evidence.selected(found, selection), PER_PAGE).get_page(
        request.GET.get("page")
    )
    items = evidence.Evidence(member, found).items(list(page))
    context |= {
        "page": page,
        "items": items,
        "withheld": len(page) - len(items),
        "origin": _origin(found, request.GET.get("cell", ""), selection),
    }
    return render(request, "analysis/sentences.html", context)


@require_POST
def delete(request: HttpRequest, project_id: int, run_id: int) -> HttpResponse:
    found = access.run(lead(request.user, project_id), run_id)
    runs.remove(found)
    messages.success(request, "The run is deleted.")
    return redirect("analysis_study", project_id, found.study)


def _opened(
    request: HttpRequest, project_id: int, run_id: int
) -> tuple[Member, Run, dict[str, Any]]:
    member = overseer(request.user, project_id)
    found = access.run(member, run_id)
    return member, found, {"member": member, "run": found, "study": access.study(found.study)}


def _origin(found: Run, place: str, selection: int) -> list[Any]:
    """The table, row and column of the number at `place`, which is `KEY.ROW.COLUMN`."""
    key, _, numbers = place.partition(".")
    row, _, column = numbers.partition(".")
    head = results.heads_of(found).get(key)
    if not (head and row.isdecimal() and column.isdecimal() and len(numbers) < 12):
        return []
    stored = found.rows.filter(table=key, number=row).first()
    cells = dict(enumerate(results.cells_of(stored) if stored else ()))
    if int(column) not in cells or cells[int(column)].selection != selection:
        return []
    return [head.title, cells[0].value, head.columns[int(column)].title]
