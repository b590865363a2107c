"""Method 2: a set of sentences that is both typical and varied.

Each use of the keyword is a vector of its context words and syntactic relations. Sentences are
chosen one at a time, each to shorten most the Euclidean distances from all the uses to their
nearest chosen one. So the first is the most typical, and each later one stands for many uses that
the earlier ones do not. An oddity stands only for itself.
"""

from collections import Counter
from collections.abc import Hashable, Sequence
from math import hypot

import numpy as np

from analysis.examples.engine.scoring import Floats
from analysis.examples.engine.sheet import Sheet

WINDOW = 5  # tokens on each side
SAMPLE = 600  # of the uses, if there are more
# A vector shorter than an ordinary context's is filled up with a feature of its own. Otherwise a
# bare fragment, with little to set it apart, would be the most typical use of any word.
LEAST_LENGTH = 2.8
Vector = dict[Hashable, float]


def vector(sheet: Sheet, row: int, first: int, width: int) -> Vector:
    """`first` and `width` place the keyword among the sheet's tokens."""
    start, end = sheet.starts[row : row + 2].tolist()
    entries = sheet.entries[sheet.entry[start:end]]
    lemmas, ups = entries["lemma"].tolist(), sheet.up[start:end].tolist()
    relations = sheet.relations[sheet.relation[start:end]].tolist()
    worth = (0.4 * entries["counts"] + 0.6 * (entries["content"] | entries["name"])).tolist()
    keyword = range(first - start, first - start + width)
    top = next(at for at in keyword if not ups[at] or at + ups[at] not in keyword)
    features: Vector = {("tag", int(entries["tag"][top])): 1, ("above", relations[top]): 1}
    if ups[top]:
        features["above", relations[top], lemmas[top + ups[top]]] = 1
    for at, lemma in enumerate(lemmas):
        away = max(keyword[0] - at, at - keyword[-1])
        if away > 0 and worth[at]:
            if away <= WINDOW:
                features[lemma] = features.get(lemma, 0) + worth[at] / away**0.5
            if at + ups[at] in keyword:
                features["below", relations[at]] = 0.5
                features["below", relations[at], lemma] = 1
    return features


def distances(vectors: Sequence[Vector]) -> Floats:
    """Between each two, once all have a length of 1."""
    uses = Counter(feature for one in vectors for feature in one)
    # A feature that one vector has alone adds only to its length.
    shared = {name: at for at, name in enumerate(name for name in uses if uses[name] > 1)}
    matrix = np.zeros((len(vectors), len(shared)), np.float32)
    for row, one in zip(matrix, vectors, strict=True):
        length = max(hypot(*one.values()), LEAST_LENGTH)
        kept = [name for name in one if name in shared]
        row[[shared[name] for name in kept]] = [one[name] / length for name in kept]
    apart: Floats = np.sqrt(np.maximum(2 - 2 * (matrix @ matrix.T), 0))
    np.fill_diagonal(apart, 0)
    return apart


def choose(vectors: Sequence[Vector], size: int) -> list[tuple[int, float]]:
    """Each chosen one's place, and the share of all the uses to which it is the nearest."""
    apart = distances(vectors)
    nearest, chosen = np.full(len(vectors), 2, np.float32), list[int]()
    for _ in range(min(size, len(vectors))):
        left = np.minimum(apart, nearest).sum(1).round(2)  # so that ties go to the earlier one
        left[chosen] = np.inf
        chosen.append(int(left.argmin()))
        nearest = np.minimum(nearest, apart[chosen[-1]])
    shares = np.bincount(apart[chosen].argmin(0), minlength=len(chosen)) / len(vectors)
    return list(zip(chosen, shares.tolist(), strict=True))
