"""Ranks the sentences of some sheets for one keyword, by either method."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from analysis.examples.engine import variety
from analysis.examples.engine.criteria import WEIGHTS, Settings
from analysis.examples.engine.keywords import Keyword, find
from analysis.examples.engine.scoring import FULL, deductions
from analysis.examples.engine.sheet import Sheet
from treebank.syntax.query.arrays import Mask

METHODS = {1: "Method 1", 2: "Method 2"}
SET_SIZE, MAX_SET_SIZE = 10, 50


class Pick(NamedTuple):
    key: int
    tokens: range  # the keyword's, in its sentence
    score: float | None = None  # these two by method 1
    deductions: dict[str, float] | None = None  # of the criteria that took something off
    share: float | None = None  # by method 2


class Candidates:
    """The chosen sentences that have the keyword. Of those with the same words, only one."""

    def __init__(self, keyword: Keyword, parts: Iterable[tuple[Sheet, Mask]]) -> None:
        self._found = [find(keyword, sheet, chosen) for sheet, chosen in parts]
        rows = [
            [np.full(len(h.rows), at), h.rows, h.first, h.width, h.sheet.prints[h.rows]]
            for at, h in enumerate(self._found)
        ]
        self._table = np.hstack([np.zeros((5, 0), np.int64), *map(np.array, rows)])
        keys = np.concatenate([[], *(hits.sheet.keys[hits.rows] for hits in self._found)])
        by_key = np.argsort(-keys)
        # In the order of their prints, which is as good as random and the same in every process.
        self._distinct = by_key[np.unique(self._table[4, by_key], return_index=True)[1]]

    def __len__(self) -> int:
        return len(self._distinct)

    def best(self, settings: Settings, part: slice) -> list[Pick]:
        """A part of method 1's ranking."""
        if not self:
            return []
        lost = deductions(self._found, settings)
        scores = (FULL - lost.sum(1)).round(1)
        order = self._distinct[np.argsort(-scores[self._distinct], kind="stable")]
        return [
            self._pick(at)._replace(
                score=scores.item(at),
                deductions={k: v for k, v in zip(WEIGHTS, lost[at].tolist(), strict=True) if v},
            )
            for at in order[part].tolist()
        ]

    def varied(self, size: int) -> list[Pick]:
        """Method 2's set. A smaller set is the beginning of a larger one."""
        if not self:
            return []
        sample = self._distinct[: variety.SAMPLE]
        vectors = [
            variety.vector(self._found[part].sheet, *place)
            for part, *place in self._table[:4, sample].T.tolist()
        ]
        chosen = variety.choose(vectors, size)
        return [self._pick(sample.item(at))._replace(share=share) for at, share in chosen]

    def _pick(self, at: int) -> Pick:
        part, row, first, width = self._table[:4, at].tolist()
        sheet = self._found[part].sheet
        start = first - sheet.starts.item(row)
        return Pick(sheet.keys.item(row), range(start, start + width))
