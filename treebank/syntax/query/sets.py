"""Matching by sets of nodes, which takes every reference to a name as met."""

import numpy as np

from treebank.syntax.query.arrays import Ints
from treebank.syntax.query.descriptions import Describer, nodes_with
from treebank.syntax.query.forest import NONE, Forest
from treebank.syntax.query.joins import (
    Chain,
    Relation,
)
from treebank.syntax.query.pattern import (
    All,
    Condition,
    Description,
    Either,
    Link,
    Node,
    Not,
    names_read,
)
from treebank.syntax.query.relations import CHAINS, PLACED, RELATIONS, TO_WORDS


class Sets:
    def __init__(self, forest: Forest, describer: Describer) -> None:
        self.forest, self.describer = forest, describer
        self._described: dict[Description, Ints] = {}

    def described(self, node: Node) -> Ints:
        return self._fitting(Description() if node.called_as else node.description)

    def _fitting(self, description: Description) -> Ints:
        if description not in self._described:
            if sum(map(len, self._described.values())) > 4 * self.forest.size:
                self._described.clear()
            symbols = self.describer.symbols(description, self.forest.vocabulary)
            self._described[description] = nodes_with(self.forest, symbols)
        return self._described[description]

    def meeting(self, condition: Condition | None, nodes: Ints) -> Ints:
        self.describer.clock.check()
        if not len(nodes):
            return nodes
        match condition:
            case Link("<" | "<<", target, 0) if target.is_blank:
                return nodes[~self.forest.is_word(nodes)]
            case Link(">" | ">>", target, 0) if target.is_blank:
                return nodes[np.not_equal(self.forest.parent[nodes], NONE)]
            case Link():
                relation = self.relation(condition)
                return nodes[relation.lefts(self.forest, nodes, self.targets(condition, nodes))]
            case All():
                for part in condition.parts:
                    nodes = self.meeting(part, nodes)
            case Either():
                rest = nodes
                for part in condition.parts:
                    rest = _without(rest, self.meeting(part, rest))
                return _without(nodes, rest)
            case Not() if not names_read(condition):
                return _without(nodes, self.meeting(condition.part, nodes))
        return nodes

    def targets(self, link: Link, nodes: Ints) -> Ints:
        """The nodes that may stand at the far end of a link from these."""
        targets = self.described(link.target)
        if link.symbol == TO_WORDS:
            targets = targets[self.forest.is_word(targets)]
        if link.target.condition and len(targets) > len(nodes):
            targets = targets[self.relation(link).rights(self.forest, nodes, targets)]
        return self.meeting(link.target.condition, targets)

    def relation(self, link: Link) -> Relation:
        if link.through:
            return Chain(CHAINS[link.symbol], self._fitting(link.through))
        return PLACED[link.symbol](link.place) if link.place else RELATIONS[link.symbol]


def _without(nodes: Ints, some: Ints) -> Ints:
    return np.delete(nodes, np.searchsorted(nodes, some))
