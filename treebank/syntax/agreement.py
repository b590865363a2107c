"""Two trees of one sentence, compared in detail: which brackets, tags and error marks differ."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple

import numpy as np

from treebank.syntax import marks, parseval
from treebank.syntax.bootstrap import Floats, ratio
from treebank.syntax.errors import InputError
from treebank.syntax.parseval import Bracket, Counts, Rules
from treebank.syntax.recut import retokenise
from treebank.syntax.tree import EMPTY_TAG, Tree, category, rewrite

NONE = "(none)"  # no label can hold a bracket
ON_TOKENS = "XWSCBI"  # D stands in a gap between tokens, and M on the sentence
Confusions = Counter[tuple[str, str]]  # the reference's choice, then the other's


class Reading:
    """A marked tree, with all that comparing needs worked out once."""

    def __init__(self, tree: Tree) -> None:
        self.tree = tree
        original = marks.original(tree)
        self.flat = parseval.flatten(*[original] if original else [])
        if original and any(leaf.label == EMPTY_TAG for leaf in self.flat.leaves):
            bare = rewrite(original, lambda node: [node] if node.label != EMPTY_TAG else [])
            self.flat = parseval.flatten(*bare)
        self.tokens = [str(leaf.word) for leaf in self.flat.leaves]

    @cached_property
    def marks(self) -> Counter[tuple[str, int]]:
        return marks.placed_marks(self.tree)

    @cached_property
    def corrected_tokens(self) -> list[str] | None:
        """None if the tree has suffixes without their corrected forms."""
        try:
            return marks.tokens(marks.corrected(self.tree)) if self.marks else self.tokens
        except InputError:
            return None

    def over(self, tokens: list[str]) -> "Reading | None":
        """This tree, carried over to other tokens. None if they spell something else."""
        if tokens == self.tokens:
            return self
        try:
            return Reading(retokenise(self.tree, tokens))
        except InputError:
            return None


class Comparison:
    """Parseval of two readings over the same tokens, in the original view."""

    def __init__(self, reference: Reading, other: Reading, rules: Rules) -> None:
        kept = [rules.counts_word[leaf.label] for leaf in reference.flat.leaves]
        leaves = zip(reference.flat.leaves, other.flat.leaves, kept, strict=True)
        self.tags = [(category(a.label), category(b.label)) for a, b, keep in leaves if keep]
        self.gold = parseval.brackets(reference.flat, kept, rules)
        self.test = parseval.brackets(other.flat, kept, rules)
        self.counts = parseval.compare(self.gold, self.test, [a == b for a, b in self.tags])

    @property
    def exact(self) -> bool:
        return self.counts.matched == self.counts.gold == self.counts.test

    @cached_property
    def labels(self) -> Confusions:
        """Each bracket with the other tree's over the same words, of its own label if possible."""
        gold, test = Counter(self.gold), Counter(self.test)
        found = Counter((label, label) for label, _, _ in (gold & test).elements())
        spare = _by_span((test - gold).elements())
        for label, start, end in (gold - test).elements():
            rivals = spare[start, end]
            found[label, rivals.pop(0) if rivals else NONE] += 1
        found.update((NONE, label) for rivals in spare.values() for label in rivals)
        return found

    @property
    def unlabelled_matched(self) -> int:
        return sum(n for pair, n in self.labels.items() if NONE not in pair)

    def by_label(self) -> dict[str, Counts]:
        gold, test = (Counter(one[0] for one in side) for side in (self.gold, self.test))
        return {
            label: Counts(self.labels[label, label], gold[label], test[label])
            for label in gold | test
        }


def _by_span(brackets: Iterable[Bracket]) -> defaultdict[tuple[int, int], list[str]]:
    labels = defaultdict(list)
    for label, start, end in brackets:
        labels[start, end].append(label)
    return labels


def suffix_confusions(reference: Reading, other: Reading) -> Confusions:
    """The suffixes at each token, gap and sentence that either tree marks."""
    ours, theirs = (
        {
            ("token" if suffix in ON_TOKENS else suffix, 0 if suffix == "M" else at): suffix
            for suffix, at in reading.marks
        }
        for reading in (reference, other)
    )
    return Counter((ours.get(place, NONE), theirs.get(place, NONE)) for place in ours | theirs)


class Choices(NamedTuple):
    """How two people marked some places. `first` and `second` have a row for each suffix."""

    places: Floats
    differing: Floats
    first: Floats
    second: Floats


def kappa(*kinds: Choices) -> Floats:
    """Cohen's κ: 1 less the differences over those that chance would give, with chance reckoned
    within each kind of place. NaN if nobody marked anything.

    >>> places, differing, first, second = map(np.array, ([50], [15], [[25]], [[30]]))
    >>> kappa(Choices(places, differing, first, second)).round(2).tolist()
    [0.4]
    """
    observed = np.sum([kind.differing for kind in kinds], 0)
    expected = np.sum([_differing_by_chance(kind) for kind in kinds], 0)
    return (1 - ratio(observed, expected)).clip(-1, 1)


def _differing_by_chance(kind: Choices) -> Floats:
    first, second = kind.first.sum(0), kind.second.sum(0)
    both_marked, alike = first * second, (kind.first * kind.second).sum(0)
    return first + second - ratio(both_marked + alike, kind.places)  # type: ignore[no-any-return]
