"""A sentence's best bracketing, and its close rivals.

A rival is the best bracketing once one decision goes the other way: a phrase that the best lacks
is required, or one of its phrases is dropped or relabelled. That rules some spans out, and those
that crossed them share their chances, so a different attachment brings all its brackets along.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from parsing.engine.chart import Chain, Span, best_spans, within_depth
from parsing.engine.parser import THRESHOLD, Chart, Parser

PLAUSIBLE = 0.05  # the least chance of a decision that is worth offering
MAX_RIVALS = 5
MAX_TRIED = 16
MAX_WORDS = 200  # past this, rivals would take seconds to find

Bracketing = dict[Span, Chain]


class Reading(NamedTuple):
    brackets: Bracketing
    p: float  # its share among the readings given


def readings_of(parser: Parser, chart: Chart) -> list[Reading]:
    """The parser's own tree first, then the others by their odds against it."""
    chart = _likely_part(chart)
    best = parser.bracketing(chart)
    if len(chart.tags) > MAX_WORDS:
        return [Reading(best, 1.0)]
    rivals = _Rivals(parser, chart, best)
    odds: list[tuple[float, Bracketing]] = []
    for rival in rivals.all():
        if rival != best and all(rival != other for _, other in odds):
            odds.append((rivals.odds(rival), rival))
    odds.sort(key=lambda pair: -pair[0])
    kept = [(1.0, best), *[pair for pair in odds if pair[0] >= PLAUSIBLE][:MAX_RIVALS]]
    total = sum(weight for weight, _ in kept)
    return [Reading(brackets, weight / total) for weight, brackets in kept]


def _likely_part(chart: Chart) -> Chart:
    whole = chart.spans.index((0, len(chart.tags)))
    rows = sorted({whole, *np.flatnonzero(chart.chains[:, 0] <= 1 - PLAUSIBLE / 2).tolist()})
    return Chart(chart.tags, [chart.spans[row] for row in rows], chart.chains[rows])


class _Rivals:
    def __init__(self, parser: Parser, chart: Chart, best: Bracketing) -> None:
        self._chains, self._chart, self._best = parser.chains, chart, best
        self._columns = {chain: column for column, chain in enumerate(parser.chains)}
        self._rows = {span: row for row, span in enumerate(chart.spans)}
        self._chances = 1 - chart.chains[:, 0]
        self._held = np.array([span in best for span in chart.spans])
        self._starts, self._ends = np.array(chart.spans).T

    def all(self) -> Iterator[Bracketing]:
        """One for each of the likeliest decisions that the best bracketing did not take."""
        chances = self._chart.chains.copy()
        for span, row in self._rows.items():
            chances[row, self._columns[self._best.get(span, ())]] = 0
        chances[self._rows[0, len(self._chart.tags)], 0] = 0  # the whole is always a phrase
        for place in np.argsort(-chances, axis=None, kind="stable")[:MAX_TRIED].tolist():
            row, column = divmod(place, chances.shape[1])
            if chances[row, column] >= PLAUSIBLE:
                yield self._deciding(row, self._chains[column])

    def _deciding(self, row: int, chain: Chain) -> Bracketing:
        spans, decided = self._chart.spans, self._chart.spans[row]
        if chain and self._held[row]:
            return self._best | {decided: chain}
        excluded = self._crossing(row) if chain else np.arange(len(spans)) == row
        # A span's chance, given that the likeliest phrase that it was losing to is not there.
        lost = np.zeros(len(spans))
        for at in np.flatnonzero(excluded & self._held).tolist():
            lost = np.maximum(lost, self._crossing(at) * self._chances[at])
        chances = np.minimum(1, self._chances / np.maximum(1 - lost, PLAUSIBLE))
        raised = np.flatnonzero(~excluded & ~self._held & (lost > 0) & (chances > THRESHOLD))
        rows = [*np.flatnonzero(self._held & ~excluded).tolist(), *raised.tolist()]
        gains = {spans[at]: max(1e-3, chances.item(at) - THRESHOLD) for at in rows}
        chosen = {*best_spans(gains), (0, len(self._chart.tags))}
        brackets = {span: self._best.get(span) or self._likeliest(span) for span in chosen}
        return within_depth(brackets | ({decided: chain} if chain else {}))

    def _crossing(self, row: int) -> NDArray[np.bool_]:
        (start, end), starts, ends = self._chart.spans[row], self._starts, self._ends
        from_left = (starts < start) & (start < ends) & (ends < end)
        crossing: NDArray[np.bool_] = from_left | (start < starts) & (starts < end) & (end < ends)
        return crossing

    def _likeliest(self, span: Span) -> Chain:
        return self._chains[1 + int(self._chart.chains[self._rows[span], 1:].argmax())]

    def odds(self, rival: Bracketing) -> float:
        """The geometric mean of the odds of its differences, as they stand or fall together."""
        ratios = [
            self._chance(span, rival) / self._chance(span, self._best)
            for span in sorted(rival.keys() | self._best.keys())
            if rival.get(span) != self._best.get(span)
        ]
        return min(1.0, float(np.exp(np.log(ratios).mean())))

    def _chance(self, span: Span, brackets: Bracketing) -> float:
        column = self._columns[brackets.get(span, ())]
        return max(1e-6, float(self._chart.chains[self._rows[span], column]))
