"""Matches a pattern against whole forests.

Sets of nodes settle most patterns. Where a part refers to a named node, they only narrow the
search down, and a table with a row for each way of matching has the last word.
"""

from collections.abc import Sequence

import numpy as np

from treebank.syntax.query.arrays import Ints, Mask, distinct
from treebank.syntax.query.descriptions import Clock, Describer
from treebank.syntax.query.forest import NONE, Forest
from treebank.syntax.query.parser import parse
from treebank.syntax.query.pattern import (
    names_read,
    names_set,
)
from treebank.syntax.query.sets import Sets
from treebank.syntax.query.tables import MATCH, Names, Tables, stacked

SECONDS = 10.0


class Matcher:
    """A pattern, and the time that it may spend on all its searches."""

    def __init__(self, pattern: str, seconds: float = SECONDS) -> None:
        self.alternatives = parse(pattern)
        self.names = sorted(set().union(*map(names_set, self.alternatives)))
        self._describer = Describer(Clock(seconds))

    def hits(self, forest: Forest, trees: Mask | None = None) -> Ints:
        """The distinct nodes that match, in reading order: in all trees, or in those chosen."""
        with self._describer.clock.running():
            return self._hits(Sets(forest, self._describer), trees)

    def _hits(self, sets: Sets, trees: Mask | None = None) -> Ints:
        found = []
        for node in self.alternatives:
            nodes = sets.described(node)
            if trees is not None and not trees.all():
                nodes = nodes[np.repeat(trees, np.diff(np.searchsorted(nodes, sets.forest.roots)))]
            nodes = sets.meeting(node.condition, nodes)
            if names_read(node):
                nodes = distinct(Tables(sets, names_read(node)).matches(node, nodes)[MATCH])
            found.append(nodes)
        return found[0] if len(found) == 1 else distinct(*found)

    def named(self, forest: Forest, hits: Ints, each: str = MATCH) -> Names:
        """What each name stands for, or NONE, in the first way that each hit matches. With
        `each`, there is a row for every node that this name can stand for."""
        sets, tables = Sets(forest, self._describer), []
        with self._describer.clock.running():
            for node in self.alternatives:
                nodes = sets.meeting(
                    node.condition, np.intersect1d(hits, sets.described(node), True)
                )
                tables.append(Tables(sets, names_read(node) | {each}).matches(node, nodes))
        names = stacked(tables, [MATCH, *self.names])
        values, firsts = np.unique(names[each], return_index=True)
        return {name: column[firsts[values != NONE]] for name, column in names.items()}


def count_by_tree(patterns: Sequence[str], forest: Forest) -> Ints:
    """How many nodes match: a row for each tree, and a column for each pattern."""
    sets = Sets(forest, Describer(Clock(SECONDS * len(patterns))))
    with sets.describer.clock.running():
        hits = [Matcher(pattern)._hits(sets) for pattern in patterns]
    return np.column_stack([np.diff(np.searchsorted(nodes, forest.roots)) for nodes in hits])
