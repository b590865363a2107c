"""The page of ranked examples. Overseers rank and try weights, and leads save presets."""

from collections.abc import Iterator
from typing import Any
from urllib.parse import urlencode

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse, HttpResponseBase, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_GET, require_POST
from rest_framework.serializers import Serializer

from analysis.examples import presets, shapes
from analysis.examples.engine.criteria import GENERAL, LIMITS, SETTINGS, WEIGHTS
from analysis.examples.engine.ranking import MAX_SET_SIZE, SET_SIZE
from analysis.examples.finding import Example, Ranking
from treebank import projects
from treebank.access import lead, overseer
from treebank.downloads import csv_response
from treebank.models import Member
from treebank.syntax.errors import InputError

PER_PAGE = 20
MAX_DOWNLOAD = 1000
_ASKED = ("word", "pos", "method", "size")


@require_GET
def examples(request: HttpRequest, project_id: int) -> HttpResponseBase:
    member, given = overseer(request.user, project_id), request.GET
    if "load" in given:
        return redirect(_address(member, given, given["load"]))
    if not given.get("word", "").strip():
        return _page(request, member, given)
    try:
        ranking: Any = Ranking(member, **_checked(shapes.ExampleQuerySerializer, given))
    except InputError as fault:
        return _page(request, member, given, error=fault.sentence)
    if "csv" in given and not ranking.waiting:
        return csv_response(f"examples of {given['word']}", _rows(ranking[:MAX_DOWNLOAD]))
    page = Paginator(ranking, PER_PAGE).get_page(given.get("page"))
    status = projects.job_status(member.project) if ranking.waiting else {}
    about = {"found": ranking.found, "waiting": ranking.waiting, **status}
    shown = [*map(_shown, page.object_list)]
    return _page(request, member, given, page=page, examples=shown, **about)


@require_POST
def save_preset(request: HttpRequest, project_id: int) -> HttpResponse:
    member, given = lead(request.user, project_id), request.POST
    try:
        settings = _checked(shapes.ExampleSettingsSerializer, given)
        named = _checked(shapes.PresetNameSerializer, given)
        saved = presets.save(member.project, named["name"], settings)
    except InputError as fault:
        return _page(request, member, given, error=fault.sentence)
    messages.success(request, f"The preset “{saved.name}” is saved.")
    return redirect(_address(member, given, saved.name))


@require_POST
def delete_preset(request: HttpRequest, project_id: int, preset_id: int) -> HttpResponse:
    member = lead(request.user, project_id)
    presets.remove(member.project, preset_id)
    messages.success(request, "The preset is deleted.")
    return redirect(_address(member, request.POST, GENERAL))


def _checked(shape: type[Serializer[Any]], given: QueryDict) -> dict[str, Any]:
    form = shape(data=given)
    if not form.is_valid():
        name, faults = next(iter(form.errors.items()))
        raise InputError(f"{SETTINGS[name].label if name in SETTINGS else name}: {faults[0]}")
    return dict(form.validated_data)


def _address(member: Member, given: QueryDict, preset: str) -> str:
    """The same question, with a preset's own settings."""
    asked = {name: given[name] for name in _ASKED if given.get(name)} | {"preset": preset}
    return f"{reverse('examples', args=[member.project_id])}?{urlencode(asked)}"


def _page(request: HttpRequest, member: Member, given: QueryDict, **more: Any) -> HttpResponse:
    offered = presets.of(member.project)
    preset = offered.get(given.get("preset", ""), offered[GENERAL])
    values = {name: given.get(name) or str(value) for name, value in preset.settings.items()}
    context = {
        "member": member,
        "given": given,
        "preset": preset,
        "presets": list(offered),
        "is_changed": any(values[name] != str(preset.settings[name]) for name in SETTINGS),
        "weights": [(name, one, values[name]) for name, one in WEIGHTS.items()],
        "limits": [(name, one, values[name]) for name, one in LIMITS.items()],
        "scheme": member.project.scheme,
        "sizes": (SET_SIZE, MAX_SET_SIZE),
        "most": MAX_DOWNLOAD,
    }
    status = 400 if "error" in more else 200
    return render(request, "analysis/examples.html", context | more, status=status)


def _shown(example: Example) -> dict[str, Any]:
    text, start, end = example.text, example.start, example.end
    lost = sorted((example.deductions or {}).items(), key=lambda pair: -pair[1])
    return example._asdict() | {
        "parts": (text[:start], text[start:end], text[end:]),
        "lost": [(WEIGHTS[name], points) for name, points in lost],
    }


def _rows(found: list[Example]) -> Iterator[list[object]]:
    labels = [one.label for one in WEIGHTS.values()]
    yield ["Rank", "Sentence", "Keyword", "Text", "Id", "Share", "Score", *labels]
    for rank, one in enumerate(found, 1):
        lost = [] if one.deductions is None else [one.deductions.get(name, 0) for name in WEIGHTS]
        keyword = one.text[one.start : one.end]
        yield [rank, one.text, keyword, one.document, one.sentence, one.share, one.score, *lost]
