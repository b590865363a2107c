"""Between trees and labelled spans. A span's label is its unary chain, top label first."""

from collections.abc import Iterable, Mapping, Sequence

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
    """The spans with the greatest total gain among which no two cross. Gains are positive.

    This is CKY over the few spans worth having, so a long sentence costs far less than n³.
    """
    ending: dict[int, list[tuple[int, float, list[Span]]]] = {}  # solved spans, by their end

    def best_within(start: int, end: int) -> tuple[float, list[Span]]:
        best: list[tuple[float, list[Span]]] = [(0.0, [])]
        for at in range(start + 1, end + 1):
            total, spans = best[-1]
            for begin, gain, inner in ending.get(at, ()):
                if begin >= start and best[begin - start][0] + gain > total:
                    total, spans = best[begin - start][0] + gain, best[begin - start][1] + inner
            best.append((total, spans))
        return best[-1]

    if not _any_cross(gains):
        return list(gains)
    for span in _narrowest_first(gains):
        total, spans = best_within(*span)
        ending.setdefault(span[1], []).append((span[0], total + gains[span], [*spans, span]))
    return best_within(0, max(ending))[1]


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
