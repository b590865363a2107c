"""Matching by tables, with a row for each way of matching and a column for each name."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import count
from typing import NamedTuple

import numpy as np

from treebank.syntax.query.arrays import Ints, distinct, run_starts
from treebank.syntax.query.forest import NONE
from treebank.syntax.query.joins import (
    MAX_PAIRS,
    TooManyPairsError,
    limited_ranges,
)
from treebank.syntax.query.pattern import (
    All,
    Condition,
    Either,
    Link,
    Maybe,
    Node,
    Not,
    RunawayError,
    names_read,
    names_set,
)
from treebank.syntax.query.relations import TO_WORDS
from treebank.syntax.query.sets import Sets
from treebank.syntax.tree import category

MATCH = ""  # the name of the node that a pattern as a whole matches

Names = dict[str, Ints]


class _Rows(NamedTuple):
    """Ways of matching. `origin` says which of the rows asked about each continues, in order."""

    origin: Ints
    names: Names

    def at(self, places: Ints) -> "_Rows":
        return _Rows(self.origin[places], _at(self.names, places))


def _at(names: Names, places: Ints) -> Names:
    return {name: column[places] for name, column in names.items()}


def stacked(tables: Sequence[Names], names: Sequence[str]) -> Names:
    return {
        name: np.concatenate([_column(table, name) for table in tables])
        for name in dict.fromkeys(names)
    }


def _column(names: Names, name: str) -> Ints:
    return names[name] if name in names else np.full(len(names[MATCH]), NONE)


class Tables:
    """Only the names in `kept` make one row differ from another."""

    def __init__(self, sets: Sets, kept: set[str]) -> None:
        self.sets, self.forest, self.kept = sets, sets.forest, kept
        self._numbers = defaultdict[str | None, int](count().__next__)

    def matches(self, node: Node, nodes: Ints) -> Names:
        try:
            return self._node(node, nodes, {MATCH: nodes}).names
        except TooManyPairsError as error:
            if len(nodes) == 1:
                cause = "the search was stopped: its named nodes match in too many ways"
                raise RunawayError(cause) from error
        halves = [self.matches(node, half) for half in np.array_split(nodes, 2)]
        return stacked(halves, [name for half in halves for name in half])

    def _node(self, node: Node, nodes: Ints, names: Names) -> _Rows:
        fits, names = np.ones(len(nodes), bool), dict(names)
        if node.same_as:
            fits &= nodes == _column(names, node.same_as)
        if node.called_as:
            other = _column(names, node.called_as)
            same = self._texts(node, nodes) == self._texts(node, other)
            fits &= (same ^ node.description.negated) & (other != NONE)
        for group, variable in node.groups:
            known, found = _column(names, variable), self._texts(node, nodes, group)
            fits &= (known == NONE) | (known == found)
            names[variable] = found
        if node.name:
            names[node.name] = nodes
        places = np.flatnonzero(fits)
        rows = self._meeting(node.condition, nodes[places], _at(names, places))
        return _Rows(places[rows.origin], rows.names)

    def _texts(self, node: Node, nodes: Ints, group: int | None = None) -> Ints:
        """A number for what each node is called, or for the part of it that a group captures."""
        vocabulary, description = self.forest.vocabulary, node.description

        def text(symbol: int) -> str | None:
            name = (vocabulary.marks if description.corrected else vocabulary.texts)[symbol]
            name = category(name) if description.basic and symbol < vocabulary.labels else name
            if group is None:
                return name
            for form in name, vocabulary.shown(symbol):
                if found := self.sets.describer.search(description.expressions[0], form):
                    return found[group]
            return None

        symbols = self.forest.symbol[nodes]
        present = np.flatnonzero(np.bincount(symbols))
        numbers = np.zeros(len(vocabulary), np.intp)
        numbers[present] = [self._numbers[text(symbol)] for symbol in present.tolist()]
        return numbers[symbols]

    def _meeting(self, condition: Condition | None, nodes: Ints, names: Names) -> _Rows:
        self.sets.describer.clock.check()
        rows = _Rows(np.arange(len(nodes)), names)
        if condition is None or not len(nodes):
            return rows
        match condition:
            case Link():
                rows = self._linked(condition, nodes, names)
            case All():
                for part in condition.parts:
                    found = self._meeting(part, nodes[rows.origin], rows.names)
                    rows = _Rows(rows.origin[found.origin], found.names)
            case Either():
                rows = _merged(self._meeting(part, nodes, names) for part in condition.parts)
            case Not() | Maybe():
                found = self._meeting(condition.part, nodes, names)
                rows = rows.at(np.delete(rows.origin, found.origin))
                if isinstance(condition, Maybe):
                    rows = _merged(iter([found, rows]))
        variables = {name for name in names_read(condition) if name.startswith("%")}
        matters = variables or names_set(condition) & self.kept
        return rows if matters else rows.at(run_starts(rows.origin))

    def _linked(self, link: Link, nodes: Ints, names: Names) -> _Rows:
        left, places = np.unique(nodes, return_inverse=True)
        relation, right = self.sets.relation(link), self._targets(link, left, names)
        if not names_read(link) and not names_set(link):
            kept = np.flatnonzero(relation.lefts(self.forest, left, right)[places])
            return _Rows(kept, _at(names, kept))
        right = right[relation.rights(self.forest, left, right)]
        one, other = relation.pairs(self.forest, left, right)
        order = np.argsort(one * len(right) + other, kind="stable")
        bounds = np.append(0, np.cumsum(np.bincount(one, minlength=len(left))))
        origin, pairs = limited_ranges(bounds[places], bounds[places + 1])
        found = self._node(link.target, right[other[order[pairs]]], _at(names, origin))
        return _Rows(origin[found.origin], found.names)

    def _targets(self, link: Link, left: Ints, names: Names) -> Ints:
        if not link.target.same_as:
            return self.sets.targets(link, left)
        named = distinct(_column(names, link.target.same_as))
        named = named[np.not_equal(named, NONE)]
        return named[self.forest.is_word(named)] if link.symbol == TO_WORDS else named


def _merged(tables: Iterator[_Rows]) -> _Rows:
    parts: list[_Rows] = []
    for rows in tables:
        parts.append(rows)
        if sum(len(part.origin) for part in parts) > MAX_PAIRS:
            raise TooManyPairsError
    origin = np.concatenate([part.origin for part in parts])
    names = stacked([part.names for part in parts], [n for part in parts for n in part.names])
    return _Rows(origin, names).at(np.argsort(origin, kind="stable"))
