"""Between trees and labelled spans. A span's label is its unary chain, top label first."""

from collections.abc import Collection, Iterable, Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from treebank.syntax.tree import MAX_DEPTH, ROOT, Tree

Span = tuple[int, int]
Chain = tuple[str, ...]


def chains_of(tree: Tree) -> dict[Span, Chain]:
    """The phrases below a tree's wrapper."""
    chains: dict[Span, Chain] = {}

    def visit(node: Tree, start: int) -> int:
        if node.word is not None:
            return start + 1
        end = start
        for child in node.children:
            end = visit(child, end)
        if node is not tree:
            chains[start, end] = (node.label, *chains.get((start, end), ()))
        return end

    visit(tree, 0)
    return chains


def build_tree(leaves: Sequence[Tree], chains: Mapping[Span, Chain]) -> Tree:
    """The inverse of `chains_of`. The spans must not cross."""
    largest = {start: (leaf, start + 1) for start, leaf in enumerate(leaves)}

    def cover(start: int, end: int) -> tuple[Tree, ...]:
        nodes = []
        while start < end:
            node, start = largest[start]
            nodes.append(node)
        return tuple(nodes)

    for start, end in _narrowest_first(chains):
        nodes = cover(start, end)
        for label in reversed(chains[start, end]):
            nodes = (Tree(label, nodes),)
        largest[start] = nodes[0], end
    return Tree(ROOT, cover(0, len(leaves)))


def best_spans(gains: Mapping[Span, float]) -> list[Span]:
    """The spans that gain most with no two crossing, by CKY. Gains are positive."""
    if not _any_cross(gains):
        return list(gains)
    # Only spans that cross another need deciding, and only their own ends matter for that.
    contested = _contested(gains)
    places = sorted({place for span in contested for place in span})
    ranks = {place: rank for rank, place in enumerate(places)}
    won = _cky({(ranks[start], ranks[end]): gains[start, end] for start, end in contested})
    free = [span for span in gains if span not in contested]
    return free + [(places[start], places[end]) for start, end in won]


def _contested(spans: Collection[Span]) -> set[Span]:
    """The spans that cross another."""
    starts, ends = np.array(list(spans)).T
    last_end, first_start = np.arange(ends.max() + 1), np.arange(ends.max() + 1)
    np.maximum.at(last_end, starts, ends)
    np.minimum.at(first_start, ends, starts)
    return {
        (start, end)
        for start, end in spans
        if last_end[start + 1 : end].max(initial=end) > end
        or first_start[start + 1 : end].min(initial=start) < start
    }


def _cky(gains: Mapping[Span, float]) -> list[Span]:
    length = max(end for _, end in gains)
    # The best total inside each span, by start and width, and the same by end and width.
    by_start, by_end = np.zeros((2, length + 1, length + 1))
    for (start, end), gain in gains.items():
        by_start[start, end - start] = gain

    def splits(starts: slice, width: int) -> NDArray[np.float64]:
        ends = slice(starts.start + width, starts.stop + width)
        totals: NDArray[np.float64] = by_start[starts, 1:width] + by_end[ends, width - 1 : 0 : -1]
        return totals

    for width in range(1, length + 1):
        starts = slice(0, length - width + 1)
        by_start[starts, width] += splits(starts, width).max(1, initial=0)
        by_end[width:, width] = by_start[starts, width]
    chosen, pending = [], [(0, length)]
    while pending:
        start, end = span = pending.pop()
        if span in gains:
            chosen.append(span)
        if end - start > 1:
            middle = start + 1 + int(splits(slice(start, start + 1), end - start).argmax())
            pending += (start, middle), (middle, end)
    return chosen


def within_depth(chains: Mapping[Span, Chain]) -> dict[Span, Chain]:
    """Leave out the phrases nested so deeply that an annotator could not add to them."""
    kept: dict[Span, Chain] = {}
    open_ends: list[int] = []
    for start, end in _reading_order(chains):
        while open_ends and open_ends[-1] <= start:
            open_ends.pop()
        if len(open_ends) < MAX_DEPTH // 2:
            kept[start, end] = chains[start, end]
            open_ends += [end] * len(chains[start, end])
    return kept


def _reading_order(spans: Iterable[Span]) -> list[Span]:
    return sorted(spans, key=lambda span: (span[0], -span[1]))


def _any_cross(spans: Iterable[Span]) -> bool:
    open_ends: list[int] = []
    for start, end in _reading_order(spans):
        while open_ends and open_ends[-1] <= start:
            open_ends.pop()
        if open_ends and open_ends[-1] < end:
            return True
        open_ends.append(end)
    return False


def _narrowest_first(spans: Iterable[Span]) -> list[Span]:
    return sorted(spans, key=lambda span: span[1] - span[0])
