"""The Parseval report on two files of trees, laid out as EVALB's, and written as it is made."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from treebank.syntax import bootstrap
from treebank.syntax.errors import InputError
from treebank.syntax.evalb import Parameters
from treebank.syntax.parseval import Counts, Rules, UnscorableError, flatten, percent, score_flat
from treebank.syntax.tree import EMPTY_TAG, Tree

SCORED, ERROR, SKIPPED = 0, 1, 2
_RULE = "=" * 76
_HEADING = """\
  Sent.                        Matched  Bracket   Cross        Correct Tag
 ID  Len.  Stat. Recal  Prec.  Bracket gold test Bracket Words  Tags Accracy"""
_ROW = "%4d  %3d    %d  %6.2f %6.2f   %3d    %3d  %3d    %3d   %4d  %4d   %6.2f\n"
_JSON_ROW = "{%s}" % ", ".join(  # noqa: UP031
    f'"{key}": %d' for key in ("sentence", "length", "status", *Counts._fields)
)
_SUMMARY_NAMES = {
    "total_sentences": "Number of sentence",
    "errors": "Number of Error sentence",
    "skipped": "Number of Skip  sentence",
    "sentences": "Number of Valid sentence",
    "recall": "Bracketing Recall",
    "precision": "Bracketing Precision",
    "f1": "Bracketing FMeasure",
    "exact_match": "Complete match",
    "average_crossing": "Average crossing",
    "no_crossing": "No crossing",
    "two_or_less_crossing": "2 or less crossing",
    "tagging_accuracy": "Tagging accuracy",
}


Pairs = Iterable[tuple[Sequence[Tree], Sequence[Tree]]]


class Row(NamedTuple):
    number: int
    length: int
    status: int
    counts: Counts
    cause: str = ""


class _Totals:
    """What the rows come to. Sentences with the same counts are kept once."""

    def __init__(self) -> None:
        self.unscored: list[Row] = []
        self.brackets: Counter[tuple[int, ...]] = Counter()  # matched, gold, test and crossing
        self.words = self.tags = 0

    def add(self, row: Row) -> None:
        if row.status == SCORED:
            counts = row.counts
            self.brackets[counts[:4]] += 1
            self.words += counts.words
            self.tags += counts.tags
        else:
            self.unscored.append(row)

    def sums(self) -> Counts:
        summed = (sum(row[at] * n for row, n in self.brackets.items()) for at in range(4))
        return Counts(*summed)._replace(words=self.words, tags=self.tags)

    def summary(self) -> dict[str, float]:
        sums, n, rows = self.sums(), self.brackets.total(), self.brackets.items()
        return {
            "f1": sums.f1,
            "precision": sums.precision,
            "recall": sums.recall,
            "sentences": n,
            "total_sentences": n + len(self.unscored),
            "errors": sum(row.status == ERROR for row in self.unscored),
            "skipped": sum(row.status == SKIPPED for row in self.unscored),
            "exact_match": percent(sum(k for c, k in rows if c[0] == c[1] == c[2]), n),
            "average_crossing": sums.crossing / n if n else 0.0,
            "no_crossing": percent(sum(k for c, k in rows if c[3] == 0), n),
            "two_or_less_crossing": percent(sum(k for c, k in rows if c[3] <= 2), n),
            "tagging_accuracy": sums.tagging,
        }

    def conclusion(self, method: Rules | Parameters) -> dict[str, Any]:
        if not self.brackets:
            first = f"; in the first, {self.unscored[0].cause}" if self.unscored else ""
            raise InputError(f"no sentence can be scored{first}")
        scored: Counter[tuple[int, ...]] = Counter()
        for counts, n in self.brackets.items():
            scored[counts[:3]] += n
        (estimate,) = bootstrap.f1_estimates(scored)
        return {
            **self.summary(),
            "f1_interval": estimate[1:] if estimate and estimate.low is not None else None,
            "settings": f"{method.describe()}; {bootstrap.METHOD}",
            "unscored": [{"sentence": row.number, "cause": row.cause} for row in self.unscored],
        }


def as_json(pairs: Pairs, method: Rules | Parameters) -> Iterator[str]:
    totals = _Totals()
    yield '{"by_sentence": ['
    for row in _rows(pairs, method):
        totals.add(row)
        yield ", " * (row.number > 1) + _JSON_ROW % (*row[:3], *row.counts)
    yield f"], {json.dumps(totals.conclusion(method), ensure_ascii=False)[1:]}\n"


def as_text(pairs: Pairs, method: Rules | Parameters) -> Iterator[str]:
    cutoff = method.cutoff if isinstance(method, Parameters) else 40
    totals, short = _Totals(), _Totals()
    yield f"{_HEADING}\n{_RULE}\n"
    for row in _rows(pairs, method):
        totals.add(row)
        if row.length <= cutoff:
            short.add(row)
        c = row.counts
        yield _ROW % (*row[:3], c.recall, c.precision, *c, c.tagging)
    conclusion, c = totals.conclusion(method), totals.sums()
    yield (
        f"{_RULE}\n{'':16}{c.recall:6.2f} {c.precision:6.2f} {c.matched:6} {c.gold:5} {c.test:5}  "
        f"{c.crossing:5}  {c.words:5} {c.tags:5}   {c.tagging:6.2f}\n=== Summary ===\n"
    )
    for title, summary in ("All", conclusion), (f"len<={cutoff}", short.summary()):
        yield f"\n-- {title} --\n"
        for key, name in _SUMMARY_NAMES.items():
            value = summary[key]
            yield f"{name:26}= {value:6{'.2f' if isinstance(value, float) else 'd'}}\n"
    yield "\n"
    if conclusion["f1_interval"]:
        yield "F1 interval: {:.2f} to {:.2f}\n".format(*conclusion["f1_interval"])
    yield f"Settings: {conclusion['settings']}\n"
    yield from (f"Not scored: sentence {row.number}: {row.cause}\n" for row in totals.unscored)


def _rows(pairs: Pairs, method: Rules | Parameters) -> Iterator[Row]:
    """Score each pair of a reference and a test sentence. A sentence without a tree is skipped."""
    evalb = method if isinstance(method, Parameters) else None
    rules = method.rules if isinstance(method, Parameters) else method
    no_length = evalb.no_length if evalb else {EMPTY_TAG}
    errors = 0
    for number, (gold, test) in enumerate(pairs, 1):
        reference, found = flatten(*gold), flatten(*test)
        tags = [leaf[0] for leaf in reference.leaves]
        length = len(tags) - sum(map(tags.count, no_length))
        try:
            if evalb and any(leaf.label not in rules.deleted for leaf in found.leaves):
                yield Row(number, length, SCORED, evalb.score(reference, found))
                continue
            if not evalb and gold and test:
                yield Row(number, length, SCORED, score_flat(reference, found, rules))
                continue
            status, cause = SKIPPED, f"there is no {'test' if gold else 'reference'} tree"
            if evalb and test:
                cause = "the test tree has only deleted words"
        except UnscorableError as error:
            status, cause, errors = ERROR, str(error), errors + 1
            if evalb and errors > evalb.max_errors + 1:  # EVALB's own count
                raise InputError(f"sentence {number}: {cause}; that is past MAX_ERROR") from error
        words = sum(tag not in rules.deleted for tag in tags)
        yield Row(number, length, status, Counts(words=words), cause)
