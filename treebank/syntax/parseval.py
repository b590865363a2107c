"""Labelled Parseval: counts for one pair of trees, and the ratios that follow from their sums."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import accumulate, compress, zip_longest
from operator import itemgetter
from typing import NamedTuple, TypeVar

from treebank.syntax.scheme import Scheme
from treebank.syntax.tree import EMPTY_TAG, WRAPPERS, Tree, category

Bracket = tuple[str, int, int]
T = TypeVar("T")
_LABEL = itemgetter(0)  # the inner loops index trees, which is quicker than naming their fields


class Counts(NamedTuple):
    matched: int = 0
    gold: int = 0
    test: int = 0
    crossing: int = 0  # test brackets that cross a gold one
    words: int = 0
    tags: int = 0  # words with the gold tag

    @property
    def precision(self) -> float:
        return percent(self.matched, self.test)

    @property
    def recall(self) -> float:
        return percent(self.matched, self.gold)

    @property
    def f1(self) -> float:
        return percent(2 * self.matched, self.gold + self.test)

    @property
    def tagging(self) -> float:
        return percent(self.tags, self.words)


def percent(part: float, whole: float) -> float:
    return 100 * part / whole if whole else 0.0


def total(counts: Iterable[Counts]) -> Counts:
    return Counts(*map(sum, zip(*counts, strict=True)))


class UnscorableError(ValueError):
    """The two trees are not over the same words."""


class _ByLabel(dict[str, T]):
    """A function of a label, worked out once for each."""

    def __init__(self, function: Callable[[str], T]) -> None:
        self.function = function

    def __missing__(self, label: str) -> T:
        return self.setdefault(label, self.function(label))


@dataclass(frozen=True)
class Rules:
    """`deleted` holds both the tags of the words to leave out and the labels that do not count."""

    deleted: frozenset[str]
    same_label: Mapping[str, str] = field(default_factory=dict)
    labelled: bool = True

    @classmethod
    def of(cls, *schemes: Scheme) -> "Rules":
        punctuation = {tag for scheme in schemes for tag in scheme.punctuation}
        groups = [group for scheme in schemes for group in scheme.equivalent_labels]
        same = {label: group[0] for group in groups for label in group[1:]}
        return cls(frozenset({*WRAPPERS, EMPTY_TAG, *punctuation}), same)

    @cached_property
    def counts_word(self) -> Mapping[str, bool]:
        return _ByLabel(lambda tag: category(tag) not in self.deleted)

    @cached_property
    def counts_as(self) -> Mapping[str, str | None]:
        """The name under which a phrase label counts, or None if it does not."""
        return _ByLabel(self._name)

    def _name(self, label: str) -> str | None:
        if (name := category(label)) in self.deleted:
            return None
        return self.same_label.get(name, name) if self.labelled else ""

    def describe(self) -> str:
        left_out = " ".join(sorted(self.deleted - WRAPPERS - {EMPTY_TAG}))
        same = "".join(f"; {label} counts as {other}" for label, other in self.same_label.items())
        return (
            "labelled brackets, without the root, function tags and empty elements; words that the"
            f" reference tags {left_out} are left out{same}"
        )


class Flat(NamedTuple):
    """A tree's leaves, and its phrases as spans of leaves."""

    leaves: list[Tree]
    phrases: list[Bracket]


def flatten(*trees: Tree) -> Flat:
    flat = Flat([], [])
    _flatten(trees, *flat)
    return flat


def _flatten(nodes: Sequence[Tree], leaves: list[Tree], phrases: list[Bracket]) -> None:
    for node in nodes:
        if children := node[1]:
            start = len(leaves)
            _flatten(children, leaves, phrases)
            phrases.append((node[0], start, len(leaves)))
        else:
            leaves.append(node)


def score(reference: Tree, test: Tree, rules: Rules) -> Counts:
    """Score one sentence. The reference's tags decide what is punctuation in both trees."""
    return score_flat(flatten(reference), flatten(test), rules)


def score_flat(gold: Flat, found: Flat, rules: Rules) -> Counts:
    kept = list(map(rules.counts_word.__getitem__, map(_LABEL, gold.leaves)))
    if gold.leaves == found.leaves:  # as with gold tags
        found_kept, tags = kept, [True] * sum(kept)
    else:
        found_kept = _kept_alike(gold.leaves, found.leaves, kept)
        pairs = zip(compress(gold.leaves, kept), compress(found.leaves, found_kept), strict=True)
        tags = [a[0] == b[0] or category(a[0]) == category(b[0]) for a, b in pairs]
    return compare(brackets(gold, kept, rules), brackets(found, found_kept, rules), tags)


def _kept_alike(gold: list[Tree], test: list[Tree], kept: list[bool]) -> list[bool]:
    """Which of the test leaves count, given which of the gold ones do."""
    words = [[leaf[2] for leaf in side if leaf[0] != EMPTY_TAG] for side in (gold, test)]
    if words[0] != words[1]:
        pair = next(pair for pair in zip_longest(*words) if pair[0] != pair[1])
        wanted, got = (f"“{word}”" if word else "the end" for word in pair)
        raise UnscorableError(f"the words differ: {wanted} against {got}")
    if len(gold) == len(test) == len(words[0]):
        return kept
    verdicts = (keep for keep, leaf in zip(kept, gold, strict=True) if leaf.label != EMPTY_TAG)
    return [leaf.label != EMPTY_TAG and next(verdicts) for leaf in test]


def brackets(flat: Flat, kept: Sequence[bool], rules: Rules) -> list[Bracket]:
    """The brackets that count, as spans of the kept words."""
    place, names = [0, *accumulate(kept)], rules.counts_as
    return [
        (name, left, right)
        for label, start, end in flat.phrases
        if (left := place[start]) < (right := place[end]) and (name := names[label]) is not None
    ]


def compare(gold: Sequence[Bracket], test: Sequence[Bracket], right_tags: Sequence[bool]) -> Counts:
    unmatched, extra = list(gold), []
    for bracket in test:  # both are in the same order, so a match is near the front
        if bracket in unmatched:
            unmatched.remove(bracket)
        else:
            extra.append(bracket)
    crossing = 0
    for _, start, end in extra:  # a matched bracket is in both trees, and so crosses neither
        for _, left, right in unmatched:
            if left < start < right < end or start < left < end < right:
                crossing += 1
                break
    matched = len(test) - len(extra)
    return Counts(matched, len(gold), len(test), crossing, len(right_tags), sum(right_tags))
