"""A table's figures. A row is resampled only when it is asked for."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from scores.measures import Measure
from scores.models import GoldScore
from scores.reading import Reader
from scores.rows import Heading
from scores.series import CORRECTION, GOLD, STANDING, WORK
from scores.tables import BY_SUFFIX, TABLES, resolved
from treebank.syntax import bootstrap
from treebank.syntax.bootstrap import Estimate, Sample
from treebank.syntax.marks import SUFFIXES
from treebank.syntax.parseval import Rules


class Row(NamedTuple):
    cell: str
    name: str
    note: str
    sentences: int
    figures: dict[str, Estimate | None]


class Report(Sequence[Row]):
    def __init__(self, reader: Reader, key: str) -> None:
        self.reader, self.key = reader, key
        self.table = resolved(TABLES[key], reader)

    @cached_property
    def samples(self) -> dict[str, Sample]:
        table = self.table
        if table.by != BY_SUFFIX:
            return self.reader.samples(table.series, table.by, table.name)
        whole = self.reader.samples(table.series, "all").get("all")
        return dict.fromkeys(SUFFIXES, whole) if whole else {}

    @cached_property
    def headings(self) -> list[Heading]:
        return self.table.headings(self.reader, self.samples)

    def __len__(self) -> int:
        return len(self.headings)

    def __getitem__(self, place: Any) -> Any:
        found = self.headings[place]
        return [*map(self._row, found)] if isinstance(place, slice) else self._row(found)

    def csv(self) -> Iterator[list[object]]:
        measures, settings = self.table.measures, self.settings
        titles = [f"{one.key}{end}" for one in measures for end in _ENDS[: _width(one)]]
        yield [self.table.heading, "note", "sentences", *titles, "settings"]
        for row in self:
            numbers = [
                "" if number is None else round(number, 4 if one.digits else None)
                for one in measures
                for number in (row.figures[one.key] or (None,) * 3)[: _width(one)]
            ]
            note = row.note if row.sentences else self.table.empty
            yield [row.name, note, row.sentences, *numbers, settings]

    @cached_property
    def about(self) -> str:
        if self.table.series != CORRECTION:
            return self.table.about
        parsed = GoldScore.objects.filter(project=self.reader.project, parser__gt="")
        parser = parsed.order_by("parser").values_list("parser", flat=True).first()
        return f"{self.table.about} Parser: {parser or 'none yet'}."

    @property
    def settings(self) -> str:
        scored = self.table.series not in (WORK, STANDING, GOLD)
        return f"{self.about} {settings(self.reader, parseval=scored)}"

    @cached_property
    def _given(self) -> Any:
        return self.table.given(self.reader) if self.table.given else {}

    def _row(self, heading: Heading) -> Row:
        table, (cell, name, note) = self.table, heading
        figures: dict[str, Estimate | None] = dict.fromkeys(one.key for one in table.measures)
        figures |= {key: Estimate(value) for key, value in self._given.get(cell, {}).items()}
        if not (sample := self.samples.get(cell)):
            return Row(cell, name, note, 0, figures)
        sums = dict(zip(table.series.columns, sample.resampled(), strict=True))
        for one in table.measures:
            if one.of:
                values = one.of(sums, cell)
                figures[one.key] = bootstrap.estimate(values, _informative(one, values, sample))
        note = table.note(self.reader, cell, sample) if table.note else note
        return Row(cell, name, note, sample.size, figures)


_ENDS = ("", "_low", "_high")


def _width(measure: Measure) -> int:
    return 3 if measure.estimated else 1


def _informative(measure: Measure, values: bootstrap.Floats, sample: Sample) -> int:
    """How many sentences there are to resample. If a ratio rests on one of them, a third of the
    resamples lack it and the others are all alike."""
    lone = np.isnan(values).mean() > 0.25
    return 0 if lone or not measure.estimated else sample.size


def settings(reader: Reader, *, parseval: bool = True) -> str:
    rules = f"Parseval on {Rules.of(reader.project.scheme).describe()}. " if parseval else ""
    return f"{rules}{bootstrap.METHOD}.{describe_filter(reader)}"


def describe_filter(reader: Reader) -> str:
    wanted = reader.wanted
    people = " and ".join(filter(None, (wanted.annotator, wanted.other)))
    parts = [
        wanted.document and f"the text “{reader.document_name}”",
        people and f"the work of {people}",
        wanted.since and f"from {wanted.since}",
        wanted.until and f"until {wanted.until}",
        wanted.key and f"{wanted.key} = “{wanted.value}”",
    ]
    return f" Only {', '.join(str(part) for part in parts if part)}." if wanted.narrows else ""
