"""The paper's Tables 1 to 5."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from analysis.core.tables import Column, Columns, Row, Table
from analysis.core.tally import Tally
from analysis.studies.spelling.sentences import Change
from treebank.syntax import bootstrap

PLAIN, AFFIXES, NEURAL = "plain", "affixes", "neural"
WRITTEN, CHECKED, GOLD = "written", "checked", "gold"
Condition = tuple[str, str]  # a system, and the spelling that it is given
_PLACES = {"word": "Misspelt word", "before": "Word before", "after": "Word after"}


class Task(NamedTuple):
    key: str
    title: str
    conditions: Mapping[Condition, str]
    note: str


_NEURAL = {
    (NEURAL, WRITTEN): "Neural",
    (NEURAL, CHECKED): "Neural + checker",
    (NEURAL, GOLD): "Neural + gold spelling",
}
TAGGING = Task(
    "tagging",
    "POS tagging",
    {
        (PLAIN, WRITTEN): "Baseline",
        (AFFIXES, WRITTEN): "Baseline + affixes",
        (PLAIN, CHECKED): "Baseline + checker",
        (AFFIXES, CHECKED): "Baseline + affixes + checker",
        (AFFIXES, GOLD): "Baseline + affixes + gold spelling",
        **_NEURAL,
    },
    "Every condition is scored on the tokens as written.",
)
CHUNKING = Task(
    "chunking",
    "Chunking",
    {
        (AFFIXES, WRITTEN): "Baseline",
        (AFFIXES, CHECKED): "Baseline + checker",
        (AFFIXES, GOLD): "Baseline + gold spelling",
        **_NEURAL,
    },
    "A chunk is a phrase with no phrase inside it. A token is right in its label: B-NP, I-NP or O.",
)
GAINS: dict[str, tuple[Condition, Condition]] = {
    "Gold spelling (what misspellings cost)": ((AFFIXES, WRITTEN), (AFFIXES, GOLD)),
    "The checker": ((AFFIXES, WRITTEN), (AFFIXES, CHECKED)),
    "The checker, for the baseline": ((PLAIN, WRITTEN), (PLAIN, CHECKED)),
    "Affixes, for the baseline": ((PLAIN, WRITTEN), (AFFIXES, WRITTEN)),
    "The neural model in its place": ((AFFIXES, WRITTEN), (NEURAL, WRITTEN)),
    "Gold spelling, for the neural model": ((NEURAL, WRITTEN), (NEURAL, GOLD)),
    "The checker, for the neural model": ((NEURAL, WRITTEN), (NEURAL, CHECKED)),
}


class Scores:
    """One task's counts under each condition."""

    def __init__(self, task: Task) -> None:
        self._task = task
        self._accuracy = {one: Tally("right", "wrong", "tokens") for one in task.conditions}
        self._around = {one: Tally(*_PLACES) for one in task.conditions}
        self._possible = Tally(*_PLACES)
        self._gains = {name: Tally("mended", "broken", "tokens") for name in GAINS}

    def add(
        self,
        sentence: int,
        gold: Sequence[str],
        slips: Sequence[Change],
        labels: Mapping[Condition, Sequence[str]],
    ) -> None:
        size = len(gold)
        right = {
            one: [label == wanted for label, wanted in zip(labels[one], gold, strict=True)]
            for one in self._task.conditions
            if one in labels
        }
        for one, hits in right.items():
            self._accuracy[one].add(sentence, sum(hits), size - sum(hits), size)
            self._around[one].add(sentence, *_around(hits, slips))
        self._possible.add(sentence, *_around([True] * size, slips))
        for name, (before, after) in GAINS.items():
            if before in right and after in right:
                pairs = [*zip(right[before], right[after], strict=True)]
                mended, broken = pairs.count((False, True)), pairs.count((True, False))
                self._gains[name].add(sentence, mended, broken, size)

    def tables(self, method: str) -> Iterator[Table]:
        key, title, names, note = self._task
        rows: list[Row] = [
            [
                names[one],
                tally.count("tokens"),
                tally.count("wrong"),
                tally.cell(tally.share("right", "tokens"), tally.having("wrong")),
            ]
            for one, tally in self._accuracy.items()
            if len(tally)
        ]
        columns: Columns = ["Condition", "Tokens", "Wrong", Column("Accuracy", 2, chart=True)]
        yield Table(key, title, columns, rows, f"{note} {method}")
        yield self._gains_table()
        counts = {names[one]: tally for one, tally in self._around.items() if len(tally)}
        yield Table(
            f"{key}-around",
            f"{title}: right at and beside a misspelling",
            ["Condition", *(Column(one, chart=True) for one in _PLACES.values())],
            [
                [name, *map(tally.count, _PLACES)]
                for name, tally in (counts | {"Out of": self._possible}).items()
            ],
            "A split word counts once, and is right if all its pieces are.",
        )

    def _gains_table(self) -> Table:
        rows: list[Row] = [
            [
                name,
                tally.count("mended"),
                tally.count("broken"),
                tally.difference(
                    tally.share("mended", "tokens"),
                    tally.share("broken", "tokens"),
                    [*tally.having("mended"), *tally.having("broken")],
                ),
            ]
            for name, tally in self._gains.items()
            if len(tally)
        ]
        gain = Column("Points", 2, chart=True, signed=True)
        return Table(
            f"{self._task.key}-gains",
            f"{self._task.title}: what each step adds",
            ["Step", "Tokens mended", "Tokens broken", gain],
            rows,
            "Unless a row says otherwise, the step is added to the CRF that has affixes.",
        )


def _around(right: Sequence[bool], slips: Sequence[Change]) -> tuple[int, int, int]:
    return (
        sum(all(right[slip.start : slip.end]) for slip in slips),
        sum(right[slip.start - 1] for slip in slips if slip.start),
        sum(right[slip.end] for slip in slips if slip.end < len(right)),
    )


class CheckerScores:
    def __init__(self) -> None:
        self._tallies = {name: Tally("right", "false", "missed") for name in ("Corrected", "Found")}

    def add(self, sentence: int, slips: Sequence[Change], changes: Sequence[Change]) -> None:
        for tally, parts in zip(self._tallies.values(), (3, 2), strict=True):
            gold, made = (
                {(one.start, one.end, " ".join(one.words).lower())[:parts] for one in some}
                for some in (slips, changes)
            )
            tally.add(sentence, len(gold & made), len(made - gold), len(gold - made))

    def table(self) -> Table:
        columns: Columns = [
            *("Misspellings", "True positives", "False positives", "False negatives"),
            *("Precision", "Recall", Column("F-score", chart=True)),
        ]
        note = (
            "To be corrected, a misspelling must get the annotator’s word, capitals aside. One that"
            " gets another word is found, and as a correction is both a false positive and a"
            " false negative."
        )
        rows = [_checker_row(name, tally) for name, tally in self._tallies.items()]
        return Table("checker", "The spell checker", columns, rows, note)


def _checker_row(name: str, tally: Tally) -> Row:
    right = tally["right"]
    made, gold = right + tally["false"], right + tally["missed"]
    hits, false, missed = ([*tally.having(one)] for one in ("right", "false", "missed"))
    return [
        name,
        *map(tally.count, ("right", "false", "missed")),
        tally.cell(bootstrap.share(right, made), hits + false),
        tally.cell(bootstrap.share(right, gold), hits + missed),
        tally.cell(bootstrap.f1(right, gold, made), hits + false + missed),
    ]
