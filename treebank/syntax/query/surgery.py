"""The operations of a corpus-wide fix. None of them can change a tree's tokens."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from treebank.syntax.errors import InputError
from treebank.syntax.query.forest import NONE
from treebank.syntax.tree import EMPTY_TAG, Tree, category

ACTIONS = {
    "relabel": "Relabel",
    "delete": "Delete the bracket of",
    "insert": "Insert a bracket over",
    "move": "Move",
}
PLACES = {
    "after": "to just after",
    "before": "to just before",
    "last": "into the end of",
    "first": "into the start of",
}


class Operation(NamedTuple):
    """What to do to a node. `insert` and `move` also take another: the bracket's far end, or the
    node that `place` is relative to."""

    action: str
    label: str = ""
    place: str = ""
    keep_functions: bool = True


def operate(tree: Tree, operation: Operation, hits: Iterable[tuple[int, int]]) -> Tree:
    """Apply it to each node and other node (or NONE) in turn, as a forest of this tree numbers
    them. A word stands for its leaf."""
    root = _Node(tree)
    nodes = [node for node in root.walk() for _ in range(1 + (node.tree.word is not None))]
    pairs = [(nodes[node], None if other == NONE else nodes[other]) for node, other in hits]
    for node, other in dict.fromkeys(pairs):
        if node is root:
            raise InputError("ROOT cannot be changed")
        if any(one and one.path()[0] is not root for one in (node, other)):
            raise InputError("an earlier hit in this sentence removed the node")
        _ACTIONS[operation.action](node, other, operation)
    return root.frozen()


class _Node:
    def __init__(self, tree: Tree, parent: _Node | None = None) -> None:
        self.tree, self.parent = tree, parent
        self.children = [_Node(child, self) for child in tree.children]

    def frozen(self) -> Tree:
        return self.tree._replace(children=tuple(child.frozen() for child in self.children))

    def walk(self) -> Iterator[_Node]:
        yield self
        for child in self.children:
            yield from child.walk()

    def leaves(self) -> list[_Node]:
        return [node for node in self.walk() if node.tree.word is not None]

    def path(self) -> list[_Node]:
        """From the top down to this node."""
        return [*self.parent.path(), self] if self.parent else [self]

    def adopt(self, start: int, end: int, nodes: list[_Node]) -> None:
        for child in self.children[start:end]:
            child.parent = None
        self.children[start:end] = nodes
        for node in nodes:
            node.parent = self

    def give_way(self, nodes: list[_Node]) -> None:
        """Put these in this node's place. A phrase left with nothing goes too."""
        if parent := self.parent:
            at = parent.children.index(self)
            parent.adopt(at, at + 1, nodes)
            if not parent.children:
                parent.give_way([])


def _relabel(node: _Node, other: _Node | None, operation: Operation) -> None:
    old, label = node.tree.label, operation.label
    if EMPTY_TAG in (old, label):
        raise InputError("an empty element cannot become a token, nor a token an empty element")
    if operation.keep_functions and label == category(label):
        label += old.removeprefix(category(old))
    node.tree = node.tree._replace(label=label)


def _delete(node: _Node, other: _Node | None, operation: Operation) -> None:
    if node.tree.label == EMPTY_TAG:
        node.give_way([])
    elif not node.children:
        raise InputError("a token cannot be deleted: only a bracket or an empty element")
    elif node.tree.suffix:
        raise InputError("the bracket carries the mark for merged sentences")
    else:
        node.give_way(node.children)


def _insert(node: _Node, other: _Node | None, operation: Operation) -> None:
    paths = node.path(), (other or node).path()
    depth = next(
        (at for at, (one, two) in enumerate(zip(*paths, strict=False)) if one is not two),
        min(map(len, paths)) - 1,
    )
    if not depth:
        raise InputError("ROOT cannot be changed")
    parent = paths[0][depth - 1]
    start, last = sorted(parent.children.index(path[depth]) for path in paths)
    inside = parent.children[start : last + 1]
    ends = {leaf for path in paths for leaf in path[-1].leaves()}
    if not {inside[0].leaves()[0], inside[-1].leaves()[-1]} <= ends:
        raise InputError("the new bracket would cross another")
    bracket = _Node(Tree(operation.label))
    parent.adopt(start, last + 1, [bracket])
    bracket.adopt(0, 0, inside)


def _move(node: _Node, other: _Node | None, operation: Operation) -> None:
    if other is None:
        raise InputError("the node to move it to was not found in this hit")
    if node in other.path():
        raise InputError("a node cannot move into itself")
    beside = operation.place in ("before", "after")
    parent = other.parent if beside else other
    if parent is None or not parent.children:
        raise InputError("nothing can stand there")
    at = {"first": 0, "last": len(parent.children)}.get(operation.place)
    if at is None:
        at = parent.children.index(other) + (operation.place == "after")
    root, stand_in = node.path()[0], _Node(node.tree._replace(children=()))
    words = _words(root)
    parent.adopt(at, at, [stand_in])
    node.give_way([])
    stand_in.give_way([node])
    if _words(root) != words:
        raise InputError("the move would change the order of the words")


def _words(root: _Node) -> list[_Node]:
    return [leaf for leaf in root.leaves() if leaf.tree.label != EMPTY_TAG]


_ACTIONS = {"relabel": _relabel, "delete": _delete, "insert": _insert, "move": _move}
