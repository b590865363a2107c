"""What is counted. A series has facts: rows of counts, each about one sentence and maybe a name."""

from typing import NamedTuple

from treebank.syntax.marks import SUFFIXES


class Series(NamedTuple):
    name: str
    columns: tuple[str, ...]
    rolled_up: tuple[str, ...]  # the groupings whose totals are kept, for reading without a filter
    people: int = 0  # how many annotators a fact is about


def _each(*prefixes: str, of: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(f"{prefix}_{name}" for prefix in prefixes for name in of)


PERIODS = ("day", "week", "month")
_F1 = ("matched", "gold", "test")
_PARSEVAL = (*_F1, "comparisons", "exact", "crossing", "words", "tags")

# One fact for each sentence with a `Gold` row, named for how it stands.
STANDING = Series("standing", ("tokens",), ("name",))
# A sentence's own metadata, named “key\0value”.
METADATA = Series("metadata", (), ())
GOLD = Series("gold", ("sentences", "tokens", *SUFFIXES), ("all",))
# `by_hand` leaves out imports, and `timed` also the work for which no active time was reported.
WORK = Series(
    "work",
    ("submitted", "tokens", "by_hand", "timed", "timed_tokens", "tenths", "actions"),
    ("all", "person", "person_day", *PERIODS),
    people=1,
)
# Named for the sentence's length. `first` and `second` are the pair in the order of their ids.
PAIRS = Series(
    "pairs",
    (
        *_PARSEVAL,
        "unlabelled",
        "second_is_reference",
        *_each("marks", "first_start", "second_start", of=_F1),
    ),
    ("pair", "name", *PERIODS),
    people=2,
)
LABELS = Series("labels", _F1, ("name",), people=2)
MARKS = Series(
    "marks",
    (
        *("comparisons", "tokens", "differing_tokens", "known", "same", "changed", "same_changed"),
        *_each("both", "first", "second", of=tuple(SUFFIXES)),
    ),
    ("all", "pair"),
    people=2,
)
# Named “reference other”.
LABEL_CONFUSIONS = Series("label_confusions", ("count",), ("name",), people=2)
TAG_CONFUSIONS = Series("tag_confusions", ("count",), ("name",), people=2)
SUFFIX_CONFUSIONS = Series("suffix_confusions", ("count",), ("name",), people=2)
# Named for what could not be compared. One about a single annotator has them twice.
UNSCORED = Series("unscored", ("count",), ("name",), people=2)
AGAINST_START = Series("against_start", (*_PARSEVAL, "untouched"), ("person",), people=1)
AGAINST_GOLD = Series("against_gold", (*_PARSEVAL, *_each("marks", of=_F1)), ("person",), people=1)
# A fact for each group that the sentence is in, or for the reason why it is left out.
CORRECTION = Series("correction", _each("original", "corrected", of=_F1), ("name",))

# All but CORRECTION, which waits for a parser.
COUNTED = (
    STANDING, METADATA, GOLD, WORK, PAIRS, LABELS, MARKS, LABEL_CONFUSIONS, TAG_CONFUSIONS,
    SUFFIX_CONFUSIONS, UNSCORED, AGAINST_START, AGAINST_GOLD,
)  # fmt: skip
