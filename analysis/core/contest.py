"""Parseval of several conditions on the same sentences."""

from collections.abc import Sequence
from itertools import chain

import numpy as np

from analysis.core.tables import Cell, count_of
from analysis.core.tally import Tally
from treebank.syntax import bootstrap
from treebank.syntax.bootstrap import Floats
from treebank.syntax.parseval import Counts

_FIELDS = ("matched", "gold", "test", "words", "tags")


class Contest:
    """Conditions are numbered from 0. A score leads to the sentences that lower it, and a
    difference to those on which the two conditions differ."""

    def __init__(self, conditions: int) -> None:
        self.tally = Tally(*(f"{name} {at}" for at in range(conditions) for name in _FIELDS))

    def add(self, sentence: int, counts: Sequence[Counts]) -> None:
        self.tally.add(sentence, *chain.from_iterable(one[:3] + one[4:] for one in counts))

    def f1(self, at: int) -> Cell:
        return self.tally.cell(self._f1(at), self.tally.where(self._each_f1(at) < 1))

    def precision(self, at: int) -> Cell:
        return self._share(f"matched {at}", f"test {at}")

    def recall(self, at: int) -> Cell:
        return self._share(f"matched {at}", f"gold {at}")

    def tagging(self, at: int) -> Cell:
        return self._share(f"tags {at}", f"words {at}")

    def gain(self, after: int, before: int) -> Cell:
        differing = self.tally.where(self._each_f1(after) != self._each_f1(before))
        return self.tally.difference(self._f1(after), self._f1(before), differing)

    def wins(self, winner: int, loser: int) -> Cell:
        return count_of(self.tally.ids[self._each_f1(winner) > self._each_f1(loser)])

    def _f1(self, at: int) -> Floats:
        return bootstrap.f1(*(self.tally[f"{name} {at}"] for name in _FIELDS[:3]))

    def _each_f1(self, at: int) -> Floats:
        matched, gold, test = (self.tally.each(f"{name} {at}") for name in _FIELDS[:3])
        return np.nan_to_num(bootstrap.ratio(2 * matched, gold + test), nan=1)

    def _share(self, part: str, whole: str) -> Cell:
        return self.tally.cell(self.tally.share(part, whole), self.tally.differing((part, whole)))


LINKS = "A score leads to the sentences that lower it, and a difference to those that differ."
