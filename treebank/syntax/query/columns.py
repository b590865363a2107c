"""The words, tags and brackets of many forests, end to end, for the consistency report."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import count

import numpy as np

from treebank.syntax.query.arrays import Ints, Mask, mixed, ranges, run_starts
from treebank.syntax.query.forest import NONE, Forest
from treebank.syntax.tree import EMPTY_TAG, category

EDGE = 0  # the word and tag of the place before each sentence, and after the last


class Columns:
    """A word is known by its place. `tree` numbers the trees of all the forests in turn.

    A *span* has the phrases that cover just the same words. Its `chain` is their categories' hash.
    """

    def __init__(self, forests: Iterable[tuple[Forest, Mask]]) -> None:
        self._numbers = defaultdict[str, int](count(EDGE + 1).__next__, {" ": EDGE})
        self._trees = self._places = 0
        parts = [self._read(forest, chosen) for forest, chosen in forests]
        joined = (np.concatenate(column) for column in zip(*parts, strict=True))
        self.word, self.tag, self.parent, self.tree, marked, start, length, self._labels = joined
        self.texts = list(self._numbers)
        # A marked word has its correction's tag, and an empty element is no word: each is unique.
        self.plain = self.word.copy()
        self.plain[marked] = len(self.texts) + np.arange(len(marked))
        firsts = run_starts(start * self._places + length)
        self._bounds = np.append(firsts, len(start))
        self.start, self.length = start[firsts], length[firsts]
        depth = ranges(np.zeros_like(firsts), np.diff(self._bounds))[1]
        self.chain = np.add.reduceat(mixed(self._labels, depth), firsts)

    def labels(self, span: int) -> tuple[str, ...]:
        """From the outermost in. NONE is no span, and has none."""
        if span == NONE:
            return ()
        inside = self._labels[self._bounds[span] : self._bounds[span + 1]]
        return tuple(self.texts[label] for label in inside)

    def _read(self, forest: Forest, chosen: Mask) -> tuple[Ints, ...]:
        vocabulary = forest.vocabulary
        names = [*map(category, vocabulary.texts[: vocabulary.labels])]
        names += vocabulary.texts[vocabulary.labels :]
        number = np.array([self._numbers[name] for name in names])[forest.symbol]
        labels = zip(names[: vocabulary.labels], vocabulary.marks, strict=False)
        is_apart = np.array([bool(mark) or name == EMPTY_TAG for name, mark in labels])
        sizes = np.diff(forest.roots)
        kept = np.repeat(chosen, sizes)
        is_word = forest.symbol >= vocabulary.labels
        is_root = forest.parent[:-1] == NONE
        fills = kept & (is_word | is_root)  # a root stands for the edge before its sentence
        before = np.append(0, np.cumsum(fills)) + self._places
        nodes = np.flatnonzero(fills)
        edges = is_root[nodes]
        word, tag, parent = (
            np.append(np.where(edges, EDGE, number[one]), EDGE)
            for one in (nodes, nodes - 1, forest.parent[nodes - 1])
        )
        tree = np.append(forest.tree_of(nodes) + self._trees, NONE)
        words = nodes[~edges]
        marked = before[words[is_apart[forest.symbol[words - 1]]]]
        phrases = np.flatnonzero(kept & ~is_word & ~is_root & ~np.roll(is_word, -1))
        start = before[phrases]
        self._trees, self._places = self._trees + len(forest), self._places + len(word)
        length = before[forest.end[phrases]] - start
        return word, tag, parent, tree, marked, start, length, number[phrases]
