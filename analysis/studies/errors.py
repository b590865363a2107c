"""Foreebank's Tables 1 and 2: how often each error occurs, and what the sentences are like."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator

from analysis.core.corpus import Corpus
from analysis.core.parses import Model
from analysis.core.progress import Progress
from analysis.core.settings import GroupBy, Parsers, Upload
from analysis.core.study import Study
from analysis.core.tables import Cell, Column, Columns, Row, Table
from analysis.core.tally import Tally
from treebank.formats import trees
from treebank.formats.sources import File
from treebank.syntax import marks
from treebank.syntax.bootstrap import Floats, ratio
from treebank.syntax.marks import SUFFIXES
from treebank.syntax.tree import EMPTY_TAG, Tree, category

ON_LEAVES = [suffix for suffix in SUFFIXES if suffix != "M"]


class Counts:
    """Of all sentences, or of one group."""

    def __init__(self) -> None:
        self.tally = Tally("sentences", "tokens", "distance", "marks", "unknown", *SUFFIXES)
        self.words: dict[str, list[int]] = defaultdict(list)  # the unknown ones, with sentences
        self.vocabulary: set[str] = set()

    def rate(self, suffix: str) -> Floats:
        return 100 * ratio(self.tally[suffix], self.tally[_unit(suffix)])


def answer(
    corpus: Corpus, progress: Progress, *, by: str, reference: File | None, parser: Model | None
) -> Iterator[Table]:
    source, knows = _vocabulary(reference, parser)
    group_of = corpus.groups(by) if by else {}
    everything, groups = Counts(), defaultdict[str, Counts](Counts)
    tags: dict[str, Tally] = defaultdict(lambda: Tally("leaves", "marks", *ON_LEAVES))
    for item in progress.over(corpus.items):
        nodes = item.tree.nodes()
        leaves = [node for node in nodes if node.word is not None and node.label != EMPTY_TAG]
        tokens = [str(leaf.word) for leaf in leaves if leaf.suffix != "D"]
        found = [node.suffix for node in nodes if node.suffix]
        unknown = [token for token in tokens if not knows(token)]
        distance = len(found) / max(len(tokens), _corrected_length(item.tree)) if found else 0
        row = (1, len(tokens), distance, len(found), len(unknown), *map(found.count, SUFFIXES))
        for counts in (everything, groups[group_of[item.id]]) if by else (everything,):
            counts.tally.add(item.id, *row)
            counts.vocabulary.update(tokens)
            for word in unknown:
                counts.words[word].append(item.id)
        _count_tags(item.id, leaves, tags)
    named = [("All sentences", everything), *sorted(groups.items())]
    yield _suffix_table(everything)
    yield _sentence_table(named)
    if by:
        yield _group_table(named)
    yield _tag_table(tags)
    yield from _unknown_tables(named, source)


def _unit(suffix: str) -> str:
    return "sentences" if suffix == "M" else "tokens"


def _vocabulary(reference: File | None, parser: Model | None) -> tuple[str, Callable[[str], bool]]:
    if reference:
        words = {word for tree in trees.original_trees(reference) for word in marks.tokens(tree)}
        return f"the words of {reference.name}", words.__contains__
    if parser and (knows := parser.vocabulary()):
        return f"the training words of “{parser.title}”", knows
    return "", lambda word: True


def _corrected_length(tree: Tree) -> int:
    """This needs no corrected forms: without them, a run of broken pieces counts as one token."""
    return sum(
        leaf.word is not None
        and leaf.label != EMPTY_TAG
        and leaf.suffix != "X"
        and not marks.continues_group(leaf, before)
        for node in tree.nodes()
        for before, leaf in zip((None, *node.children), node.children, strict=False)
    )


def _count_tags(sentence: int, leaves: list[Tree], tags: dict[str, Tally]) -> None:
    found: dict[str, list[str]] = {}
    for leaf in leaves:
        found.setdefault(category(leaf.label), []).append(leaf.suffix)
    clean = [0] * len(ON_LEAVES)
    for tag, suffixes in found.items():
        counts = [*map(suffixes.count, ON_LEAVES)] if any(suffixes) else clean
        tags[tag].add(sentence, len(suffixes), sum(counts), *counts)


def _suffix_table(counts: Counts) -> Table:
    tally = counts.tally
    rows: list[Row] = [
        [f"{one}: {meaning}", tally.count(one), tally.cell(counts.rate(one), tally.having(one))]
        for one, meaning in SUFFIXES.items()
    ]
    columns: Columns = ["Suffix", "Count", Column("Rate, %", 2, chart=True)]
    note = "M is counted for each 100 sentences, and the others for each 100 tokens as written."
    return Table("suffixes", "Error suffixes", columns, rows, note)


def _sentence_table(named: list[tuple[str, Counts]]) -> Table:
    def row(name: str, tally: Tally) -> Row:
        lengths, marked = tally.each("tokens"), tally.having("marks")
        return [
            name,
            tally.size(),
            tally.count("tokens"),
            tally.cell(ratio(tally["tokens"], tally["sentences"])),
            Cell(int(lengths.max()), sentences=tally.ids[lengths == lengths.max()]),
            tally.cell(ratio(tally["distance"], tally["sentences"]), marked),
        ]

    distance = Column("Mean edit distance", 3, chart=len(named) > 1)
    columns: Columns = ["Group", "Sentences", "Tokens", "Mean length", "Greatest length", distance]
    note = (
        "A sentence’s edit distance is its number of suffixes over the longer of its original and"
        " corrected lengths."
    )
    rows = [row(name, counts.tally) for name, counts in named]
    return Table("sentences", "Length and edit distance", columns, rows, note)


def _group_table(named: list[tuple[str, Counts]]) -> Table:
    rows: list[Row] = [
        [name, *(one.tally.cell(one.rate(s), one.tally.having(s)) for s in SUFFIXES)]
        for name, one in named
    ]
    columns: Columns = ["Group", *(Column(suffix, 2) for suffix in SUFFIXES)]
    return Table("groups", "Rates in each group, %", columns, rows)


def _tag_table(tags: dict[str, Tally]) -> Table:
    marked = Counter({tag: tally.each("marks").sum() for tag, tally in sorted(tags.items())})
    rows: list[Row] = [
        [
            tag,
            tally.count("leaves"),
            *map(tally.count, ON_LEAVES),
            tally.cell(tally.share("marks", "leaves"), tally.having("marks")),
        ]
        for tag, tally in ((tag, tags[tag]) for tag, n in marked.most_common() if n)
    ]
    columns: Columns = ["Tag", "Leaves", *ON_LEAVES, Column("With a suffix, %", chart=True)]
    note = "Leaves include missing tokens. Tags that never have a suffix are not listed."
    return Table("tags", "Suffixes by POS tag", columns, rows, note)


def _unknown_tables(named: list[tuple[str, Counts]], source: str) -> Iterator[Table]:
    title = "Out of vocabulary"
    if not source:
        yield Table(
            "oov",
            title,
            ["Group"],
            [],
            "This needs a reference treebank, or a parser that Treemend trained.",
        )
        return
    rows: list[Row] = []
    for name, counts in named:
        tally, sentences = counts.tally, counts.tally.having("unknown")
        types = Cell(100 * len(counts.words) / len(counts.vocabulary), sentences=sentences)
        tokens = tally.cell(tally.share("unknown", "tokens"), sentences)
        rows.append([name, tally.count("unknown"), tokens, types])
    columns: Columns = [
        "Group",
        "Unknown tokens",
        Column("Of tokens, %", chart=True),
        "Of types, %",
    ]
    note = (
        f"Against {source}, capitals included. The share of types grows with the size of a corpus,"
        " so it has no interval."
    )
    yield Table("oov", title, columns, rows, note)
    commonest = sorted(named[0][1].words.items(), key=lambda pair: (-len(pair[1]), pair[0]))[:200]
    words: list[Row] = [[word, Cell(len(ids), sentences=ids)] for word, ids in commonest]
    yield Table("unknown", "The commonest unknown words", ["Word", "Count"], words, quotes=True)


STUDY = Study(
    "errors",
    "Errors and sentences",
    "How often does each kind of error occur, and how far is this text from what parsers learn?",
    answer,
    [
        GroupBy(),
        Upload("reference", "Reference treebank", help="For the out-of-vocabulary rate."),
        Parsers(help="Without a reference treebank, its training words are the vocabulary."),
    ],
)
