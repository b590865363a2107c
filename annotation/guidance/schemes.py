"""Changing a project's scheme."""

import json
import operator
from dataclasses import asdict
from functools import reduce

from django.db import transaction
from django.db.models import F, Q, QuerySet, TextField
from django.db.models.functions import Cast

from annotation.guidance import scheme_text
from annotation.models import Revision
from parsing.models import Parse
from treebank import projects
from treebank.formats.jsonl import unpack
from treebank.models import Project
from treebank.syntax.errors import InputError
from treebank.syntax.scheme import Scheme, functions_of, without_index
from treebank.syntax.tree import EMPTY_TAG, Tree, category
from treebank.versions import ConflictError, version_of

_KINDS = {
    "labels": "the label",
    "tags": "the tag",
    "function_tags": "the function tag",
    "empty_elements": "the empty element",
}
_MAX_SOUGHT = 100  # names in one query
Name = tuple[str, str]  # a key of `_KINDS`, and an entry of that table


class InUseError(InputError):
    """The change is fine, but the lead must confirm it."""


def version(project: Project) -> str:
    return version_of(project.scheme_data)


def save(project: Project, *, text: str, seen: str, remove_in_use: bool = False) -> None:
    new = scheme_text.read(text)
    _require(project, seen)
    if not remove_in_use and (used := _in_use(project, _names(project.scheme) - _names(new))):
        listed = ", ".join(f"{_KINDS[kind]} “{name}”" for kind, name in sorted(used))
        raise InUseError(
            f"nothing is saved yet, since trees of this project still have {listed}. If you"
            " confirm, those trees stay as they are, but need new labels to be submitted again"
        )
    with transaction.atomic():
        projects.lock(project)
        _require(project, seen)
        old, project.scheme_data, project.scheme = project.scheme, asdict(new), new
        project.save(update_fields=["scheme_data"])
        if (old.punctuation, old.equivalent_labels) != (new.punctuation, new.equivalent_labels):
            projects.rescore(project, "scheme")


def _require(project: Project, seen: str) -> None:
    project.refresh_from_db(fields=["scheme_data"])
    project.scheme = Scheme(**project.scheme_data)
    if seen != version(project):
        raise ConflictError("the scheme has been changed since you opened it")


def _names(scheme: Scheme) -> set[Name]:
    return {(kind, name) for kind in _KINDS for name in getattr(scheme, kind)}


def _in_use(project: Project, sought: set[Name]) -> set[Name]:
    """Those of the names that a current tree or a starting parse has."""
    current = Q(number=F("annotation__version")) | Q(pk=F("annotation__submission"))
    revisions = Revision.objects.filter(current, annotation__project=project)
    found = _search(revisions.filter(annotation__sentence__retired=False), sought)
    return found | _search(Parse.objects.filter(sentence__project=project), sought - found)


def _search(rows: QuerySet[Revision] | QuerySet[Parse], sought: set[Name]) -> set[Name]:
    """One pass, in which the database skips the trees that cannot have a name still sought."""
    found: set[Name] = set()
    packed, last = rows.annotate(packed=Cast("tree", TextField())).order_by("pk"), 0
    while left := sought - found:
        clues = [Q(packed__contains=clue) for name in left for clue in _clues(*name)]
        likely = reduce(operator.or_, clues) if len(left) <= _MAX_SOUGHT else Q()
        batch = list(packed.filter(likely, pk__gt=last).values_list("pk", "packed")[:200])
        if not batch:
            break
        found |= sought & {name for _, tree in batch for name in _names_in(unpack(tree))}
        last = batch[-1][0]
    return found


def _clues(kind: str, name: str) -> list[str]:
    """A packed tree that has the name has one of these."""
    quoted = json.dumps(name, ensure_ascii=False)[1:-1]
    if kind == "function_tags":
        return [f"-{quoted}"]
    if kind == "empty_elements":
        return [f'"{EMPTY_TAG}",[],"{quoted}']
    return [f'["{quoted}{after}' for after in '"-=']


def _names_in(tree: Tree) -> set[Name]:
    names: set[Name] = set()
    for node in tree.nodes():
        name = category(node.label)
        names.add(("labels" if node.word is None else "tags", name))
        names.update(("function_tags", one) for one in functions_of(node.label))
        if node.label == EMPTY_TAG:
            names.add(("empty_elements", without_index(str(node.word))))
    return names
