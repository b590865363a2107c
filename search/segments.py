"""Turns revisions into pieces of the index, and stores them in the database as segments."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from django.db import transaction

from annotation.models import Revision
from jobs.models import Job
from jobs.queue import enqueue
from jobs.runner import Progress
from search.ids import ids
from search.models import Segment
from treebank.models import Project
from treebank.syntax import marks
from treebank.syntax.errors import InputError
from treebank.syntax.query.arrays import Ints, distinct
from treebank.syntax.query.forest import TREES, Forest
from treebank.syntax.tree import Tree

BUILD = "search-index"
STORE_FROM = 500  # trees: fewer are indexed sooner than a job starts
_IN_EVERY_VIEW = 2 ** len(marks.VIEWS) - 1


@dataclass(eq=False)
class Piece:
    """A row of `entries` for each tree: revision, sentence, and a bit for each view that it is.
    An empty view has a row too, but after all the trees."""

    entries: Ints
    segment: int | None = None
    forest: Forest | None = None


def stored_pieces(project: Project, known: dict[int, Piece]) -> dict[int, Piece]:
    segments = Segment.objects.filter(project=project).order_by("pk")
    present = set(segments.values_list("pk", flat=True))
    pieces = {pk: piece for pk, piece in known.items() if pk in present}
    for pk, entries in segments.filter(pk__in=present - set(known)).values_list("pk", "entries"):
        pieces[pk] = Piece(np.frombuffer(entries, "<i8").reshape(-1, 3), pk)
    return pieces


def forest_of(project: Project, piece: Piece) -> Forest | None:
    """None if the job has just replaced its segment."""
    if piece.forest is None:
        for data in Segment.objects.filter(pk=piece.segment or 0).values_list("forest", flat=True):
            piece.forest = Forest.from_bytes(bytes(data), project.scheme)
    return piece.forest


def new_piece(project: Project, revisions: Ints) -> Piece:
    entries: list[tuple[int, int, int]] = []
    empty: list[tuple[int, int, int]] = []

    def trees() -> Iterator[Tree]:
        for start in range(0, len(revisions), 500):
            rows = Revision.objects.filter(pk__in=revisions[start : start + 500].tolist())
            found = rows.values_list("pk", "annotation__sentence", "tree")
            for pk, sentence, tree in found.iterator():  # trees that pile up busy the collector
                for views, shown in _views(tree):
                    (entries if shown else empty).append((pk, sentence, views))
                    yield from [shown] if shown else []

    forest = Forest.of(trees(), project.scheme)
    return Piece(np.array(entries + empty, "<i8").reshape(-1, 3), forest=forest)


def _views(tree: Tree) -> list[tuple[int, Tree | None]]:
    if marks.original(tree) is tree:
        return [(_IN_EVERY_VIEW, tree)]
    return [(1 << at, shown(tree, view)) for at, view in enumerate(marks.VIEWS)]


def shown(tree: Tree, view: str) -> Tree | None:
    """An imported tree may have marks without corrections, and then has no corrected view."""
    try:
        return marks.view(tree, view)
    except InputError:
        return None


def start_job(kind: str, title: str, project: Project) -> None:
    """Unless it is waiting already."""
    if not Job.objects.filter(kind=kind, scope=project.pk, state=Job.State.QUEUED).exists():
        enqueue(kind, title=title, scope=project.pk, subject=project.pk)


def build_later(project: Project) -> None:
    if project.sentence_count >= STORE_FROM:
        start_job(BUILD, "Preparing search", project)


def build(job: Job) -> Progress:
    """Store one more segment, gold first. Those with few current trees left are made again."""
    project = Project.objects.get(pk=job.subject)
    gold = ids(project.gold.all())
    wanted = distinct(gold, ids(project.annotations.all()))
    missing, thin = np.ones(len(wanted), bool), []
    unstored = missing.copy()
    for pk, piece in stored_pieces(project, {}).items():
        inside = np.isin(wanted, piece.entries[:, 0])
        unstored &= ~inside
        if np.count_nonzero(inside & missing) < TREES // 2:
            thin.append(pk)
        else:
            missing &= ~inside
    if not unstored.any():
        return Progress(len(wanted), len(wanted))
    rest = wanted[missing]
    batch = rest[np.argsort(~np.isin(rest, gold), kind="stable")][:TREES]
    piece = new_piece(project, batch)
    assert piece.forest is not None
    data = piece.forest.to_bytes()
    with transaction.atomic():
        Segment.objects.filter(pk__in=thin).delete()
        Segment.objects.create(project=project, entries=piece.entries.tobytes(), forest=data)
    return Progress(len(wanted) - len(rest) + len(batch), len(wanted))
