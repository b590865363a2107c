"""Labelled Parseval: counts for one pair of trees, and the ratios that follow from their sums."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import accumulate, compress, zip_longest
from typing import NamedTuple

from treebank.syntax.scheme import Scheme
from treebank.syntax.tree import EMPTY_TAG, WRAPPERS, Tree, category

Bracket = tuple[str, int, int]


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
        if node.children:
            start = len(leaves)
            _flatten(node.children, leaves, phrases)
            phrases.append((node.label, start, len(leaves)))
        else:
            leaves.append(node)


def score(reference: Tree, test: Tree, rules: Rules) -> Counts:
    """Score one sentence. The reference's tags decide what is punctuation in both trees."""
    gold, found = flatten(reference), flatten(test)
    words = [
        [leaf.word for leaf in flat.leaves if leaf.label != EMPTY_TAG] for flat in (gold, found)
    ]
    if words[0] != words[1]:
        pair = next(pair for pair in zip_longest(*words) if pair[0] != pair[1])
        wanted, got = (f"“{word}”" if word else "the end" for word in pair)
        raise UnscorableError(f"the words differ: {wanted} against {got}")
    kept = [category(leaf.label) not in rules.deleted for leaf in gold.leaves]
    verdicts = (
        keep for keep, leaf in zip(kept, gold.leaves, strict=True) if leaf.label != EMPTY_TAG
    )
    found_kept = [leaf.label != EMPTY_TAG and next(verdicts) for leaf in found.leaves]
    pairs = zip(compress(gold.leaves, kept), compress(found.leaves, found_kept), strict=True)
    tags = [a.label == b.label or category(a.label) == category(b.label) for a, b in pairs]
    return compare(brackets(gold, kept, rules), brackets(found, found_kept, rules), tags)


def brackets(flat: Flat, kept: Sequence[bool], rules: Rules) -> list[Bracket]:
    """The brackets that count, as spans of the kept words."""
    place = [0, *accumulate(kept)]
    return [
        (rules.same_label.get(name, name) if rules.labelled else "", place[start], place[end])
        for label, start, end in flat.phrases
        if place[start] < place[end] and (name := category(label)) not in rules.deleted
    ]


def compare(gold: Sequence[Bracket], test: Sequence[Bracket], right_tags: Sequence[bool]) -> Counts:
    unmatched = dict(Counter(gold))
    matched = crossing = 0
    for bracket in test:
        if unmatched.get(bracket):
            unmatched[bracket] -= 1
            matched += 1
            continue
        _, start, end = bracket
        for _, left, right in gold:
            if left < start < right < end or start < left < end < right:
                crossing += 1
                break
    return Counts(matched, len(gold), len(test), crossing, len(right_tags), sum(right_tags))
