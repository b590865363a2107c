"""The Parseval report on two files of trees, laid out as EVALB's."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from treebank.syntax import bootstrap
from treebank.syntax.errors import InputError
from treebank.syntax.evalb import Parameters
from treebank.syntax.parseval import Counts, Rules, UnscorableError, percent, score, total
from treebank.syntax.tree import EMPTY_TAG, ROOT, Tree

SCORED, ERROR, SKIPPED = 0, 1, 2
_RULE = "=" * 76
_HEADING = """\
  Sent.                        Matched  Bracket   Cross        Correct Tag
 ID  Len.  Stat. Recal  Prec.  Bracket gold test Bracket Words  Tags Accracy"""


class Row(NamedTuple):
    number: int
    length: int
    status: int
    counts: Counts
    cause: str = ""


@dataclass(frozen=True)
class Report:
    rows: list[Row]
    settings: str
    cutoff: int = 40

    def as_data(self) -> dict[str, Any]:
        scored: Counter[tuple[int, ...]] = Counter(
            row.counts[:3] for row in self.rows if row.status == SCORED
        )
        estimate = bootstrap.f1_estimates(scored)[0] if scored else None
        return {
            **_summary(self.rows),
            "f1_interval": estimate[1:] if estimate and estimate.low is not None else None,
            "settings": f"{self.settings}; {bootstrap.METHOD}",
            "unscored": [{"sentence": r.number, "cause": r.cause} for r in self.rows if r.status],
            "by_sentence": [
                {"sentence": r.number, "length": r.length, "status": r.status, **r.counts._asdict()}
                for r in self.rows
            ],
        }

    def as_lines(self) -> Iterator[str]:
        data = self.as_data()
        yield from (_HEADING, _RULE)
        for number, length, status, c, _ in self.rows:
            yield (
                f"{number:4}  {length:3}    {status}  {c.recall:6.2f} {c.precision:6.2f}   "
                f"{c.matched:3}    {c.gold:3}  {c.test:3}    {c.crossing:3}   {c.words:4}  "
                f"{c.tags:4}   {c.tagging:6.2f}"
            )
        c = total(row.counts for row in self.rows if row.status == SCORED)
        yield _RULE
        yield (
            f"{'':16}{c.recall:6.2f} {c.precision:6.2f} {c.matched:6} {c.gold:5} {c.test:5}  "
            f"{c.crossing:5}  {c.words:5} {c.tags:5}   {c.tagging:6.2f}"
        )
        yield "=== Summary ==="
        short = _summary([row for row in self.rows if row.length <= self.cutoff])
        for title, summary in ("All", data), (f"len<={self.cutoff}", short):
            yield f"\n-- {title} --"
            for key, name in _SUMMARY_NAMES.items():
                value = summary[key]
                yield f"{name:26}= {value:6{'.2f' if isinstance(value, float) else 'd'}}"
        yield ""
        if data["f1_interval"]:
            yield "F1 interval: {:.2f} to {:.2f}".format(*data["f1_interval"])
        yield f"Settings: {data['settings']}"
        yield from (f"Not scored: sentence {r.number}: {r.cause}" for r in self.rows if r.status)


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


def _summary(rows: Sequence[Row]) -> dict[str, float]:
    scored = [row.counts for row in rows if row.status == SCORED]
    sums, n = total(scored), len(scored)
    return {
        "f1": sums.f1,
        "precision": sums.precision,
        "recall": sums.recall,
        "sentences": n,
        "total_sentences": len(rows),
        "errors": sum(row.status == ERROR for row in rows),
        "skipped": sum(row.status == SKIPPED for row in rows),
        "exact_match": percent(sum(c.matched == c.gold == c.test for c in scored), n),
        "average_crossing": sums.crossing / n if n else 0.0,
        "no_crossing": percent(sum(c.crossing == 0 for c in scored), n),
        "two_or_less_crossing": percent(sum(c.crossing <= 2 for c in scored), n),
        "tagging_accuracy": sums.tagging,
    }


def report(
    pairs: Iterable[tuple[Sequence[Tree], Sequence[Tree]]], method: Rules | Parameters
) -> Report:
    """Score each pair of a reference and a test sentence. A sentence without a tree is skipped."""
    evalb = method if isinstance(method, Parameters) else None
    rules = method.rules if isinstance(method, Parameters) else method
    no_length = evalb.no_length if evalb else {EMPTY_TAG}
    rows: list[Row] = []
    errors = 0
    for number, (gold, test) in enumerate(pairs, 1):
        reference = Tree(ROOT, tuple(gold))
        tags = [leaf.label for leaf in reference.leaves()]
        length = len([tag for tag in tags if tag not in no_length])
        status, cause = SKIPPED, f"there is no {'test' if gold else 'reference'} tree"
        try:
            if evalb and any(leaf.label not in rules.deleted for t in test for leaf in t.leaves()):
                rows.append(Row(number, length, SCORED, evalb.score(gold, test)))
                continue
            if evalb and test:
                cause = "the test tree has only deleted words"
            elif gold and test:
                rows.append(
                    Row(number, length, SCORED, score(reference, Tree(ROOT, tuple(test)), rules))
                )
                continue
        except UnscorableError as error:
            status, cause, errors = ERROR, str(error), errors + 1
            if evalb and errors > evalb.max_errors + 1:  # EVALB's own count
                raise InputError(f"sentence {number}: {cause}; that is past MAX_ERROR") from error
        words = sum(tag not in rules.deleted for tag in tags)
        rows.append(Row(number, length, status, Counts(words=words), cause))
    if evalb:
        return Report(rows, "EVALB's method with the given parameter file", evalb.cutoff)
    return Report(rows, rules.describe())
