"""What a study gives back."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import isfinite
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Ids = Sequence[int] | NDArray[np.integer[Any]]  # of items, in any order, perhaps repeated
Value = str | float | None  # None: there was nothing to count


class Cell(NamedTuple):
    value: Value
    low: float | None = None
    high: float | None = None
    p: float | None = None  # of a difference
    sentences: Ids = ()  # those to which the number leads

    def bare(self) -> "Cell":
        """Without its interval."""
        return self._replace(low=None, high=None)


@dataclass(frozen=True)
class Column:
    title: str
    digits: int = 1  # after the point. An `int` is shown with none
    chart: bool = False  # a bar stands beside each number
    signed: bool = False


Columns = Sequence[Column | str]
Row = Sequence[Cell | Value]


@dataclass
class Table:
    """The first cell of a row names it. A table without rows shows only its note."""

    key: str  # a slug, for addresses and `--table`
    title: str
    columns: Columns
    rows: Sequence[Row]
    note: str = ""
    quotes: bool = False  # words or names of the texts: its rows then go when a text is deleted

    @property
    def heads(self) -> list[Column]:
        return [Column(one) if isinstance(one, str) else one for one in self.columns]

    def cells(self) -> list[list[Cell]]:
        return [[*map(_plain, row)] for row in self.rows]


def _plain(given: Cell | Value) -> Cell:
    """A cell whose value JSON can hold."""
    cell = given if isinstance(given, Cell) else Cell(given)
    value: Any = cell.value.item() if isinstance(cell.value, np.generic) else cell.value
    if isinstance(value, float) and not isfinite(value):
        return Cell(None)
    return cell if value is cell.value else cell._replace(value=value)


def count_of(sentences: Ids) -> Cell:
    """How many there are, leading to them. An id counts as often as it is there."""
    return Cell(len(sentences), sentences=sentences)


def shown(number: float, column: Column) -> str:
    """A number as pages, LaTeX and the terminal write it."""
    digits = 0 if isinstance(number, int) else column.digits
    return f"{number:{'+' * column.signed}z,.{digits}f}"


def shown_p(p: float) -> str:
    return "p < 0.001" if p < 0.001 else f"p = {p:.3f}"
