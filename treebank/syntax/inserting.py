"""Finds the place for a missing word in a tree whose brackets must stay."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from treebank.syntax.edits import Edit, edits_of
from treebank.syntax.heads import head_index
from treebank.syntax.scheme import Scheme
from treebank.syntax.tree import MAX_DEPTH, Tree, category

Path = tuple[int, ...]


class _Placed(NamedTuple):
    """A node, the children to follow to it, and the leaves that it covers."""

    node: Tree
    path: Path
    start: int
    end: int


def _placed(tree: Tree) -> list[_Placed]:
    """Children before their parents."""
    found: list[_Placed] = []

    def visit(node: Tree, path: Path, start: int) -> int:
        end = start + (node.word is not None)
        for at, child in enumerate(node.children):
            end = visit(child, (*path, at), end)
        found.append(_Placed(node, path, start, end))
        return end

    visit(tree, (), 0)
    return found


class Inserter:
    """Each missing word goes where the brackets around it agree best with the guide's. `missing`
    has their places among the corrected words, which are the guide's leaves."""

    def __init__(
        self, guide: Tree, edits: Sequence[Edit], missing: Sequence[int], scheme: Scheme
    ) -> None:
        self._guide, self._scheme = _placed(guide), scheme
        self._nodes = {placed.path: placed for placed in self._guide}
        self._edits, self._missing = [edit for edit in edits if edit.form], set(missing)

    def into(self, tree: Tree) -> Tree:
        # From the right, so that the phrase that a preposition or an auxiliary takes is complete.
        for graft in reversed(list(self._grafts())):
            tree = self._insert(tree, graft)
            self._missing -= set(range(graft.start, graft.end))
        return tree

    def _grafts(self) -> Iterator[_Placed]:
        """The guide's largest nodes that hold nothing but missing words."""
        whole = {
            placed.path
            for placed in self._guide
            if placed.path and self._missing.issuperset(range(placed.start, placed.end))
        }
        return (p for p in self._guide if p.path in whole and p.path[:-1] not in whole)

    def _insert(self, tree: Tree, graft: _Placed) -> Tree:
        placed = _placed(tree)
        present = (word for word in range(len(self._edits)) if word not in self._missing)
        spoken = (edit.leaf for edit in edits_of(tree) if edit.form)
        word_at = dict(zip(spoken, present, strict=True))
        gap = self._gap(tree, graft, word_at)

        def words(start: int, end: int) -> tuple[int, ...]:
            inside = [word_at[leaf] for leaf in range(start, end) if leaf in word_at]
            return (inside[0], inside[-1] + 1) if inside else ()

        around = [p for p in placed if p.node.word is None and p.start <= gap <= p.end]
        spans = {p.path: words(p.start, p.end) for p in around}
        # The guide's phrases, as they look without the words that are still missing.
        holding, beside = set(), set()
        known = set(word_at.values())
        for other in self._guide:
            if other.path and other.node.word is None and other.start <= graft.end:
                inside = [word for word in range(other.start, other.end) if word in known]
                if inside and other.end >= graft.start - len(self._missing):
                    brackets = holding if other.start <= graft.start < other.end else beside
                    brackets.add((category(other.node.label), inside[0], inside[-1] + 1))

        def agreement(parent: _Placed) -> tuple[int, int]:
            score = 0
            for phrase in around:
                bracket = (category(phrase.node.label), *spans[phrase.path])
                holds = parent.path[: len(phrase.path)] == phrase.path
                score += bracket in (holding if holds else beside)
            above = self._nodes[graft.path[:-1]].node.label
            return 2 * score + (category(parent.node.label) == above), -len(parent.path)

        new = _as_missing(graft.node)
        parents = [p for p in around if self._may_hold(p, gap, placed)] or around[-1:]
        parent = max(parents, key=agreement)
        sisters = [p for p in placed if p.path and p.path[:-1] == parent.path]
        at = sum(sister.end <= gap for sister in sisters)
        children = parent.node.children
        governed = sisters[at] if at < len(sisters) else None
        if governed and (label := self._heads(graft, governed, words(*governed[2:]), parent)):
            children = (*children[:at], Tree(label, (new, governed.node)), *children[at + 1 :])
        else:
            children = (*children[:at], new, *children[at:])
        return _replaced(tree, parent.path, children)

    def _gap(self, tree: Tree, graft: _Placed, word_at: dict[int | None, int]) -> int:
        """The number of leaves before the new ones: all the earlier words and tokens."""
        position = self._edits[graft.start].start
        earlier = (
            (edit.leaf or 0) + max(1, edit.end - edit.start)
            for edit in edits_of(tree)
            if (word_at[edit.leaf] < graft.start if edit.form else edit.end <= position)
        )
        return max(earlier, default=0)

    def _may_hold(self, parent: _Placed, gap: int, placed: list[_Placed]) -> bool:
        """A parent has the gap between two children, or at an end. ROOT keeps a single phrase."""
        children = [p for p in placed if p.path and p.path[:-1] == parent.path]
        if not parent.path and len(children) == 1 and children[0].node.children:
            return False
        return not any(child.start < gap < child.end for child in children)

    def _heads(
        self, graft: _Placed, sister: _Placed, words: tuple[int, ...], parent: _Placed
    ) -> str:
        """The label of a phrase that the word calls for, as `to` does around a noun phrase."""
        above = self._nodes[graft.path[:-1]]
        labels = [child.label for child in above.node.children]
        calls = (
            graft.node.word is not None
            and sister.node.word is None
            and len(labels) == 2
            and len(parent.path) < MAX_DEPTH // 2
            and len(above.path) > 1
            and words == (graft.end, above.end)
            and graft.path[-1] == head_index(above.node.label, labels, self._scheme) == 0
        )
        has_one = len(parent.node.children) == 1 and category(parent.node.label) == above.node.label
        return above.node.label if calls and not has_one else ""


def _as_missing(node: Tree) -> Tree:
    if node.word is not None:
        return node._replace(suffix="D")
    return node._replace(children=tuple(map(_as_missing, node.children)))


def _replaced(node: Tree, path: Path, children: tuple[Tree, ...]) -> Tree:
    if path:
        at, old = path[0], node.children
        children = (*old[:at], _replaced(old[at], path[1:], children), *old[at + 1 :])
    return node._replace(children=children)
