"""Stored tables, as pages draw them."""

from collections.abc import Iterable
from typing import Any

from analysis.core.tables import Column, shown, shown_p
from analysis.models import Row
from analysis.results import Head, StoredCell, cells_of
from scores.charts import bar, round_up
from treebank.syntax.bootstrap import Estimate


def drawn(head: Head, rows: Iterable[Row]) -> dict[str, Any]:
    scales = [(-round_up(-low) if low < 0 else 0, round_up(high)) for low, high in head.scales]
    cells = {row.number: [*map(_cell, cells_of(row), head.columns, scales)] for row in rows}
    columns = [
        (column, any(row[at]["is_text"] for row in cells.values()), [*map(_tick, scales[at])])
        for at, column in enumerate(head.columns)
    ]
    return {"head": head, "columns": columns, "rows": [*cells.items()]}


def _tick(end: float) -> str:
    return f"{end:,.10g}"


def _cell(cell: StoredCell, column: Column, scale: tuple[float, float]) -> dict[str, Any]:
    found = {"is_text": isinstance(cell.value, str), "chart": column.chart, **cell._asdict()}
    if cell.value is None or isinstance(cell.value, str):
        return found
    found["value"] = shown(cell.value, column)
    if cell.low is not None and cell.high is not None:
        found["interval"] = f"{shown(cell.low, column)} to {shown(cell.high, column)}"
    if cell.p is not None:
        found["test"] = shown_p(cell.p)
    if column.chart:
        bottom, top = scale
        found["bar"] = bar(Estimate(cell.value, cell.low, cell.high), top, bottom)
    return found
