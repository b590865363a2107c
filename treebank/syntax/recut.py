"""Carries a tree over to other token or sentence boundaries.

Brackets, marks and corrections are kept as far as they can be, and the corrected view always
spells what it spelled before. Characters are counted without white space.
"""

from collections.abc import Iterator, Sequence
from itertools import accumulate, groupby, pairwise, takewhile
from typing import NamedTuple

from treebank.syntax.errors import InputError
from treebank.syntax.marks import SUBSTITUTIONS, continues_group
from treebank.syntax.tree import EMPTY_TAG, ROOT, Tree, category


class _Leaf(NamedTuple):
    """A leaf out of its tree. Any leaves that keep their order make a tree again."""

    place: int
    path: tuple[tuple[int, Tree], ...]  # the phrases above it, each with its place among sisters
    node: Tree
    continues: bool  # it is a later piece of a broken token

    @property
    def size(self) -> int:
        """How many of the text's characters it covers."""
        node = self.node
        return 0 if node.suffix == "D" or node.label == EMPTY_TAG else len(letters(str(node.word)))

    @property
    def meant(self) -> str:
        node = self.node
        gone = node.suffix == "X" or node.label == EMPTY_TAG or self.continues
        return "" if gone else letters(node.correction or str(node.word))

    def spelled(self, word: str, suffix: str = "", correction: str | None = None) -> "_Leaf":
        return self._replace(node=Tree(self.node.label, (), word, suffix, correction))

    def marked(self, suffix: str = "", correction: str | None = None) -> "_Leaf":
        return self.spelled(str(self.node.word), suffix, correction)


def letters(text: str) -> str:
    return "".join(text.split())


def retokenise(tree: Tree, tokens: Sequence[str]) -> Tree:
    """The tree over other tokens of the same characters.

    A new token takes its tag and its place from the old one that it shares the most with.
    """
    leaves, sizes = list(_leaves(tree)), [len(letters(token)) for token in tokens]
    written = letters("".join(str(leaf.node.word) for leaf in leaves if leaf.size))
    if not all(sizes) or letters("".join(tokens)) != written:
        raise InputError("the tokens must spell the sentence as it stands")
    tokens_before = {end: count for count, end in enumerate(accumulate(sizes), 1)}
    done: list[_Leaf] = []
    first = last = position = used = 0
    while last < len(leaves):
        position += leaves[last].size
        last += 1
        if not leaves[first].size:
            done.append(leaves[first])
            first = last
        elif position in tokens_before and not (last < len(leaves) and leaves[last].continues):
            old, new = leaves[first:last], list(tokens[used : tokens_before[position]])
            found = _no_longer_missing(old, new, leaves[last:])
            done += _replace(old, new[: len(new) - len(found)]) + found
            first = last = last + len(found)
            used += len(new)
    return _grow(done)[0]


def split(tree: Tree, count: int) -> tuple[Tree, Tree]:
    """The trees of the first `count` tokens and of the rest. A phrase that is cut is in both."""
    leaves = list(_leaves(tree))
    cut = _cut(leaves, count)
    if leaves[cut].continues:
        first = max(at for at in range(cut) if not leaves[at].continues)
        last = cut + len(list(takewhile(lambda leaf: leaf.continues, leaves[cut:])))
        pieces = [leaf.marked() for leaf in leaves[first:last]]
        leaves[first:last] = _mark(pieces, leaves[first].node.correction or _written(pieces), "S")
    return _standalone(_grow(leaves[:cut])[0]), _standalone(_grow(leaves[cut:])[0])


def split_text(corrected_text: str, first: Tree, second: Tree) -> tuple[str, str]:
    """A corrected text, cut where its tree was. A draft's marks may lag behind its text."""
    left, right = ("".join(leaf.meant for leaf in _leaves(half)) for half in (first, second))
    places = [at for at, char in enumerate(corrected_text) if not char.isspace()]
    count = len(places) - len(right) if letters(corrected_text).endswith(right) else len(left)
    cut = places[count] if count < len(places) else len(corrected_text)
    return corrected_text[:cut].strip(), corrected_text[cut:].strip()


def join(first: Tree, second: Tree, sentence_label: str = "S") -> Tree:
    """Both trees under one new phrase, which takes the place of any that gathers merged ones."""
    tops = (*first.children, *second.children)
    parts = tuple(part for top in tops for part in (top.children if top.suffix == "M" else [top]))
    suffix = "M" if any(top.suffix == "M" for top in tops) else ""
    return Tree(ROOT, (Tree(sentence_label, parts, suffix=suffix),))


def _leaves(tree: Tree) -> Iterator[_Leaf]:
    def walk(node: Tree, path: tuple[tuple[int, Tree], ...]) -> Iterator[_Leaf]:
        for at, child in enumerate(node.children):
            if child.word is None:
                yield from walk(child, (*path, (at, child)))
            else:
                before = node.children[at - 1] if at else None
                yield _Leaf(0, path, child, continues_group(child, before))

    return (leaf._replace(place=at) for at, leaf in enumerate(walk(tree, ((0, tree),))))


def _grow(leaves: Sequence[_Leaf], depth: int = 0) -> tuple[Tree, ...]:
    """The nodes at one depth. A same-label unary chain that the loss of leaves makes collapses."""
    nodes: list[Tree] = []
    for _, run in groupby(leaves, lambda leaf: leaf.path[depth][0] if leaf.path[depth:] else None):
        below = list(run)
        if not below[0].path[depth:]:
            nodes += (leaf.node for leaf in below)
            continue
        phrase, children = below[0].path[depth][1], _grow(below, depth + 1)
        chain = len(children) == 1 < len(phrase.children) and children[0].children
        if chain and not phrase.suffix and category(children[0].label) == category(phrase.label):
            children = children[0].children
        nodes.append(phrase._replace(children=children))
    return tuple(nodes)


def _written(leaves: Sequence[_Leaf]) -> str:
    return letters("".join(str(leaf.node.word) for leaf in leaves))


def _no_longer_missing(old: list[_Leaf], new: list[str], after: list[_Leaf]) -> list[_Leaf]:
    """Words that ran together were marked S and D. Once they are apart, the D leaves are tokens."""
    if len(new) > len(old) and old[-1].node.suffix in SUBSTITUTIONS:
        missing = list(takewhile(lambda leaf: leaf.node.suffix == "D", after[: len(new) - 1]))
        for count in range(len(missing), 0, -1):
            if [leaf.node.word for leaf in missing[:count]] == new[-count:]:
                return [leaf.marked() for leaf in missing[:count]]
    return []


def _replace(old: list[_Leaf], words: list[str]) -> list[_Leaf]:
    """The leaves for a stretch in which the old and the new tokens share no boundary."""
    if [leaf.node.word for leaf in old] == words:
        return old
    owners = [at for at, leaf in enumerate(old) for _ in range(leaf.size)]
    spans = pairwise(accumulate((len(letters(word)) for word in words), initial=0))
    hosts = [old[max(dict.fromkeys(owners[a:b]), key=owners[a:b].count)] for a, b in spans]
    new = [host.spelled(word, host.node.suffix) for host, word in zip(hosts, words, strict=True)]
    if not any(map(_lacks_correction, old)):
        suffixes = {leaf.node.suffix for leaf in old}
        suffix = next((one for one in "BIW" if one in suffixes), "S")
        new = _mark(new, "".join(leaf.meant for leaf in old), suffix)
    empty = [leaf for leaf in old if leaf.node.label == EMPTY_TAG]
    return sorted(new + empty, key=lambda leaf: leaf.place)


def _lacks_correction(leaf: _Leaf) -> bool:
    """As in a draft, or a tree from a bracket file. Then the suffixes are all there is to keep."""
    needs_one = leaf.node.suffix in SUBSTITUTIONS or (
        leaf.node.suffix == "B" and not leaf.continues
    )
    return needs_one and not leaf.node.correction


def _mark(leaves: list[_Leaf], meant: str, suffix: str) -> list[_Leaf]:
    """Make the leaves spell `meant`. Those at either end that already do so get no mark."""
    head, middle, tail = list[_Leaf](), list(leaves), list[_Leaf]()
    while middle[1:] and middle[0].node.suffix != "B" and meant.startswith(_written(middle[:1])):
        meant = meant.removeprefix(_written(middle[:1]))
        head.append(middle.pop(0).marked())
    while middle[1:] and middle[-1].node.suffix != "B" and meant.endswith(_written(middle[-1:])):
        meant = meant.removesuffix(_written(middle[-1:]))
        tail.insert(0, middle.pop().marked())
    first, *rest = middle
    if meant and rest and suffix == "B":
        pieces = [first.spelled(str(leaf.node.word), "B") for leaf in rest]
        return [*head, first.marked("B", meant), *pieces, *tail]
    if not meant:
        first = first.marked("X")
    elif meant == _written([first]):
        first = first.marked()
    elif meant.casefold() == str(first.node.word).casefold():
        first = first.marked("C", meant)
    else:
        first = first.marked("S" if suffix == "B" else suffix, meant)
    return [*head, first, *(leaf.marked("X") for leaf in rest), *tail]


def _cut(leaves: list[_Leaf], count: int) -> int:
    """The first leaf of the second half. Leaves that are not in the text go where that cuts the
    fewest phrases, or else to the first half, as a missing full stop should."""
    places = [at for at, leaf in enumerate(leaves) if leaf.size]
    if not 0 < count < len(places):
        raise InputError("a sentence can only be split between two of its tokens")

    def phrases_cut(at: int) -> int:
        pairs = zip(leaves[at - 1].path, leaves[at].path, strict=False)
        return len(list(takewhile(lambda pair: pair[0][0] == pair[1][0], pairs)))

    return min(range(places[count], places[count - 1], -1), key=phrases_cut)


def _standalone(half: Tree) -> Tree:
    """Take M off a phrase that no longer gathers several. A lone phrase in it takes its place."""
    top, *others = half.children
    phrases = [child for child in top.children if child.children]
    if others or top.suffix != "M":
        return half
    if len(phrases) == 1:
        parts = tuple(part for child in top.children for part in child.children or [child])
        top = phrases[0]._replace(children=parts)
    elif not phrases:
        top = top._replace(suffix="")
    return half._replace(children=(top,))
