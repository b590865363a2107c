"""The labels and words of a forest, each stored once. Nodes hold their numbers, or *symbols*."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from dataclasses import dataclass
from functools import cached_property

from treebank.syntax.tree import ROOT, WRAPPERS, category

_ALSO_CALLED = {"(": "-LRB-", ")": "-RRB-"}


@dataclass(eq=False)
class Vocabulary:
    """Labels come first and words after them, each sorted, so that like ones lie together."""

    texts: list[str]
    marks: list[str]  # a label's suffix, or a word's correction
    labels: int  # how many

    def __len__(self) -> int:
        return len(self.texts)

    def shown(self, symbol: int) -> str:
        """A label with its suffix, or a word."""
        text, mark = self.texts[symbol], self.marks[symbol]
        return f"{text}_{mark}" if mark and symbol < self.labels else text

    def spelled(self, word: str) -> range:
        """The symbols of a word: one for each correction that it has."""
        return range(
            bisect_left(self.texts, word, self.labels), bisect_right(self.texts, word, self.labels)
        )

    def suffixed(self, literal: str) -> list[int]:
        """The labels that a bare suffix, such as `_S`, stands for."""
        return self._by_suffix.get(literal, [])

    def other_names(self, *, basic: bool, corrected: bool) -> dict[str, list[int]]:
        """The symbols that answer to each name, apart from words called by their own spelling."""
        return self._corrections if corrected else self._basic if basic else self._full

    @cached_property
    def _full(self) -> dict[str, list[int]]:
        return self._names(self.texts[: self.labels])

    @cached_property
    def _basic(self) -> dict[str, list[int]]:
        return self._names([category(label) for label in self.texts[: self.labels]])

    def _names(self, labels: list[str]) -> dict[str, list[int]]:
        names = defaultdict(list)
        for symbol, (label, suffix) in enumerate(zip(labels, self.marks, strict=False)):
            names[label].append(symbol)
            if suffix:
                names[f"{label}_{suffix}"].append(symbol)
            if label != ROOT and label in WRAPPERS:
                names[ROOT].append(symbol)
        for word, name in _ALSO_CALLED.items():
            names[name] += self.spelled(word)
        return dict(names)

    @cached_property
    def _by_suffix(self) -> dict[str, list[int]]:
        names = defaultdict(list)
        for symbol, suffix in enumerate(self.marks[: self.labels]):
            if suffix:
                names[f"_{suffix}"].append(symbol)
        return dict(names)

    @cached_property
    def _corrections(self) -> dict[str, list[int]]:
        names = defaultdict(list)
        for symbol, correction in enumerate(self.marks[self.labels :], self.labels):
            if correction:
                names[correction].append(symbol)
        return dict(names)
