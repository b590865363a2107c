"""Trees as a parser would give them, so that one pattern means the same in any treebank."""

from collections.abc import Iterable

import numpy as np

from treebank.syntax.query.forest import NONE, Forest
from treebank.syntax.query.vocabulary import Vocabulary
from treebank.syntax.scheme import Scheme
from treebank.syntax.tree import Tree, category, rooted


def plain_forest(trees: Iterable[Tree], scheme: Scheme) -> Forest:
    """Each under ROOT, without suffixes, function tags, empty elements and emptied phrases."""
    full = Forest.of(map(rooted, trees), scheme)
    parent, end, labels = full.parent[:-1], full.end[:-1], full.vocabulary.labels
    tokens_before = np.bincount(full.tokens[0] + 1, minlength=full.size + 1).cumsum()
    kept = (tokens_before[end] > tokens_before[:-1]) | (parent == NONE)
    number = np.concatenate(([0], kept.cumsum(), [NONE]))  # NONE looks up itself
    texts, marks = full.vocabulary.texts, full.vocabulary.marks
    vocabulary = Vocabulary(
        [*map(category, texts[:labels]), *texts[labels:]], [""] * labels + marks[labels:], labels
    )
    return Forest(full.symbol[kept], number[parent[kept]], number[end[kept]], vocabulary, scheme)
