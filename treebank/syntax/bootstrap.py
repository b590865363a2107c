"""Bootstrap intervals for any function of counts that are summed over sentences.

This is the Poisson bootstrap: in each resample, a sentence counts a Poisson(1) number of times.
All figures share one seeded table of such weights, so a resample costs a matrix product.
"""

from collections import Counter
from collections.abc import Mapping
from functools import cache, cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

RESAMPLES = 1000
SEED = 0
MANY = 300  # above this, a resample's sums are normal, and are drawn as such in no time
METHOD = f"95% percentile intervals from {RESAMPLES:,} bootstrap resamples of the sentences"

Rows = NDArray[np.number[Any]]  # for each sentence, counts or other amounts of 0 or more
Floats = NDArray[np.float64]


class Estimate(NamedTuple):
    """One sentence gives no interval."""

    value: float
    low: float | None = None
    high: float | None = None


class Sample:
    """Some sentences' rows of counts. Of more than `MANY`, only the `moments` are needed."""

    def __init__(self, size: int, rows: Rows | None = None, moments: Floats | None = None) -> None:
        self.size, self.rows = size, rows
        if moments is not None:
            self.moments = moments

    @classmethod
    def of(cls, rows: Rows) -> "Sample":
        return cls(len(rows), rows)

    @cached_property
    def moments(self) -> Floats:
        """The columns' sums, and below them the sums of their products."""
        assert self.rows is not None
        rows = self.rows.astype(np.float64)
        return np.vstack([np.einsum("ij->j", rows), rows.T @ rows])

    @property
    def sums(self) -> Floats:
        return self.moments[0]  # type: ignore[no-any-return]

    def exchanged(self, old: Rows, new: Rows) -> "Sample | None":
        """Without the `old` rows and with the `new`. None if that needs rows that are not kept."""
        size = self.size - len(old) + len(new)
        if self.rows is None:
            if size <= MANY:
                return None
            change = Sample.of(new).moments - Sample.of(old).moments
            return Sample(size, moments=self.moments + change)
        kept = self.rows
        if len(old):
            left = Counter(map(tuple, kept.tolist())) - Counter(map(tuple, old.tolist()))
            kept = np.array([*left.elements()], np.int64).reshape(-1, kept.shape[1])
        return Sample.of(np.concatenate([kept, new]))

    def resampled(self) -> Floats:
        """For each column of counts, its sum and then its sum in each resample."""
        if self.size > MANY:
            products = self.moments[1:]
            # With a triangular factor, a column's draws do not depend on the columns after it.
            factor = np.linalg.cholesky(products + np.diag(1e-11 * products.diagonal() + 1e-20))
            drawn = self.sums[:, None] + factor @ _normal(len(factor))
            return np.where(self.sums[:, None] > 0, drawn.clip(0), 0)
        assert self.rows is not None
        ordered = self.rows[np.lexsort(self.rows.T[::-1])].astype(np.float64)
        return ordered.T @ _weights()[: self.size]


@cache
def _weights() -> Floats:
    weights = np.random.default_rng(SEED).poisson(1, (MANY, 1 + RESAMPLES)).astype(np.float64)
    weights[:, 0] = 1
    return weights


@cache
def _normal(columns: int) -> Floats:
    draws = np.random.default_rng(SEED).standard_normal((columns, 1 + RESAMPLES))
    draws[:, 0] = 0
    return draws


def estimate(values: Floats, sentences: int) -> Estimate | None:
    """From a figure's value and then its value in each resample. NaN means nothing to count."""
    if np.isnan(values[0]):
        return None
    value, drawn = float(values[0]), np.sort(values[1:])
    defined = int(drawn.searchsorted(np.nan))
    if sentences < 2 or not defined:
        return Estimate(value)
    tail = defined // 40
    return Estimate(value, float(drawn[tail]), float(drawn[defined - 1 - tail]))


def ratio(part: Floats, whole: Floats) -> Floats:
    """NaN where there is nothing to count."""
    return part / np.where(whole > 0, whole, np.nan)


def share(part: Floats, whole: Floats) -> Floats:
    return np.minimum(ratio(100 * part, whole), 100)


def f1(matched: Floats, gold: Floats, test: Floats) -> Floats:
    return share(2 * matched, gold + test)


def f1_estimates(rows: Mapping[tuple[int, ...], int]) -> list[Estimate | None]:
    """Estimate one F1, or two paired ones and the second minus the first.

    A key of `rows` holds a sentence's matched, gold and test counts, once or twice over; its
    value is the number of sentences with those counts. An F1 with nothing to count is None.
    """
    counts, times = np.array([*rows]), np.array([*rows.values()])
    size, weighted = int(times.sum()), counts * times[:, None].astype(np.float64)
    moments = np.vstack([weighted.sum(0), counts.T @ weighted])
    sums = Sample(size, counts.repeat(times, 0) if size <= MANY else None, moments).resampled()
    series = list(f1(sums[0::3], sums[1::3], sums[2::3]))
    if len(series) == 2:
        series.append(series[1] - series[0])
    return [estimate(values, size) for values in series]


def f1_data(rows: Mapping[tuple[int, ...], int]) -> list[dict[str, float | None] | None]:
    """The same estimates, ready for JSON."""
    return [found._asdict() if found else None for found in f1_estimates(rows)]
