"""Reads a project's counts through a filter."""

from collections import defaultdict
from collections.abc import Callable
from datetime import date
from functools import cached_property
from typing import NamedTuple, TypeVar

import numpy as np
from django.db.models import Max, Min, Model, QuerySet
from django.db.models.lookups import Exact

from scores import ledger
from scores.facts import GROUPINGS, Cell, Column, Facts, Grouped, cells, day_of
from scores.series import METADATA, WORK, Series
from treebank.metadata import value_of
from treebank.models import Member, Project, Sentence, User
from treebank.syntax.bootstrap import Sample
from treebank.syntax.errors import InputError

BY_VALUE = "value"  # the grouping by each sentence's value for the metadata key `Filter.by`
_M = TypeVar("_M", bound=Model)


class Filter(NamedTuple):
    document: int | None = None
    annotator: str = ""
    other: str = ""  # with `annotator`, one pair
    since: date | None = None
    until: date | None = None
    key: str = ""
    value: str = ""
    by: str = ""  # narrows nothing

    @property
    def narrows(self) -> bool:
        return self._replace(by="") != Filter()


class Reader:
    """What it has read it remembers, so it should serve one request."""

    def __init__(self, project: Project, wanted: Filter) -> None:
        self.project, self.wanted = project, wanted
        self._scanned: dict[Series, Facts] = {}
        self._facts: dict[Series, Facts] = {}
        self._samples: dict[tuple[Series, str], dict[str, Sample]] = {}

    def check(self) -> None:
        wanted = self.wanted
        if wanted.document and self.document_name is None:
            raise InputError("this project has no such text")
        for name in filter(None, (wanted.annotator, wanted.other)):
            if name not in self.people.values():
                raise InputError(f"“{name}” has no part in this project")
        for key in filter(None, (wanted.key, wanted.by)):
            if key not in self.project.metadata_keys:
                raise InputError(f"nothing in this project has the metadata “{key}”")
        if wanted.since and wanted.until and wanted.since > wanted.until:
            raise InputError("the first day is after the last")

    @cached_property
    def undated(self) -> "Reader":
        if not (self.wanted.since or self.wanted.until):
            return self
        reader = Reader(self.project, self.wanted._replace(since=None, until=None))
        reader._scanned = self._scanned
        return reader

    def samples(self, series: Series, grouping: str, name: str | None = None) -> dict[str, Sample]:
        """The counts in each cell. `name` leaves out the facts that have another."""
        if (series, grouping) not in self._samples:
            if self.wanted.narrows or grouping not in series.rolled_up:
                found = self.cells(series, grouping, name).items()
                samples = {cell: Sample.of(one.rows) for cell, one in found}
            else:
                samples = ledger.samples(ledger.totals(self.project, series, grouping), series)
            self._samples[series, grouping] = samples
        return self._samples[series, grouping]

    def cells(self, series: Series, grouping: str, name: str | None = None) -> dict[str, Cell]:
        if series not in self._facts:
            self._facts[series] = self._filtered(series)
        facts = self._facts[series]
        if name is not None:
            facts = facts.where(_named(facts, name.__eq__))
        if grouping == BY_VALUE:
            return cells(facts, self._by_value(facts, self.wanted.by))
        return cells(facts, GROUPINGS[grouping](facts))

    def period(self, series: Series) -> str:
        """The grouping that shows the series over time in a few dozen steps."""
        days = ledger.totals(self.project, series, "day").aggregate(Min("cell"), Max("cell"))
        first, last = (date.fromisoformat(day or "1970-01-01") for day in days.values())
        span = min(last, self.wanted.until or last) - max(first, self.wanted.since or first)
        return "day" if span.days < 31 else "week" if span.days < 7 * 30 else "month"

    def within(self, rows: QuerySet[_M], sentence: str = "") -> QuerySet[_M]:
        """Those whose sentence, at this path, has the document and the metadata asked for."""
        found = rows.filter(**{f"{sentence}retired__in": [False]}).order_by()  # `in` uses an index
        if self.wanted.document:
            found = found.filter(**{f"{sentence}document": self.wanted.document})
        if key := self.wanted.key:
            found = found.filter(Exact(value_of(key, sentence), self.wanted.value))
        return found

    @cached_property
    def people(self) -> dict[int, str]:
        """The names of the members, and of everyone else whose work is counted."""
        cells = ledger.totals(self.project, WORK, "person").values_list("cell", flat=True)
        ids = {*map(int, cells), *(member.user_id for member in self.members)}
        names = User.objects.filter(pk__in=ids).values_list("pk", "username")
        return defaultdict(lambda: "(removed)", names)  # the counts may be a moment behind

    @cached_property
    def members(self) -> list[Member]:
        return list(self.project.members.order_by("user_id"))

    @cached_property
    def team(self) -> list[Member]:
        return [member for member in self.members if member.annotates]

    @cached_property
    def chosen(self) -> set[int]:
        """The annotators that the filter names."""
        names = (self.wanted.annotator, self.wanted.other)
        return {pk for pk, name in self.people.items() if name in names}

    @cached_property
    def document_name(self) -> str | None:
        found = self.project.documents.filter(pk=self.wanted.document or 0)
        return found.values_list("name", flat=True).first()

    def _scan(self, series: Series) -> Facts:
        if series not in self._scanned:
            self._scanned[series] = ledger.scan(self.project, series, self._ids)
        return self._scanned[series]

    @cached_property
    def _ids(self) -> tuple[int, int] | None:
        if not self.wanted.document:
            return None
        found = Sentence._base_manager.filter(project=self.project, document=self.wanted.document)
        ends = found.aggregate(low=Min("pk", default=0), high=Max("pk", default=0))
        return ends["low"], ends["high"]

    def _filtered(self, series: Series) -> Facts:
        facts, wanted = self._scan(series), self.wanted
        keep = np.ones(len(facts.day), bool)
        if wanted.document:
            keep &= facts.document == wanted.document
        if wanted.since:
            keep &= facts.day >= day_of(wanted.since)
        if wanted.until:
            keep &= facts.day <= day_of(wanted.until)
        if series.people == 1 and self.chosen:
            keep &= np.isin(facts.first, [*self.chosen])
        for person in self.chosen:
            if series.people == 2:
                keep &= (facts.first == person) | (facts.second == person)
            elif not series.people:
                work = self._scan(WORK)
                keep &= np.isin(facts.sentence, work.sentence[work.first == person])
        if wanted.key:
            keep &= self._having_value(facts, wanted.key, wanted.value)
        return facts.where(keep)

    def _having_value(self, facts: Facts, key: str, value: str) -> np.typing.NDArray[np.bool_]:
        documents = [pk for pk, found in self._documents(key).items() if found == value]
        own = self._own_metadata(key)
        having = own.sentence[_named(own, f"{key}\0{value}".__eq__)]
        inherits = np.isin(facts.document, documents) & ~np.isin(facts.sentence, own.sentence)
        return inherits | np.isin(facts.sentence, having)

    def _by_value(self, facts: Facts, key: str) -> Grouped:
        codes: dict[str, int] = defaultdict(lambda: len(codes), {"": 0})
        documents, own = self._documents(key), self._own_metadata(key)
        of_documents = np.array([codes[value] for value in documents.values()], np.int64)
        of_names = np.array([codes[name.partition("\0")[2]] for name in own.names], np.int64)
        found = np.zeros(len(facts.day), np.int64)
        _look_up(found, facts.document, np.array([*documents], np.int64), of_documents)
        _look_up(found, facts.sentence, own.sentence, of_names[own.name])
        return found, [*codes].__getitem__

    def _documents(self, key: str) -> dict[int, str]:
        return {pk: metadata.get(key, "") for pk, metadata in self._document_metadata}

    @cached_property
    def _document_metadata(self) -> list[tuple[int, dict[str, str]]]:
        return list(self.project.documents.values_list("pk", "metadata"))

    def _own_metadata(self, key: str) -> Facts:
        facts = self._scan(METADATA)
        return facts.where(_named(facts, lambda name: name.startswith(f"{key}\0")))


def _named(facts: Facts, test: Callable[[str], bool]) -> np.typing.NDArray[np.bool_]:
    return np.array([*map(test, facts.names)], bool).take(facts.name)


def _look_up(into: Column, wanted: Column, keys: Column, values: Column) -> None:
    """Put the value of each of `wanted` that is among the keys in its place."""
    order, known = np.argsort(keys), np.isin(wanted, keys)
    into[known] = values[order[np.searchsorted(keys, wanted[known], sorter=order)]]
