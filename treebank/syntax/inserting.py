"""Finds the place for a missing word in a tree whose brackets must stay."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from treebank.syntax.edits import Edit, edits_of
from treebank.syntax.heads import head_index
from treebank.syntax.scheme import Scheme
from treebank.syntax.tree import MAX_DEPTH, Tree, category

Bracket = tuple[str, int, int]


class _Node(NamedTuple):
    """A node and the leaves that it covers. `parts` are its children."""

    tree: Tree
    start: int
    end: int
    parts: list["_Node"]


def _measured(tree: Tree, start: int = 0) -> _Node:
    parts: list[_Node] = []
    for child in tree.children:
        parts.append(_measured(child, parts[-1].end if parts else start))
    return _Node(tree, start, parts[-1].end if parts else start + (tree.word is not None), parts)


def _touching(node: _Node, start: int, end: int) -> Iterator[list[_Node]]:
    """The phrases that reach the gaps from `start` to `end`, each as its line from `node` down."""
    lines = [[node]]
    while lines:
        yield (line := lines.pop())
        lines += [
            [*line, p] for p in line[-1].parts if p.parts and p.start <= end and start <= p.end
        ]


class Inserter:
    """Each missing word goes where the brackets around it agree best with the guide's. `missing`
    has their places among the corrected words, which are the guide's leaves."""

    def __init__(
        self, guide: Tree, edits: Sequence[Edit], missing: Sequence[int], scheme: Scheme
    ) -> None:
        self._guide, self._scheme, self._missing = _measured(guide), scheme, set(missing)
        self._edits = [edit for edit in edits if edit.form]
        # The words that the tree has so far, and the leaf of each.
        self._words = [at for at in range(len(self._edits)) if at not in self._missing]
        self._leaves: list[int] = []

    def into(self, tree: Tree) -> Tree:
        old = edits_of(tree)
        self._leaves = [edit.leaf or 0 for edit in old if edit.form]
        grafts = [
            (graft, above, self._gap(graft, old)) for graft, above in self._grafts(self._guide)
        ]
        root = _measured(tree)
        # From the right, so that the phrase that a preposition or an auxiliary takes is complete.
        for graft, above, gap in reversed(grafts):
            root = _measured(self._insert(root, graft, above, gap))
            at, size = bisect_left(self._words, graft.start), graft.end - graft.start
            self._words[at:at] = range(graft.start, graft.end)
            self._leaves[at:] = *range(gap, gap + size), *(n + size for n in self._leaves[at:])
        return root.tree

    def _grafts(self, node: _Node) -> Iterator[tuple[_Node, _Node]]:
        """The guide's largest nodes that hold nothing but missing words, with their parents."""
        for part in node.parts:
            if self._missing.issuperset(range(part.start, part.end)):
                yield part, node
            else:
                yield from self._grafts(part)

    def _gap(self, graft: _Node, old: Sequence[Edit]) -> int:
        """The number of leaves before the new ones: those of all the earlier words and tokens."""
        earlier, position = bisect_left(self._words, graft.start), self._edits[graft.start].start
        gap = 0
        for edit in old:
            earlier -= bool(edit.form)
            if earlier < 0 or edit.end > position:
                break
            gap = (edit.leaf or 0) + max(1, edit.end - edit.start)
        return gap

    def _insert(self, root: _Node, graft: _Node, above: _Node, gap: int) -> Tree:
        line = self._best_line(root, graft, above, gap)
        parent, new = line[-1], _as_missing(graft.tree)
        children = list(parent.tree.children)
        at = sum(part.end <= gap for part in parent.parts)
        if at < len(children) and self._governs(graft, above, parent.parts[at], line):
            children[at] = Tree(above.tree.label, (new, children[at]))
        else:
            children.insert(at, new)
        changed = parent.tree._replace(children=tuple(children))
        for node, below in zip(line[-2::-1], line[::-1], strict=False):
            parts = (changed if part is below else part.tree for part in node.parts)
            changed = node.tree._replace(children=tuple(parts))
        return changed

    def _best_line(self, root: _Node, graft: _Node, above: _Node, gap: int) -> list[_Node]:
        """The phrases that are to hold the graft. Each gains if the guide has it around the graft,
        and loses if the guide has it beside. Of equals, the highest parent wins."""
        at = bisect_left(self._words, graft.start)
        first = self._words[at - 1] + 1 if at else 0
        last = self._words[at] if at < len(self._words) else len(self._edits)
        holding: set[Bracket] = set()
        beside: set[Bracket] = set()
        for *_, node in _touching(self._guide, first, last):
            side = holding if node.start <= graft.start < node.end else beside
            side.add(_bracket(node, self._words))

        def agreement(line: list[_Node]) -> tuple[int, int]:
            brackets = [_bracket(node, self._leaves) for node in line]
            score = sum((bracket in holding) - (bracket in beside) for bracket in brackets)
            return 2 * score + (brackets[-1][0] == above.tree.label), -len(line)

        lines = [
            line
            for line in _touching(root, gap, gap)
            if not any(part.start < gap < part.end for part in line[-1].parts)
        ]
        if len(root.parts) == 1 and root.parts[0].parts:  # ROOT keeps its single phrase
            lines = [line for line in lines if len(line) > 1]
        return max(lines, key=agreement)

    def _governs(self, graft: _Node, above: _Node, sister: _Node, line: list[_Node]) -> bool:
        """Does the word call for a phrase around itself and the next, as `to` does for a PP?"""
        labels, parent = [part.tree.label for part in above.parts], line[-1]
        has_one = len(parent.parts) == 1 and category(parent.tree.label) == above.tree.label
        return (
            len(labels) == 2
            and not graft.parts
            and bool(sister.parts)
            and above.parts[0] is graft
            and head_index(above.tree.label, labels, self._scheme) == 0
            and _bracket(above, self._words)[1:] == _bracket(sister, self._leaves)[1:]
            and above.end - above.start < len(self._edits)
            and len(line) < MAX_DEPTH // 2
            and not has_one
        )


def _bracket(node: _Node, places: Sequence[int]) -> Bracket:
    """A node's category and span, counting only the leaves at these places."""
    return category(node.tree.label), bisect_left(places, node.start), bisect_left(places, node.end)


def _as_missing(node: Tree) -> Tree:
    if node.word is not None:
        return node._replace(suffix="D")
    return node._replace(children=tuple(map(_as_missing, node.children)))
