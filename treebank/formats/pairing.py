"""Pairs the sentences of two files of trees, without holding either."""

from collections.abc import Callable, Iterator
from itertools import zip_longest
from typing import TypeVar

from treebank.formats import trees
from treebank.formats.sources import Readable
from treebank.syntax.errors import InputError
from treebank.syntax.tree import Tree

Pair = tuple[list[Tree], list[Tree]]
T = TypeVar("T")


class _UnevenError(Exception):
    pass


def with_pairs(
    use: Callable[[Iterator[Pair]], T],
    gold: Readable,
    test: Readable,
    view: str,
    corrections: trees.Corrections | None = None,
) -> T:
    """What `use` makes of the pairs. They are paired by line, or else by tree.

    Whether two files have as many sentences shows only at their end, so `use` may be interrupted,
    and called again with the pairs of the next way.
    """

    def by_line(source: Readable, records: Iterator[trees.Record]) -> Iterator[list[Tree]]:
        return (record.trees for record in trees.without_spacing(records, source))

    def by_any_line(source: Readable, records: Iterator[trees.Record]) -> Iterator[list[Tree]]:
        return (record.trees for record in records)

    def by_tree(source: Readable, records: Iterator[trees.Record]) -> Iterator[list[Tree]]:
        return ([tree] for record in records for tree in record.trees)

    def sides(way: Callable[..., Iterator[list[Tree]]]) -> list[Iterator[list[Tree]]]:
        return [way(gold, trees.read(gold, view, corrections)), way(test, trees.read(test, view))]

    for way in by_line, by_any_line, by_tree:
        try:
            return use(_pairs(*sides(way)))
        except _UnevenError:
            continue
        except InputError:  # perhaps only because this way pairs the wrong sentences
            if len({sum(1 for _ in side) for side in sides(way)}) == 1:
                raise
    counts = [sum(1 for _ in side) for side in sides(by_tree)]
    raise InputError(f"{gold.name} has {counts[0]} trees, but {test.name} has {counts[1]}")


def _pairs(gold: Iterator[list[Tree]], test: Iterator[list[Tree]]) -> Iterator[Pair]:
    for one, other in zip_longest(gold, test):
        if one is None or other is None:
            raise _UnevenError
        yield one, other
