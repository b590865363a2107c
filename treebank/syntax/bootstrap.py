"""Bootstrap intervals for F1, from counts per sentence."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

RESAMPLES = 1000
SEED = 0
MANY = 1000  # above this, a resample's sums are normal, and are drawn as such in no time
METHOD = f"95% percentile intervals from {RESAMPLES:,} bootstrap resamples of the sentences"


class Estimate(NamedTuple):
    """An F1 from 0 to 100, or a difference of two. One sentence gives no interval."""

    value: float
    low: float | None
    high: float | None


def f1_estimates(rows: Mapping[tuple[int, ...], int]) -> list[Estimate | None]:
    """Estimate one F1, or two paired ones and the second minus the first.

    A key of `rows` holds a sentence's matched, gold and test counts, once or twice over; its
    value is the number of sentences with those counts. An F1 with nothing to count is None.
    """
    ordered = sorted(rows)
    counts = np.array(ordered, np.float64)
    weights = np.array([rows[row] for row in ordered])
    sentences = int(weights.sum())
    random = np.random.default_rng(SEED)
    if sentences > MANY and weights[counts[:, 0] > 0].sum() > MANY / 10:
        spread = sentences * np.cov(counts.T, fweights=weights, bias=True)
        resampled = random.multivariate_normal(
            weights @ counts, spread, RESAMPLES, check_valid="ignore"
        )
    else:
        resampled = random.multinomial(sentences, weights / sentences, RESAMPLES) @ counts
    sums = np.vstack([weights @ counts, resampled])  # row 0 is the data itself
    with np.errstate(invalid="ignore"):
        series = list((200 * sums[:, 0::3] / (sums[:, 1::3] + sums[:, 2::3])).T)
    if len(series) == 2:
        series.append(series[1] - series[0])
    estimates: list[Estimate | None] = []
    for values in series:
        if np.isnan(values[0]):
            estimates.append(None)
            continue
        low, high = (
            np.nanpercentile(values[1:], [2.5, 97.5]).tolist() if sentences > 1 else (None, None)
        )
        estimates.append(Estimate(float(values[0]), low, high))
    return estimates


def f1_data(rows: Mapping[tuple[int, ...], int]) -> list[dict[str, float | None] | None]:
    """The same estimates, ready for JSON."""
    return [estimate._asdict() if estimate else None for estimate in f1_estimates(rows)]
