"""Turns what has been submitted for one sentence into facts. No database is touched here."""

from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import datetime
from itertools import combinations
from typing import NamedTuple

from annotation.models import Gold, Revision
from scores import series as s
from scores.facts import Fact, day_of
from treebank.syntax.agreement import (
    NONE,
    ON_TOKENS,
    Comparison,
    Confusions,
    Reading,
    suffix_confusions,
)
from treebank.syntax.marks import SUFFIXES
from treebank.syntax.parseval import Rules
from treebank.syntax.tree import Tree

LENGTHS = {5: "1–5", 10: "6–10", 15: "11–15", 20: "16–20", 30: "21–30", 40: "31–40"}
LONGEST = "over 40"
_BY_HAND = (Revision.Origin.EDIT, Revision.Origin.RESTORE)


class Settled(NamedTuple):
    """A sentence and its gold."""

    sentence: int
    version: int
    document: int
    metadata: dict[str, str]
    retired: bool
    source: str
    review: str
    submission: int | None
    tree: Tree | None
    created: datetime | None
    author: int | None


class Work(NamedTuple):
    """An annotation, by its first submission. One carried over to a new sentence has none."""

    sentence: int
    annotator: int
    first: int | None
    latest: int | None
    tree: Tree
    created: datetime
    origin: str
    start: Tree | None
    seconds: float
    actions: int


class _Person(NamedTuple):
    work: Work
    reading: Reading
    start: Comparison | None  # with the tree that they started from


Entry = tuple[s.Series, str, Sequence[int]]  # a fact's series, name and counts


def facts_of(
    settled: Settled, work: Sequence[Work], primary: int | None, rules: Rules
) -> Iterator[tuple[s.Series, Fact]]:
    """`work` is in the order of the first submissions."""
    gold = Reading(settled.tree) if settled.tree and not settled.retired else None
    people = [_person(one, rules) for one in sorted(work, key=lambda w: w.annotator != primary)]
    # Each part has the time of its facts, and whom they are about.
    when = settled.created or max((one.created for one in work), default=None)
    parts = [(when, [0, 0], _of_sentence(settled, gold, people))]
    for person in people:
        own = _of_person(person, settled, gold, rules)
        parts.append((person.work.created, [person.work.annotator] * 2, own))
    for a, b in combinations([person for person in people if person.work.first], 2):
        ids = sorted([a.work.annotator, b.work.annotator])
        parts.append((max(a.work.created, b.work.created), ids, _of_pair(a, b, rules)))
    for time, (first, second), entries in parts:
        day = day_of(time) if time else 0
        for series, name, counts in entries:
            yield series, Fact(settled.sentence, settled.document, day, first, second, name, counts)


def _person(work: Work, rules: Rules) -> _Person:
    reading = Reading(work.tree)
    start = Reading(work.start).over(reading.tokens) if work.start and work.first else None
    return _Person(work, reading, Comparison(reading, start, rules) if start else None)


def _of_sentence(settled: Settled, gold: Reading | None, people: list[_Person]) -> Iterator[Entry]:
    standing = "retired" if settled.retired else settled.source or settled.review or "open"
    reading = gold or (people[0].reading if people else None)
    yield s.STANDING, standing, [len(reading.tokens) if reading else 0]
    for key, value in settled.metadata.items():
        yield s.METADATA, f"{key}\0{value}", []
    if gold:
        found = Counter(suffix for suffix, _ in gold.marks.elements())
        yield s.GOLD, "", [1, len(gold.tokens), *(found[suffix] for suffix in SUFFIXES)]


def _of_person(
    person: _Person, settled: Settled, gold: Reading | None, rules: Rules
) -> Iterator[Entry]:
    work, reading, start = person
    tokens, submitted = len(reading.tokens), bool(work.latest) and not settled.retired
    by_hand = bool(work.first) and work.origin in _BY_HAND
    tenths = round(10 * min(work.seconds, 24 * 3600))
    timed = [1, tokens, tenths, work.actions] if by_hand and tenths else [0] * 4
    yield s.WORK, "", [submitted, submitted * tokens, by_hand, *timed]
    if start:
        yield s.AGAINST_START, "", [*_parseval(start), work.start == work.tree]
    elif work.start and work.first:
        yield s.UNSCORED, "start", [1]
    unopposed = settled.source in (Gold.Source.PRIMARY, Gold.Source.LONE)
    if gold and work.first and not (unopposed and settled.author == work.annotator):
        if fitted := reading.over(gold.tokens):
            counts = _parseval(Comparison(gold, fitted, rules))
            yield s.AGAINST_GOLD, "", [*counts, *_marks(gold, fitted)]
        else:
            yield s.UNSCORED, "gold", [1]


def _of_pair(reference: _Person, other: _Person, rules: Rules) -> Iterator[Entry]:
    ours = reference.reading
    theirs = other.reading.over(ours.tokens)
    if theirs is None:
        yield s.UNSCORED, "pair", [1]
        return
    compared = Comparison(ours, theirs, rules)
    turned = reference.work.annotator > other.work.annotator
    counts = [*_parseval(compared), compared.unlabelled_matched, turned, *_marks(ours, theirs)]
    for person in (other, reference) if turned else (reference, other):
        counts += person.start.counts[:3] if person.start else [0] * 3
    length = next((name for top, name in LENGTHS.items() if len(ours.tokens) <= top), LONGEST)
    yield s.PAIRS, length, counts
    for label, found in compared.by_label().items():
        yield s.LABELS, label, found[:3]
    suffixes = suffix_confusions(ours, theirs)
    for series, confusions in (
        (s.LABEL_CONFUSIONS, compared.labels),
        (s.TAG_CONFUSIONS, Counter(compared.tags)),
        (s.SUFFIX_CONFUSIONS, suffixes),
    ):
        for pair, count in confusions.items():
            yield series, " ".join(pair), [count]
    tokens = len(ours.tokens)
    differing = sum(n for (a, b), n in suffixes.items() if a != b and {a, b} & {*ON_TOKENS})
    corrections = _corrections(ours, theirs)
    yield s.MARKS, "", [1, tokens, differing, *corrections, *_by_suffix(suffixes, turned=turned)]


def _parseval(compared: Comparison) -> list[int]:
    matched, gold, test, crossing, words, tags = compared.counts
    return [matched, gold, test, 1, compared.exact, crossing, words, tags]


def _marks(reference: Reading, other: Reading) -> list[int]:
    return [(reference.marks & other.marks).total(), reference.marks.total(), other.marks.total()]


def _corrections(ours: Reading, theirs: Reading) -> list[int]:
    if ours.corrected_tokens is None or theirs.corrected_tokens is None:
        return [0] * 4
    same = ours.corrected_tokens == theirs.corrected_tokens
    changed = not same or ours.corrected_tokens != ours.tokens
    return [1, same, changed, same and changed]


def _by_suffix(confusions: Confusions, *, turned: bool) -> list[int]:
    """How often both used each suffix, then the first of the pair, then the second."""
    both, first, second = (dict.fromkeys([*SUFFIXES, NONE], 0) for _ in range(3))
    for pair, count in confusions.items():
        ours, theirs = pair[::-1] if turned else pair
        first[ours] += count
        second[theirs] += count
        both[ours] += count * (ours == theirs)
    return [side[suffix] for side in (both, first, second) for suffix in SUFFIXES]
