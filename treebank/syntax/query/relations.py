"""Tregex's relations, each in terms of a kind of join."""

from collections.abc import Callable

import numpy as np

from treebank.syntax.query.arrays import Ints, Mask
from treebank.syntax.query.forest import NONE, Forest
from treebank.syntax.query.joins import Earlier, Equal, Inverse, Relation, Union, Within

Test = Callable[[Forest, Ints], Mask]


def _itself(forest: Forest, nodes: Ints) -> Ints:
    return nodes


def _parent(forest: Forest, nodes: Ints) -> Ints:
    return forest.parent.take(nodes)


def _end(forest: Forest, nodes: Ints) -> Ints:
    return forest.end.take(nodes)


def _tree_end(forest: Forest, nodes: Ints) -> Ints:
    return forest.roots[forest.tree_of(nodes) + 1]


def _first_word(forest: Forest, nodes: Ints) -> Ints:
    return forest.words_before.take(nodes)


def _next_word(forest: Forest, nodes: Ints) -> Ints:
    after = _end(forest, nodes)
    return np.where(_parent(forest, after) == NONE, NONE, _first_word(forest, after))


def _is_first(forest: Forest, nodes: Ints) -> Mask:
    return np.equal(_parent(forest, nodes), nodes - 1)


def _is_last(forest: Forest, nodes: Ints) -> Mask:
    return np.equal(_end(forest, nodes), _end(forest, _parent(forest, nodes)))


def _is_only(forest: Forest, nodes: Ints) -> Mask:
    return _is_first(forest, nodes) & _is_last(forest, nodes)


def _is_head(forest: Forest, nodes: Ints) -> Mask:
    return forest.is_head.take(nodes)


def _has_child(test: Test) -> Equal:
    return Equal(
        _itself, lambda forest, nodes: np.where(test(forest, nodes), _parent(forest, nodes), NONE)
    )


def _has_descendant(test: Test) -> Relation:
    """By way of children that all pass the test, so that both nodes climb to the same top."""

    def top(forest: Forest, nodes: Ints) -> Ints:
        tops, climbing = nodes.copy(), np.arange(len(nodes))
        while len(climbing):
            here = tops[climbing]
            climbing = climbing[test(forest, here) & (_parent(forest, here) != NONE)]
            tops[climbing] = _parent(forest, tops[climbing])
        return tops

    return Earlier(top)


def _sister(forest: Forest, nodes: Ints, steps: int) -> Ints:
    for _ in range(steps):
        if not (nodes != NONE).any():
            break
        nodes = forest.next_sister(nodes)
    return nodes


def _nth_child(place: int) -> Relation:
    def counted_back(forest: Forest, nodes: Ints) -> Mask:
        last = _sister(forest, nodes, -place - 1)
        return _is_last(forest, last) & np.not_equal(last, NONE)

    def child(forest: Forest, nodes: Ints) -> Ints:
        return _sister(forest, np.where(forest.is_word(nodes), NONE, nodes + 1), place - 1)

    return Equal(child, _itself) if place > 0 else _has_child(counted_back)


def _nth_word(place: int) -> Relation:
    def wanted(forest: Forest, nodes: Ints) -> Ints:
        start, end = _first_word(forest, nodes), _first_word(forest, _end(forest, nodes))
        word = start + place - 1 if place > 0 else end + place
        return np.where((end - start >= abs(place)) & ~forest.is_word(nodes), word, NONE)

    return Equal(wanted, _first_word)


def _with_inverses(*rows: tuple[str, str, Relation]) -> dict[str, Relation]:
    return {
        symbol: relation
        for symbols, inverses, forward in rows
        for names, relation in ((symbols, forward), (inverses, Inverse(forward)))
        for symbol in names.split()
    }


_SAME = Equal(_itself, _itself)
_PARENT_OF = Equal(_itself, _parent)
_DOMINATES = Within(lambda forest, nodes: nodes + 1, _end)
_JUST_BEFORE = Equal(_next_word, _first_word)
_LEFT_SISTER = Earlier(_parent)

RELATIONS = _with_inverses(
    ("<", ">", _PARENT_OF),
    ("<< <<<", ">>", _DOMINATES),
    ("<,", ">,", _has_child(_is_first)),
    ("<- <`", ">- >`", _has_child(_is_last)),
    ("<:", ">:", _has_child(_is_only)),
    ("<#", ">#", _has_child(_is_head)),
    ("<<,", ">>,", Earlier(_first_word)),
    ("<<- <<`", ">>- >>`", Earlier(_end)),
    ("<<:", ">>:", _has_descendant(_is_only)),
    ("<<#", ">>#", _has_descendant(_is_head)),
    (".", ",", _JUST_BEFORE),
    ("..", ",,", Within(_end, _tree_end)),
    ("$+ $.", "$- $,", Equal(Forest.next_sister, _itself)),
    ("$++ $..", "$-- $,,", _LEFT_SISTER),
    ("$", "", Union(_LEFT_SISTER, Inverse(_LEFT_SISTER))),
    ("==", "", _SAME),
    ("<=", "", Union(_SAME, _PARENT_OF)),
    (":", "", Equal(Forest.tree_of, Forest.tree_of)),
)
TO_WORDS = "<<<"  # the right node of this relation must be a word
PLACED: dict[str, Callable[[int], Relation]] = {
    "<": _nth_child,
    ">": lambda place: Inverse(_nth_child(place)),
    TO_WORDS: _nth_word,
}
CHAINS = {
    "<+": _PARENT_OF,
    ">+": _PARENT_OF.swapped(),
    ".+": _JUST_BEFORE,
    ",+": _JUST_BEFORE.swapped(),
}
