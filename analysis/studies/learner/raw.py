"""The sentences and tokens that the splitter makes of the text behind some gold sentences."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, groupby, pairwise
from typing import NamedTuple

from analysis.core.corpus import Gaps, Item
from analysis.studies.learner.spans import visible_length
from parsing.engine.splitting import split_text
from treebank.syntax import marks
from treebank.syntax.scheme import Scheme
from treebank.syntax.tree import Tree, rooted

Sentence = tuple[int, tuple[str, ...]]  # the id of the item in which it starts, and its tokens


class Gold(NamedTuple):
    item: Item
    tokens: tuple[str, ...]


def resplit(golds: Sequence[Gold], gaps: Gaps | None, scheme: Scheme) -> Iterator[Sentence]:
    """Neighbours are split as one passage. The tokens always spell the same as the gold ones."""
    before = [_gap(a.item, b.item, gaps) for a, b in pairwise(golds)]
    numbers = accumulate((gap is None for gap in before), initial=0)
    for _, some in groupby(zip(numbers, ["", *before], golds, strict=True), lambda row: row[0]):
        yield from _split([(gap or "", gold) for _, gap, gold in some], scheme)


def _gap(first: Item, second: Item, gaps: Gaps | None) -> str | None:
    if gaps is None:
        return " " if (first.document, first.id + 1) == (second.document, second.id) else None
    gap = gaps.get((first.id, second.id))
    return None if gap is None or gap.strip() else gap


def _split(passage: list[tuple[str, Gold]], scheme: Scheme) -> Iterator[Sentence]:
    pieces = [gap + gold.item.text_of(gold.tokens) for gap, gold in passage]
    text, ends, at = "".join(pieces), [*accumulate(map(len, pieces))], 0
    found = []
    for spans in split_text(text, scheme):
        while ends[at] <= spans[0][0]:
            at += 1
        found.append((passage[at][1].item.id, tuple(text[start:end] for start, end in spans)))
    golds = [(gold.item.id, gold.tokens) for _, gold in passage]
    if found == golds or _length(found) == _length(golds):
        yield from found
    elif len(passage) == 1:  # it has a token of invisible characters, which no text can show
        yield from golds
    else:
        for half in passage[: len(passage) // 2], passage[len(passage) // 2 :]:
            yield from _split(half, scheme)


def _length(sentences: list[Sentence]) -> int:
    return sum(visible_length(token) for _, tokens in sentences for token in tokens)


def sentence_sizes(tree: Tree) -> list[int]:
    """How many tokens each of the writer's sentences has: an M phrase gathers several."""
    tops = rooted(tree).children
    sizes = [0]
    seen_phrase = False
    for child in tops[0].children if tops[0].suffix == "M" else (tree,):
        if (size := len(marks.tokens(child))) and child.children:
            sizes += [0] * seen_phrase
            seen_phrase = True
        sizes[-1] += size
    return sizes
