"""The kinds of relation, as joins of two sets of nodes. Each set is sorted, without repeats."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from treebank.syntax.query.arrays import Ints, Mask, distinct, ranges
from treebank.syntax.query.forest import NONE, Forest

MAX_PAIRS = 2_000_000

Key = Callable[[Forest, Ints], Ints]  # for each node, a number up to the forest's size, or NONE


class TooManyPairsError(Exception):
    pass


def limited_ranges(starts: Ints, ends: Ints) -> tuple[Ints, Ints]:
    if (ends - starts).sum() > MAX_PAIRS:
        raise TooManyPairsError
    return ranges(starts, ends)


def _among(forest: Forest, keys: Ints, known: Ints) -> Mask:
    table = np.zeros(forest.size + 2, bool)
    table[known] = True
    table[NONE] = False
    return table.take(keys)


class _Lookup:
    """Finds where keys stand in a column."""

    def __init__(self, column: Ints) -> None:
        order = np.argsort(column, kind="stable")
        self.order = order[np.count_nonzero(column == NONE) :]
        self.column = column[self.order].astype(np.intp)

    def __call__(self, keys: Ints) -> tuple[Ints, Ints]:
        which, places = limited_ranges(
            np.searchsorted(self.column, keys), np.searchsorted(self.column, keys, "right")
        )
        return which, self.order[places]


class Relation(ABC):
    """In `A < B`, the A nodes are `left` and the B nodes `right`."""

    @abstractmethod
    def lefts(self, forest: Forest, left: Ints, right: Ints) -> Mask:
        """Which left nodes have a partner."""

    @abstractmethod
    def rights(self, forest: Forest, left: Ints, right: Ints) -> Mask:
        """Which right nodes have a partner."""

    @abstractmethod
    def pairs(self, forest: Forest, left: Ints, right: Ints) -> tuple[Ints, Ints]:
        """All partners, as places in the two sets."""


@dataclass
class Equal(Relation):
    """The left node's key equals the right node's."""

    left_key: Key
    right_key: Key

    def swapped(self) -> "Equal":
        return Equal(self.right_key, self.left_key)

    def lefts(self, forest: Forest, left: Ints, right: Ints) -> Mask:
        return _among(forest, self.left_key(forest, left), self.right_key(forest, right))

    def rights(self, forest: Forest, left: Ints, right: Ints) -> Mask:
        return _among(forest, self.right_key(forest, right), self.left_key(forest, left))

    def pairs(self, forest: Forest, left: Ints, right: Ints) -> tuple[Ints, Ints]:
        return _Lookup(self.right_key(forest, right))(self.left_key(forest, left))


@dataclass
class Earlier(Relation):
    """The nodes share a key, and the left one comes first in reading order."""

    key: Key

    def lefts(self, forest: Forest, left: Ints, right: Ints) -> Mask:
        return self._below_greatest(forest, left, right, left, right)

    def rights(self, forest: Forest, left: Ints, right: Ints) -> Mask:
        return self._below_greatest(forest, right, left, forest.size - right, forest.size - left)

    def _below_greatest(
        self, forest: Forest, nodes: Ints, others: Ints, values: Ints, other_values: Ints
    ) -> Mask:
        greatest = np.zeros(forest.size + 2, np.int32)
        np.maximum.at(greatest, self.key(forest, others), other_values.astype(np.int32))
        greatest[NONE] = 0
        return values < greatest.take(self.key(forest, nodes))

    def pairs(self, forest: Forest, left: Ints, right: Ints) -> tuple[Ints, Ints]:
        one, other = Equal(self.key, self.key).pairs(forest, left, right)
        ordered = left[one] < right[other]
        return one[ordered], other[ordered]


@dataclass
class Within(Relation):
    """The right node's number lies in a half-open range that the left node gives."""

    start: Key
    end: Key

    def lefts(self, forest: Forest, left: Ints, right: Ints) -> Mask:
        first = np.append(right, forest.size)[np.searchsorted(right, self.start(forest, left))]
        return first < self.end(forest, left)

    def rights(self, forest: Forest, left: Ints, right: Ints) -> Mask:
        starts = self.start(forest, left)
        order = np.argsort(starts, kind="stable")
        reach = np.append(0, np.maximum.accumulate(self.end(forest, left)[order]))
        return right < reach[np.searchsorted(starts[order], right, "right")]

    def pairs(self, forest: Forest, left: Ints, right: Ints) -> tuple[Ints, Ints]:
        return limited_ranges(
            np.searchsorted(right, self.start(forest, left)),
            np.searchsorted(right, self.end(forest, left)),
        )


@dataclass
class Inverse(Relation):
    of: Relation

    def lefts(self, forest: Forest, left: Ints, right: Ints) -> Mask:
        return self.of.rights(forest, right, left)

    def rights(self, forest: Forest, left: Ints, right: Ints) -> Mask:
        return self.of.lefts(forest, right, left)

    def pairs(self, forest: Forest, left: Ints, right: Ints) -> tuple[Ints, Ints]:
        return self.of.pairs(forest, right, left)[::-1]


@dataclass
class Union(Relation):
    one: Relation
    other: Relation

    def lefts(self, forest: Forest, left: Ints, right: Ints) -> Mask:
        return self.one.lefts(forest, left, right) | self.other.lefts(forest, left, right)

    def rights(self, forest: Forest, left: Ints, right: Ints) -> Mask:
        return self.one.rights(forest, left, right) | self.other.rights(forest, left, right)

    def pairs(self, forest: Forest, left: Ints, right: Ints) -> tuple[Ints, Ints]:
        first, second = (part.pairs(forest, left, right) for part in (self.one, self.other))
        return np.append(first[0], second[0]), np.append(first[1], second[1])


@dataclass
class Chain(Relation):
    """One step, or several by way of the nodes in `through`."""

    step: Equal
    through: Ints

    def lefts(self, forest: Forest, left: Ints, right: Ints) -> Mask:
        return Chain(self.step.swapped(), self.through).rights(forest, right, left)

    def rights(self, forest: Forest, left: Ints, right: Ints) -> Mask:
        arrivals, onward = self._links(forest)
        reached = np.zeros(forest.size + 2, bool)
        keys = self.step.left_key(forest, left)
        while len(keys := distinct(keys[~reached[keys]])):
            reached[keys] = True
            keys = onward[arrivals(keys)[1]]
        reached[NONE] = False
        return reached.take(self.step.right_key(forest, right))

    def pairs(self, forest: Forest, left: Ints, right: Ints) -> tuple[Ints, Ints]:
        arrivals, onward = self._links(forest)
        width = forest.size + 1
        origins, keys = np.arange(len(left)), self.step.left_key(forest, left)
        reached = origins[:0]
        while len(keys):
            new = np.setdiff1d((origins * width + keys)[keys != NONE], reached)
            reached = np.append(reached, new)
            if len(reached) > MAX_PAIRS:
                raise TooManyPairsError
            which, places = arrivals(new % width)
            origins, keys = new[which] // width, onward[places]
        which, places = _Lookup(self.step.right_key(forest, right))(reached % width)
        return reached[which] // width, places

    def _links(self, forest: Forest) -> tuple[_Lookup, Ints]:
        step, through = self.step, self.through
        return _Lookup(step.right_key(forest, through)), step.left_key(forest, through)
