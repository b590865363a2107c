"""The sentences behind a figure, worst first."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from django.db.models import QuerySet

from annotation.blindness import hidden_from
from scores.facts import Cell, Column
from scores.reports import Report
from scores.tables import BY_SUFFIX
from treebank.models import Member, Sentence
from treebank.syntax.bootstrap import Floats
from treebank.syntax.errors import InputError

_AT_ONCE = 2000


class Hit(NamedTuple):
    sentence: int
    document: str
    number: int
    text: str
    value: float | None


class Ranking(Sequence[Hit]):
    """With a `measure`, only the sentences that count towards it. Without one, all of the cell's,
    in the order of the table's first measure."""

    def __init__(self, member: Member, report: Report, cell: str, measure: str = "") -> None:
        table = report.table
        measures = {one.key: one for one in table.measures if one.of}
        if measure and measure not in measures:
            raise InputError(f"this table has no measure “{measure}”")
        self.member, self.measure = member, measures.get(measure or next(iter(measures), ""))
        self.heading = next((one for one in report.headings if one.cell == cell), None)
        by, key = ("all", "all") if table.by == BY_SUFFIX else (table.by, cell)
        found = report.reader.cells(table.series, by, table.name).get(key)
        self.ids: Column = np.zeros(0, int)
        self.values, self.hidden = np.zeros(0), 0
        if found and self.heading:
            values = np.full(len(found.rows), np.nan)
            if self.measure and self.measure.of:
                sums = dict(zip(table.series.columns, found.rows.T.astype(float), strict=True))
                values = self.measure.of(sums, cell)
            order = self._unhidden(
                found.sentences, self._order(found, values, strictly=bool(measure))
            )
            self.ids, self.values = found.sentences[order], values[order]

    def _order(self, found: Cell, values: Floats, *, strictly: bool) -> Column:
        """Of two that are as bad, the larger comes first."""
        measure, sizes = self.measure, found.rows.sum(1, np.int64)
        goodness = -values if measure and measure.high_is_bad else values
        order = np.lexsort((found.sentences, -sizes, goodness))
        if measure and strictly:
            order = order[(~np.isnan(values) & (measure.estimated | (values != 0)))[order]]
        return order

    def _unhidden(self, ids: Column, order: Column) -> Column:
        """Asking about every sentence would take too long: later ones drop out of their page."""
        worst = ids[order[:_AT_ONCE]]
        shown = self._shown(worst).values_list("pk", flat=True)
        hidden = np.flatnonzero(~np.isin(worst, [*shown]))
        self.hidden = len(hidden)
        return np.delete(order, hidden)

    def _shown(self, ids: Column) -> QuerySet[Sentence]:
        found = Sentence._base_manager.filter(pk__in=ids.tolist(), document__deleting=False)
        return found.filter(~hidden_from(self.member)).order_by()

    def __len__(self) -> int:
        return len(self.ids)

    def __getitem__(self, place: Any) -> Any:
        ids, values = self.ids[place], self.values[place].tolist()
        rows = self._shown(ids).values_list("pk", "document__name", "number", "text")
        found = {row[0]: row for row in rows}
        return [
            Hit._make([*found[pk], None if np.isnan(value) else value])
            for pk, value in zip(ids.tolist(), values, strict=True)
            if pk in found
        ]

    def __iter__(self) -> Iterator[Hit]:
        for start in range(0, len(self), _AT_ONCE):
            yield from self[start : start + _AT_ONCE]

    def csv(self) -> Iterator[Sequence[object]]:
        yield [*Hit._fields[:-1], self.measure.key if self.measure else "value"]
        yield from self
