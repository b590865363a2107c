"""What a training run learns from."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from treebank.formats import trees
from treebank.formats.sources import File
from treebank.syntax.tree import EMPTY_TAG, Tree, category, rewrite, rooted


@dataclass(frozen=True)
class Corpus:
    """Trees as `simplify` leaves them. Each epoch draws a fresh `share` of them."""

    trees: Sequence[Tree]
    share: float = 1.0
    style: int = 0
    tags_only: bool = False  # flat trees, which teach the tagger alone


def simplify(tree: Tree) -> Tree | None:
    """Keep what the parser predicts: no empty elements, function tags or X-over-X chains."""

    def rule(node: Tree) -> Sequence[Tree]:
        label = category(node.label)
        if label == EMPTY_TAG:
            return ()
        if [(child.label, child.word) for child in node.children] == [(label, None)]:
            return node.children
        return [Tree(label, node.children, node.word)]

    return next(iter(rewrite(rooted(tree), rule)), None)


def read_file(path: Path) -> list[Tree]:
    """The original view of a file of trees, which may be gzipped."""
    return list(trees.original_trees(File.at(path)))


def simplified(found: Iterable[Tree]) -> list[Tree]:
    return [simple for tree in found if (simple := simplify(tree))]
