"""What a check reports, and the view of a tree that checks share."""

from typing import NamedTuple

from treebank.syntax.tree import EMPTY_TAG, Tree


class Problem(NamedTuple):
    rule: str
    message: str
    leaf: int | None = None  # counted among all leaves, from 0
    severity: str = "error"  # an error blocks submitting, and a warning can be dismissed
    node: int | None = None  # counted in `Tree.nodes`
    key: str = ""  # the same for as long as the problem stands, whatever else is edited


class Spot(NamedTuple):
    """A node, its number, its first leaf's, and the tokens of the sentence that it covers."""

    node: Tree
    number: int
    leaf: int
    start: int
    end: int
    sister: Tree | None  # the one before it

    def problem(self, rule: str, message: str) -> Problem:
        name = self.node.word or self.node.label
        key = f"{rule}:{self.start}-{self.end}:{name[:30]}"
        return Problem(rule, message, self.leaf, node=self.number, key=key)


def spots_of(tree: Tree) -> list[Spot]:
    """In the order of `Tree.nodes`."""
    spots: list[Spot] = []
    leaves = tokens = 0

    def visit(node: Tree, sister: Tree | None) -> None:
        nonlocal leaves, tokens
        number, leaf, start = len(spots), leaves, tokens
        if node.word is not None:
            leaves += 1
            tokens += node.suffix != "D" and node.label != EMPTY_TAG
        spots.append(Spot(node, number, leaf, start, tokens, sister))
        if node.children:
            for before, child in zip((None, *node.children), node.children, strict=False):
                visit(child, before)
            spots[number] = Spot(node, number, leaf, start, tokens, sister)

    visit(tree, None)
    return spots
