"""Where a project's sentences lie ready to rank.

A ranking names the trees that it wants, so nothing here goes stale. A job stores sheets in the
database, and each process keeps those that it has read. A ranking analyses for itself the trees
that no sheet has yet, up to a limit.
"""

import json
import threading
from functools import lru_cache
from hashlib import sha256
from typing import NamedTuple

import numpy as np
from django.db import transaction

from analysis.examples import sources
from analysis.examples.engine.sheet import VERSION, Sheet, sheet_of
from analysis.examples.models import StoredSheet
from annotation.blindness import blind
from annotation.selection import all_trees
from jobs.models import Job
from jobs.runner import Progress
from search.segments import start_job
from treebank.models import Project
from treebank.syntax.query.arrays import Ints, Mask, distinct

BUILD = "examples-index"
AT_ONCE = 1000  # trees that a request analyses while its reader waits
SHEET = 4000  # trees
MAX_LOOSE = 10  # sheets that requests have made
PROJECTS = 8  # in one process's memory, at about 25 MB for 100,000 sentences
_RULES = (
    "word_classes", "lemmas", "promotions", "relations", "heads", "punctuation", "conjunctions",
    "multiword_sign", "lexicon", "shortenings", "examples",
)  # fmt: skip


class Ready(NamedTuple):
    parts: list[tuple[Sheet, Mask]]  # each sheet, with the sentences that were asked for
    waiting: int  # how many others the job has yet to analyse


class _Shelf:
    """One project's sheets in this process."""

    def __init__(self, project: Project, rules: str) -> None:
        self.lock, self.rules = threading.Lock(), rules
        self.scheme = project.scheme  # analysers are kept for as long as it is the same object
        self.rows = StoredSheet.objects.filter(project=project.pk, rules=rules).order_by("pk")
        self.stored: dict[int, Sheet] = {}
        self.loose: list[Sheet] = []

    def refresh(self) -> None:
        present = list(self.rows.values_list("pk", flat=True))
        new = self.rows.filter(pk__in=[pk for pk in present if pk not in self.stored])
        known = self.stored | {row.pk: Sheet.from_bytes(bytes(row.content)) for row in new}
        if len(known) > len(self.stored):
            self.loose = []  # the job has taken them in
        self.stored = {pk: known[pk] for pk in present if pk in known}

    def analyse(self, keys: Ints) -> Sheet:
        return sheet_of(((one.key, one.tree) for one in sources.read(keys.tolist())), self.scheme)


class _Wanted:
    """Some keys, which are sorted, and which of them no sheet has supplied."""

    def __init__(self, keys: Ints) -> None:
        self.keys, self.missing = keys, np.ones(len(keys), bool)

    def take(self, sheet: Sheet, least: int = 1) -> Mask | None:
        """The sheet's sentences that were missing, unless they are too few."""
        if not len(self.keys):
            return None
        places = np.searchsorted(self.keys, sheet.keys) % len(self.keys)
        chosen: Mask = (self.keys[places] == sheet.keys) & self.missing[places]
        if np.count_nonzero(chosen) < least:
            return None
        self.missing[places[chosen]] = False
        return chosen

    @property
    def rest(self) -> Ints:
        return self.keys[self.missing]


def _shelf(project: Project) -> _Shelf:
    rules = json.dumps(
        [VERSION, *(getattr(project.scheme, name) for name in _RULES)], sort_keys=True
    )
    return _kept(project, project.created, sha256(rules.encode()).hexdigest())


@lru_cache(maxsize=PROJECTS)
def _kept(project: Project, created: object, rules: str) -> _Shelf:
    return _Shelf(project, rules)


def ready(project: Project, keys: Ints) -> Ready:
    shelf, wanted = _shelf(project), _Wanted(keys)

    def parts_of(sheets: list[Sheet]) -> list[tuple[Sheet, Mask]]:
        return [(one, chosen) for one in sheets if (chosen := wanted.take(one)) is not None]

    with shelf.lock:
        shelf.refresh()
        parts = parts_of([*shelf.stored.values()])
        unstored = len(wanted.rest)
        if len(shelf.loose) > MAX_LOOSE:  # the small ones are made again as one
            shelf.loose = [one for one in shelf.loose if len(one.keys) > AT_ONCE // MAX_LOOSE]
        parts += parts_of(shelf.loose)
        if len(rest := wanted.rest):
            shelf.loose.append(shelf.analyse(rest[-AT_ONCE:]))  # the latest submissions first
            parts += parts_of(shelf.loose[-1:])
    if len(rest) and unstored > AT_ONCE // 2:
        build_later(project)
    return Ready(parts, max(0, len(rest) - AT_ONCE))


def build_later(project: Project) -> None:
    start_job(BUILD, "Preparing example sentences", project)


def build(job: Job) -> Progress:
    """Store one more sheet. Those with few current trees left are made again."""
    earlier = Job.objects.filter(scope=job.scope, state__in=Job.OPEN, pk__lt=job.pk)
    if not job.done and earlier.filter(heavy=False, brief=False).exists():
        return Progress(0, 1)  # wait: they may bring more trees
    project = Project.objects.get(pk=job.subject)
    shelf, gold = _shelf(project), all_trees(project)
    unblind = gold.filter(~blind(project, "sentence__"))
    keys = distinct(sources.keys_of(project, gold), sources.keys_of(project, unblind))
    with shelf.lock:
        shelf.refresh()
        stored = shelf.stored
    wanted, unstored = _Wanted(keys), _Wanted(keys)
    thin = [pk for pk, sheet in stored.items() if wanted.take(sheet, SHEET // 2) is None]
    for sheet in stored.values():
        unstored.take(sheet)
    if not len(unstored.rest):
        return Progress(len(keys), len(keys))
    batch = wanted.rest[-SHEET:]
    content = shelf.analyse(batch).to_bytes()
    with transaction.atomic():
        StoredSheet.objects.filter(project=project).exclude(rules=shelf.rules).delete()
        shelf.rows.filter(pk__in=thin).delete()
        StoredSheet.objects.create(project=project, rules=shelf.rules, content=content)
    return Progress(len(keys) - len(wanted.rest) + len(batch), len(keys))
