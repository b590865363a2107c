"""L2SCA for each document and group, and how far a parser's trees can be trusted for it."""

from collections.abc import Iterator, Sequence
from math import atanh, isclose, sqrt, tanh

import numpy as np

from analysis.core.corpus import Corpus, Item
from analysis.core.parses import Model
from analysis.core.progress import Progress
from analysis.core.settings import GroupBy, Parsers
from analysis.core.study import Study, need
from analysis.core.tables import Cell, Column, Columns, Row, Table
from analysis.core.tally import LEAST, Tally
from analysis.studies.learner.spans import Placed, joined
from analysis.studies.learner.texts import VIEW, Text, items_in, texts_of, tree_in
from treebank.syntax import complexity, marks
from treebank.syntax.bootstrap import Floats, f1, ratio
from treebank.syntax.complexity import MEASURES, PATTERNS, STRUCTURES
from treebank.syntax.query.arrays import Ints
from treebank.syntax.query.matcher import Matcher

_ALL_FIGURES: Columns = [*STRUCTURES, *(Column(name, 3) for name in MEASURES)]
_NOT_ENGLISH = Table("measures", "Measures", ["Measure"], [], f"{complexity.ENGLISH_ONLY}.")


def measure(corpus: Corpus, progress: Progress, *, view: str, by: str) -> Iterator[Table]:
    items = items_in(corpus, view)
    try:
        counts = complexity.count(tree_in(item, view) for item in progress.over(items))
    except complexity.NotEnglishError:
        yield _NOT_ENGLISH
        return
    tally = Tally(*STRUCTURES)
    tally.extend([item.id for item in items], counts)
    rows: list[Row] = [[name, complexity.meaning(name), _cell(tally, name)] for name in MEASURES]
    note = "As in Lu (2010), where division by zero gives 0."
    yield Table("measures", "Measures", ["Measure", "Meaning", Column("Value", 3)], rows, note)
    rows = [[name, meaning, tally.count(name)] for name, meaning in STRUCTURES.items()]
    columns: Columns = ["Structure", "Meaning", Column("Count", chart=True)]
    yield Table("structures", "Structures", columns, rows)
    if by:
        yield from _group_tables(tally.split(corpus.groups(by)))
    rows = [_document_row(text, counts) for text in texts_of(corpus, items, {})]
    yield Table("documents", "Each document", ["Document", *_ALL_FIGURES], rows, quotes=True)


def _figure(tally: Tally, name: str, side: str = "") -> Floats:
    part, whole = MEASURES[name]
    found = ratio(tally[side + part], tally[side + whole])
    return np.zeros_like(found) if np.isnan(found[0]) else found


def _cell(tally: Tally, name: str) -> Cell:
    return tally.cell(_figure(tally, name), tally.having(MEASURES[name][0]))


def _group_tables(groups: dict[str, Tally]) -> Iterator[Table]:
    """Lengths and ratios stand apart, as on one scale the ratios' bars would vanish."""
    columns: Columns = ["Measure", "Group", Column("Value", 3, chart=True)]
    for kind in "lengths", "ratios":
        rows: list[Row] = [
            [f"{name}: {complexity.meaning(name)}", group, _cell(tally, name)]
            for name in MEASURES
            if ("/" in name) == (kind == "ratios")
            for group, tally in groups.items()
        ]
        yield Table(f"group-{kind}", f"{kind.capitalize()} in each group", columns, rows)
    rows = [[group, *map(tally.count, STRUCTURES)] for group, tally in groups.items()]
    yield Table("group-structures", "Structures in each group", ["Group", *STRUCTURES], rows)


def _sums(counts: Ints, text: Text) -> dict[str, int]:
    return dict(zip(STRUCTURES, counts[text.places].sum(0).tolist(), strict=True))


def _document_row(text: Text, counts: Ints) -> Row:
    sums = _sums(counts, text)
    values = [*sums.values(), *complexity.measures(sums).values()]
    return [text.name, *(Cell(value, sentences=text.ids) for value in values)]


def check(
    corpus: Corpus, progress: Progress, *, parser: Model | None, view: str
) -> Iterator[Table]:
    need(1, int(bool(parser)), "parser")
    assert parser
    items = [*corpus.unseen_by([parser], items_in(corpus, view), corrected=view == "corrected")]
    need(2, len(items), "sentences that the parser has not learnt")
    try:
        gold, found, right = np.concatenate([*_compared(items, view, parser, progress)], axis=1)
    except complexity.NotEnglishError:
        yield _NOT_ENGLISH
        return
    tally = Tally(*(side + name for side in ("", "found ", "right ") for name in STRUCTURES))
    tally.extend([item.id for item in items], np.hstack([gold, found, right]))
    yield _structure_table(tally)
    texts = texts_of(corpus, items, {})
    pairs = np.array(
        [
            [[*complexity.measures(_sums(side, one)).values()] for one in texts]
            for side in (gold, found)
        ]
    )
    rows: list[Row] = [
        [
            name,
            _cell(tally, name),
            tally.cell(_figure(tally, name, "found ")),
            tally.difference(
                _figure(tally, name, "found "),
                _figure(tally, name),
                tally.differing(*((one, f"found {one}") for one in MEASURES[name])),
            ),
            correlation(pairs[0, :, at], pairs[1, :, at])._replace(sentences=tally.ids),
        ]
        for at, name in enumerate(MEASURES)
    ]
    columns: Columns = [
        "Measure",
        Column("Corrected trees", 3),
        Column("Parser’s trees", 3),
        Column("Difference", 3, signed=True),
        Column("Correlation", 3, chart=True),
    ]
    note = f"Pearson’s r over {len(texts):,} documents, with Fisher’s 95% interval."
    if len(texts) < LEAST:
        note = f"A correlation needs {LEAST} documents, and there are {len(texts)}."
    yield Table("measures", "Measures", columns, rows, note)


def _compared(
    items: Sequence[Item], view: str, parser: Model, progress: Progress
) -> Iterator[Ints]:
    """The gold, found and right structures of each sentence, a forest at a time."""
    requests = ((item.id, marks.tokens(tree_in(item, view))) for item in progress.over(items))
    forests = zip(
        complexity.forests(tree_in(item, view) for item in items),
        complexity.forests(parser.parse(requests)),
        strict=True,
    )
    for wanted, parsed in forests:
        gold = Placed(wanted)
        test = Placed(parsed, gold)
        counts = np.zeros((3, len(wanted), len(STRUCTURES)), np.int64)
        for at, patterns in enumerate(PATTERNS.values()):
            real, found = (
                joined([side.loose(Matcher(one).hits(side.forest)) for one in patterns])
                for side in (gold, test)
            )
            for side, start in enumerate((real.start, found.start, real.start[real.among(found)])):
                counts[side, :, at] = np.bincount(gold.sentence_of(start), minlength=len(wanted))
        yield counts


def _structure_table(tally: Tally) -> Table:
    def row(name: str) -> Row:
        found, right = f"found {name}", f"right {name}"
        wrong = tally.differing((right, name), (right, found))
        return [
            f"{name}: {STRUCTURES[name]}",
            tally.count(name),
            tally.count(found),
            tally.cell(tally.share(right, found), wrong),
            tally.cell(tally.share(right, name), wrong),
            tally.cell(f1(tally[right], tally[name], tally[found]), wrong),
        ]

    columns: Columns = [
        "Structure", "Corrected trees", "Parser’s trees", "Precision", "Recall",
        Column("F1", chart=True),
    ]  # fmt: skip
    note = (
        "A structure is right if it covers the same words, punctuation aside. A score leads to the"
        " sentences where the trees differ in it, or to all if they never do."
    )
    return Table("structures", "Structures", columns, [*map(row, STRUCTURES)], note)


def correlation(x: Floats, y: Floats) -> Cell:
    """Pearson's r. The interval is Fisher's, as resampling a few documents gives erratic ones."""
    if len(x) < LEAST or not (np.ptp(x) and np.ptp(y)):
        return Cell(None)
    r = float(np.corrcoef(x, y)[0, 1])
    if isclose(abs(r), 1):
        return Cell(r)
    margin = 1.96 / sqrt(len(x) - 3)
    return Cell(r, tanh(atanh(r) - margin), tanh(atanh(r) + margin))


STUDY = Study(
    "complexity",
    "Syntactic complexity",
    "How long and how elaborate are the sentences of each document and group, by L2SCA’s measures?",
    measure,
    [VIEW, GroupBy()],
    least=1,
    automatic=True,
)
CHECK = Study(
    "complexity-accuracy",
    "Syntactic complexity from a parser",
    "Do a parser’s trees give the same L2SCA structures and measures as the corrected ones?",
    check,
    [Parsers(), VIEW],
)
