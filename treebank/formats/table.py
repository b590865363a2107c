"""Tables for spreadsheets."""

import csv
import io
from collections.abc import Iterable, Iterator


def csv_lines(rows: Iterable[Iterable[object]]) -> Iterator[str]:
    """CSV that Excel opens as UTF-8, in which no text becomes a formula."""
    yield "\ufeff"
    for row in rows:
        line = io.StringIO()
        csv.writer(line).writerow(map(_as_text, row))
        yield line.getvalue()


def _as_text(cell: object) -> object:
    risky = isinstance(cell, str) and cell.lstrip().startswith(("=", "+", "-", "@"))
    return f"'{cell}" if risky else cell
