"""Nodes as spans of characters, so that trees with different tokens and sentences compare."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from treebank.syntax.parseval import Rules
from treebank.syntax.query.arrays import Hashes, Ints, Mask, mixed
from treebank.syntax.query.forest import Forest


class Spans(NamedTuple):
    """Half-open, in the characters of tokens, so that white space is never counted."""

    start: Ints
    end: Ints
    key: Hashes  # the same for two that match

    def only(self, chosen: Mask | Ints) -> "Spans":
        return Spans(self.start[chosen], self.end[chosen], self.key[chosen])

    def among(self, others: "Spans") -> Mask:
        """Which of these the others have too. Each of the others matches one at most."""
        order, theirs = np.argsort(self.key), np.sort(others.key)
        keys = self.key[order]
        copy = np.arange(len(keys)) - keys.searchsorted(keys)
        found = np.empty(len(keys), bool)
        found[order] = copy < theirs.searchsorted(keys, "right") - theirs.searchsorted(keys)
        return found


def joined(parts: Sequence[Spans]) -> Spans:
    """A span still matches only one of its own kind, as its key holds that."""
    return Spans(*map(np.concatenate, zip(NO_SPANS, *parts, strict=True)))


NO_SPANS = Spans(np.zeros(0, np.int64), np.zeros(0, np.int64), np.zeros(0, np.uint64))


def visible_length(token: str) -> int:
    if token.isprintable() and " " not in token:
        return len(token)
    return sum(char.isprintable() and char != " " for char in token) or 1


class Placed:
    """A plain forest whose tokens spell some text. With a `reference` over the same text, it is
    the reference's tags that say what is punctuation, as in Parseval."""

    def __init__(self, forest: Forest, reference: "Placed | None" = None) -> None:
        self.forest, self.rules = forest, Rules.of(forest.scheme)
        texts = forest.vocabulary.texts
        self.words, symbols = forest.tokens
        self.lengths = np.array([*map(visible_length, texts)])[symbols]
        self._before = np.append(0, self.lengths.cumsum())[forest.words_before]
        if reference:
            self._counted: Ints = reference._counted
        else:
            counts = np.array([text not in self.rules.deleted for text in texts])
            self._counted = self.running(counts[forest.symbol[self.words - 1]])

    def running(self, tokens: Mask) -> Ints:
        """At each offset, how many of the characters before it are in the chosen tokens."""
        return np.append(0, tokens.repeat(self.lengths).cumsum())

    def exact(self, nodes: Ints, kind: str = "") -> Spans:
        start, end = self._before[nodes], self._before[self.forest.end[nodes]]
        return spans(start, end, kind)

    def loose(self, nodes: Ints, kind: str = "") -> Spans:
        """These match wherever the punctuation at their edges goes, unless they hold no more."""
        start, end, key = self.exact(nodes, kind)
        left, right = self._counted[start], self._counted[end]
        return Spans(start, end, np.where(left < right, ~spans(left, right, kind).key, key))

    def tags(self) -> dict[str, Spans]:
        names = {text: text for text in self.forest.vocabulary.texts}
        return {k: self.exact(nodes, k) for k, nodes in self._named(self.words - 1, names).items()}

    def phrases(self) -> dict[str, Spans]:
        """Those that Parseval counts."""
        forest = self.forest
        inner = np.flatnonzero(forest.end[:-1] - np.arange(forest.size) > 2)
        start, end, _ = self.exact(inner)
        inner = inner[self._counted[start] < self._counted[end]]
        found = self._named(inner, self.rules.counts_as)
        return {name: self.loose(nodes, name) for name, nodes in found.items()}

    def sentence_of(self, offsets: Ints) -> Ints:
        return self._before[self.forest.roots].searchsorted(offsets, "right") - 1

    def _named(self, nodes: Ints, names: Mapping[str, str | None]) -> dict[str, Ints]:
        symbols, found = self.forest.symbol[nodes], dict[str, Ints]()
        for symbol in np.unique(symbols).tolist():
            if name := names[self.forest.vocabulary.texts[symbol]]:
                found[name] = np.append(found.get(name, nodes[:0]), nodes[symbols == symbol])
        return found


def spans(start: Ints, end: Ints, kind: str = "") -> Spans:
    return Spans(start, end, mixed(np.full(len(start), hash(kind)), start, end))
