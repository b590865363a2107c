"""The figures that follow from a series' sums. Each is a function, so that it can be resampled."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

import numpy as np

from treebank.syntax.agreement import ON_TOKENS, Choices, kappa
from treebank.syntax.bootstrap import Floats, f1, ratio, share

Sums = Mapping[str, Floats]  # by column: over resamples, or for each sentence


class Measure(NamedTuple):
    key: str
    title: str
    of: Callable[[Sums, str], Floats] | None  # from sums and their cell. None: not from sentences
    digits: int = 1
    estimated: bool = True  # or else a plain count
    high_is_bad: bool = False
    top: float | None = 100  # where its scale ends
    otherwise: str = "nothing to count"


def count(key: str, title: str, column: str = "") -> Measure:
    return Measure(key, title, lambda s, _: s[column or key], 0, False, True, None)


def given(key: str, title: str, top: float | None = None) -> Measure:
    return Measure(key, title, None, 0, False, top=top, otherwise="–")


def percent(
    key: str, title: str, part: str, whole: str, otherwise: str = "nothing to count"
) -> Measure:
    return Measure(key, title, lambda s, _: share(s[part], s[whole]), otherwise=otherwise)


def f1_of(key: str, title: str, prefix: str, otherwise: str = "nothing to count") -> Measure:
    return Measure(key, title, lambda s, _: _f1(s, prefix), otherwise=otherwise)


def _f1(s: Sums, prefix: str) -> Floats:
    return f1(s[f"{prefix}matched"], s[f"{prefix}gold"], s[f"{prefix}test"])


def _hourly(key: str, title: str, column: str, digits: int) -> Measure:
    def rate(s: Sums, _: str) -> Floats:
        return ratio(36_000 * s[column], s["tenths"])

    return Measure(key, title, rate, digits, top=None, otherwise="not timed")


F1 = f1_of("brackets", "F1", "")
PRECISION = percent("precision", "Precision", "matched", "test")
RECALL = percent("recall", "Recall", "matched", "gold")
EXACT = percent("exact_match", "Exact match", "exact", "comparisons")
TAGGING = percent("tagging_accuracy", "POS accuracy", "tags", "words")
CROSSING = Measure(
    "average_crossing",
    "Crossing brackets a sentence",
    lambda s, _: ratio(s["crossing"], s["comparisons"]),
    digits=2,
    high_is_bad=True,
    top=None,
)
UNLABELLED = (
    Measure("unlabelled_f1", "F1", lambda s, _: f1(s["unlabelled"], s["gold"], s["test"])),
    percent("unlabelled_precision", "Precision", "unlabelled", "test"),
    percent("unlabelled_recall", "Recall", "unlabelled", "gold"),
)
MARK_F1 = f1_of("marks", "Error-mark F1", "marks_", "no marks")
STARTS = tuple(
    f1_of(f"{who}_start", f"The {who} against their start", f"{who}_start_", "no start")
    for who in ("first", "second")
)
TIMES = Measure("count", "Count", lambda s, _: s["count"], 0, high_is_bad=True, top=None)

PACE = (
    _hourly("sentences_per_hour", "Sentences an hour", "timed", 1),
    _hourly("tokens_per_hour", "Tokens an hour", "timed_tokens", 0),
    Measure(
        "actions",
        "Actions a sentence",
        lambda s, _: ratio(s["actions"], s["timed"]),
        high_is_bad=True,
        top=None,
        otherwise="not timed",
    ),
    Measure("hours", "Active hours", lambda s, _: s["tenths"] / 36_000, 2, False, True, None),
)

CORRECTION = (
    f1_of("original", "F1 on the original", "original_"),
    f1_of("corrected", "F1 on the correction", "corrected_"),
    Measure(
        "difference",
        "Difference",
        lambda s, _: _f1(s, "corrected_") - _f1(s, "original_"),
        high_is_bad=True,
        top=None,
    ),
)

# In these, the cell is a suffix.
SUFFIX_COUNT = Measure("count", "Count", lambda s, suffix: s[suffix], 0, False, True, None)
SUFFIX_RATE = Measure(
    "rate",
    "Per 100 tokens (M: sentences)",
    lambda s, suffix: ratio(100 * s[suffix], s["sentences" if suffix == "M" else "tokens"]),
    digits=2,
    high_is_bad=True,
    top=None,
)
SUFFIX_USES = Measure(
    "count", "Marks", lambda s, x: s[f"first_{x}"] + s[f"second_{x}"], 0, False, True, None
)
SUFFIX_F1 = Measure(
    "marks",
    "F1",
    lambda s, x: f1(s[f"both_{x}"], s[f"first_{x}"], s[f"second_{x}"]),
    otherwise="no marks",
)


def _choices(s: Sums, suffixes: str) -> Choices:
    """D can stand in each gap, M on each sentence, and the others on each token."""
    places = {"D": s["tokens"] + s["comparisons"], "M": s["comparisons"]}.get(suffixes, s["tokens"])
    first, second = (np.array([s[f"{who}_{x}"] for x in suffixes]) for who in ("first", "second"))
    if suffixes == ON_TOKENS:
        return Choices(places, s["differing_tokens"], first, second)
    return Choices(places, first[0] + second[0] - 2 * s[f"both_{suffixes}"], first, second)


SUFFIX_KAPPA = Measure(
    "kappa", "Cohen’s κ", lambda s, x: kappa(_choices(s, x)), 2, top=1, otherwise="no marks"
)
KAPPA = SUFFIX_KAPPA._replace(
    of=lambda s, _: kappa(*(_choices(s, kind) for kind in (ON_TOKENS, "D", "M")))
)
