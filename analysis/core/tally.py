"""Counts for each sentence, from which figures come with intervals, tests and their sentences."""

from array import array
from collections import defaultdict
from collections.abc import Mapping
from functools import cached_property
from math import isclose
from typing import Any

import numpy as np
from numpy.typing import NDArray

from analysis.core.tables import Cell, Ids
from treebank.syntax import bootstrap
from treebank.syntax.bootstrap import Floats

LEAST = 5  # sentences or documents, for an interval
METHOD = (
    f"Beside the figures stand {bootstrap.METHOD}. An interval needs {LEAST} sentences that vary."
    " A difference has a two-sided paired bootstrap test, whose p is not corrected for the number"
    " of comparisons."
)


class Tally:
    """Add all rows first. `tally[name]` is then a column's sum followed by its sum in each
    resample, and arithmetic on such arrays gives a figure that `cell` or `difference` takes.

    >>> tally = Tally("right", "words")
    >>> tally.add(7, 3, 4), tally.add(8, 4, 4)
    (None, None)
    >>> tally.cell(tally.share("right", "words")).value
    87.5

    Counts must not be negative. A sentence whose counts are all 0 need not be added.
    """

    def __init__(self, *names: str) -> None:
        self._places = {name: at for at, name in enumerate(names)}
        self._ids, self._counts = array("q"), array("d")

    def add(self, sentence: int, *counts: float) -> None:
        self._ids.append(sentence)
        self._counts.extend(counts)

    def extend(self, sentences: Ids, counts: NDArray[Any]) -> None:
        """Add many at once: `counts` has a row for each."""
        self._ids.frombytes(np.asarray(sentences, np.int64).tobytes())
        self._counts.frombytes(counts.astype(np.float64).tobytes())

    def split(self, group_of: Mapping[int, str]) -> dict[str, "Tally"]:
        """A tally for each group of sentences, in the order of their names."""
        places = defaultdict(list)
        for at, sentence in enumerate(self._ids):
            places[group_of[sentence]].append(at)
        groups = {name: Tally(*self._places) for name in sorted(places)}
        for name, tally in groups.items():
            tally.extend(self.ids[places[name]], self._rows[places[name]])
        return groups

    def __len__(self) -> int:
        return len(self._ids)

    def __getitem__(self, name: str) -> Floats:
        sums: Floats = self._resampled[self._places[name]]
        return sums

    @cached_property
    def ids(self) -> NDArray[np.int64]:
        return np.frombuffer(self._ids, np.int64)

    @cached_property
    def _rows(self) -> NDArray[Any]:
        return np.frombuffer(self._counts).reshape(len(self), len(self._places))

    @cached_property
    def _resampled(self) -> Floats:
        return bootstrap.Sample.of(self._rows).resampled()

    def each(self, name: str) -> Floats:
        """A column's count in each sentence, in the order of `ids`."""
        return self._rows[:, self._places[name]]

    def having(self, name: str) -> Ids:
        return self.ids[self.each(name) > 0]

    def where(self, which: NDArray[np.bool_]) -> Ids:
        """The chosen sentences, or all if none is chosen."""
        return self.ids[which] if which.any() else self.ids

    def differing(self, *pairs: tuple[str, str]) -> Ids:
        """`where` the two columns of any pair differ."""
        return self.where(np.any([self.each(a) != self.each(b) for a, b in pairs], axis=0))

    def share(self, part: str, whole: str) -> Floats:
        """In percent."""
        return bootstrap.share(self[part], self[whole])

    def size(self) -> Cell:
        return Cell(len(self), sentences=self.ids)

    def count(self, name: str) -> Cell:
        """A column's sum, leading to the sentences that add to it."""
        return Cell(round(self.each(name).sum()), sentences=self.having(name))

    def cell(self, figure: Floats, sentences: Ids | None = None) -> Cell:
        """A figure with its interval, leading to these sentences or else to all. Resamples that
        cannot vary, as with 3 right of 3, show no certainty, and so give no interval."""
        found = bootstrap.estimate(figure, len(self))
        if found is None:
            return Cell(None)
        cell = Cell(*found, sentences=self.ids if sentences is None else sentences)
        flat = isclose(found.low or 0, found.high or 0, rel_tol=5e-5, abs_tol=1e-9)
        return cell.bare() if flat or len(self) < LEAST else cell

    def difference(self, after: Floats, before: Floats, sentences: Ids | None = None) -> Cell:
        """The difference between two figures of this tally, with the paired bootstrap test.
        `sentences` must include all that make a difference. The bootstrap is too sure of a few,
        so p is at least the chance that so many all fall on one side."""
        change = after - before
        cell = self.cell(change, sentences)
        if cell.value is None:
            return cell
        ids = np.sort(cell.sentences)
        size = min(len(self), 1 + int(np.count_nonzero(np.diff(ids))))
        p = max(_p_value(change), 0.5 ** (size - 1))
        return (cell.bare() if size < LEAST else cell)._replace(p=p)


def _p_value(change: Floats) -> float:
    """How often a resample strays from the difference by as much as that does from zero."""
    drawn = change[1:][~np.isnan(change[1:])]
    strays = np.abs(drawn - change[0]) >= abs(change[0]) - 1e-9
    return float((strays.sum() + 1) / (len(drawn) + 1))
