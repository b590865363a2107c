"""Foreebank's experiment: how much better a parser does once the errors are corrected."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import tee

from analysis.core.contest import LINKS, Contest
from analysis.core.corpus import Corpus, Item
from analysis.core.parses import Model
from analysis.core.progress import Progress
from analysis.core.settings import GroupBy, Parsers
from analysis.core.study import Study, need
from analysis.core.tables import Column, Columns, Row, Table
from treebank.syntax import marks
from treebank.syntax.errors import InputError
from treebank.syntax.parseval import Counts, Rules, score
from treebank.syntax.tree import Tree

KINDS = [suffix for suffix in marks.SUFFIXES if suffix != "M"]
BEFORE, AFTER = "original", "corrected"
VERSIONS = [BEFORE, AFTER, *KINDS]
_F1 = [Column("Original F1", 2), Column("Corrected F1", 2), Column("Gain", 2, True, True)]


def answer(corpus: Corpus, progress: Progress, *, parser: Model | None, by: str) -> Iterator[Table]:
    if parser is None:
        raise InputError("this study needs a parser")
    whole = corpus.with_corrections(progress.over(corpus.items))
    items = corpus.unseen_by([parser], whole, corrected=True)
    starts, group_of = corpus.starts(parser), corpus.groups(by) if by else {}
    everything, changed = Contest(len(VERSIONS)), Contest(2)
    kinds, leanings, groups = (defaultdict[str, Contest](lambda: Contest(2)) for _ in range(3))
    for item, counts in _scored(items, parser, Rules.of(corpus.scheme)):
        before = counts[BEFORE]
        pair = (before, counts.get(AFTER, before))
        everything.add(item.id, [counts.get(version, before) for version in VERSIONS])
        if AFTER in counts:
            changed.add(item.id, pair)
        for kind in counts.keys() & KINDS:
            kinds[kind].add(item.id, (before, counts[kind]))
        if starts:
            leanings[starts[item.id]].add(item.id, pair)
        if by:
            groups[group_of[item.id]].add(item.id, pair)
    need(2, len(changed.tally), "sentences with corrections")
    parts = [("All sentences", everything), ("Those with corrections", changed)]
    note = (
        f"{parser.title} parses both texts, and each is scored against its own view of the gold"
        " tree. Gold leans towards the tree that its annotator started from. " + LINKS
    )
    yield _table("gain", "Corrected against original", [*parts, *sorted(leanings.items())], note)
    yield _by_kind(kinds, everything)
    if by:
        yield _table("groups", "In each group", sorted(groups.items()))


def _versions(item: Item) -> dict[str, Tree]:
    """Gold over the original, and where there are errors, over each way of correcting them."""
    found = {BEFORE: item.original}
    present = {node.suffix for node in item.tree.nodes()}.intersection(KINDS)
    if len(present) == 1:
        return found | {present.pop(): item.corrected}
    partly = {kind: tree for kind in present if (tree := marks.corrected(item.tree, only=kind))}
    return found | partly | {AFTER: item.corrected} if present else found


def _scored(
    items: Iterator[Item], model: Model, rules: Rules
) -> Iterator[tuple[Item, dict[str, Counts]]]:
    mine, ahead = tee((item, _versions(item)) for item in items)
    parses = model.parse(
        (item.id, marks.tokens(gold)) for item, some in ahead for gold in some.values()
    )
    for item, versions in mine:
        counts = {name: score(gold, next(parses), rules) for name, gold in versions.items()}
        for kind in counts.keys() & KINDS:  # if it is the only one, it corrects them all
            counts.setdefault(AFTER, counts[kind])
        yield item, counts


def _row(name: str, contest: Contest) -> Row:
    return [name, contest.tally.size(), contest.f1(0), contest.f1(1), contest.gain(1, 0)]


def _table(key: str, title: str, parts: list[tuple[str, Contest]], note: str = "") -> Table:
    columns: Columns = ["Group", "Sentences", *_F1]
    return Table(key, title, columns, [_row(*part) for part in parts], note)


def _by_kind(kinds: dict[str, Contest], everything: Contest) -> Table:
    rows: list[Row] = [
        [*_row(f"{kind}: {marks.SUFFIXES[kind]}", kinds[kind]), everything.gain(at, 0)]
        for at, kind in enumerate(VERSIONS)
        if kind in kinds
    ]
    columns: Columns = ["Corrected", "Sentences", *_F1, Column("Gain over all", 2, signed=True)]
    note = (
        "Only that suffix’s errors are corrected. The gain is on the sentences that have it, and"
        " then on all. M changes no token, so there is nothing to correct."
    )
    return Table("kinds", "One kind of error at a time", columns, rows, note)


STUDY = Study(
    "corrections",
    "Corrected against original",
    "How much do the errors cost a parser, and which kinds cost most?",
    answer,
    [Parsers(), GroupBy()],
)
