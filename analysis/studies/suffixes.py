"""Foreebank's next step: a tagger that learns the suffixes, against the editor's spelling hints."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from analysis.core.corpus import Corpus, Item
from analysis.core.folds import split
from analysis.core.progress import Progress
from analysis.core.settings import Choice, Number
from analysis.core.study import Study, need
from analysis.core.tables import Cell, Column, Columns, Row, Table
from analysis.core.tally import Tally
from parsing.engine.suffix_tagger import SuffixTagger, Text, learn
from treebank.formats.text import offsets_in
from treebank.syntax import bootstrap, marks
from treebank.syntax.bootstrap import Floats
from treebank.syntax.scheme import Scheme

PRODUCT = "suffix tagger"
LEAST_SENTENCES, LEAST_MARKS = 50, 50
ALL = "All suffixes"
SOURCES = {"tagger": "Tagger", "offered": "The tagger’s hints", "spelling": "Spelling hints"}
Mark = tuple[str, int]


def answer(
    corpus: Corpus, progress: Progress, *, folds: int, most: int, editor: str
) -> Iterator[Table]:
    items = corpus.sample(most)
    need(LEAST_MARKS, sum(marks.placed_marks(one.tree).total() for one in items), "error marks")
    texts = {item.id: _text(item, corpus.scheme) for item in progress.part(0, 0.1).over(items)}

    def taught(some: list[Item], stage: int) -> SuffixTagger:
        pairs = [(texts[item.id], item.tree) for item in some]
        return learn(pairs, progress.part(0.1, 1).step(stage, folds + 1))

    names = ["gold", *(f"{source} {count}" for source in SOURCES for count in ("right", "found"))]
    tallies: dict[str, Tally] = defaultdict(lambda: Tally(*names))
    for at, (training, test) in enumerate(split(items, folds)):
        tagger = taught(training, at)
        for item in test:
            _count(item, texts[item.id], tagger, tallies)
    lead = _lead(tallies[ALL], "offered")
    wins = isinstance(lead.value, float) and lead.value > 0 and (lead.p or 1) < 0.05
    corpus.products[PRODUCT] = taught(items, folds).data if wins and editor == "better" else None
    yield _hints(tallies[ALL], wins)
    yield _by_suffix(tallies, folds)


def _text(item: Item, scheme: Scheme) -> Text:
    tokens = item.tokens
    text = item.text_of(tokens)
    return Text.of(text, offsets_in(text, tokens) or [], scheme)


def _count(item: Item, text: Text, tagger: SuffixTagger, tallies: dict[str, Tally]) -> None:
    """Several tokens that are missing from one gap are one mark."""
    gold, guesses = {*marks.placed_marks(item.tree)}, [*tagger.guesses(text)]
    found = [
        {guess[:2] for guess in guesses},
        {guess[:2] for guess in guesses if guess.hint},
        _spelling_marks(text, gold),
    ]
    for suffix in {ALL, *(suffix for some in (gold, *found) for suffix, _ in some)}:
        wanted, *others = ({m for m in some if suffix in (ALL, m[0])} for some in (gold, *found))
        counts = (n for some in others for n in (len(some & wanted), len(some)))
        tallies[suffix].add(item.id, len(wanted), *counts)


def _spelling_marks(text: Text, gold: set[Mark]) -> set[Mark]:
    """A hint over several tokens, such as `do nt`, is right if any of them has its suffix."""
    covered = defaultdict(list)
    for at, hint in enumerate(text.spelt):
        if hint:
            covered[hint.start].append((hint.suffix, at))
    return {max(some, key=gold.__contains__) for some in covered.values()}


def _f1(tally: Tally, source: str) -> Floats:
    return bootstrap.f1(tally[f"{source} right"], tally["gold"], tally[f"{source} found"])


def _lead(tally: Tally, source: str) -> Cell:
    pairs = ((f"{source} {count}", f"spelling {count}") for count in ("right", "found"))
    return tally.difference(_f1(tally, source), _f1(tally, "spelling"), tally.differing(*pairs))


def _scores(tally: Tally, source: str) -> Iterable[Cell]:
    right, found = f"{source} right", f"{source} found"
    yield tally.cell(tally.share(right, found), tally.having(found))
    yield tally.cell(tally.share(right, "gold"), tally.having("gold"))
    yield tally.cell(_f1(tally, source), [*tally.having("gold"), *tally.having(found)])


def _hints(tally: Tally, wins: bool) -> Table:
    rows: list[Row] = [
        [SOURCES[source], tally.count(f"{source} found"), *_scores(tally, source), lead]
        for source, lead in (("spelling", None), ("offered", _lead(tally, "offered")))
    ]
    f1, lead_column = Column("F1", chart=True), Column("Difference", signed=True)
    verdict = "beats" if wins else "does not beat"
    note = (
        f"The tagger {verdict} the spelling hints: for that, its F1 must be higher, with p < 0.05."
        " It hints only where it is fairly sure and has a correction."
    )
    columns: Columns = ["Source", "Hints", "Precision", "Recall", f1, lead_column]
    return Table("hints", "As hints in the editor", columns, rows, note)


def _by_suffix(tallies: dict[str, Tally], folds: int) -> Table:
    titles = {suffix: f"{suffix}: {meaning}" for suffix, meaning in marks.SUFFIXES.items()}
    rows: list[Row] = [
        [
            title,
            tally.count("gold"),
            *_scores(tally, "tagger"),
            tally.cell(_f1(tally, "spelling")),
            _lead(tally, "tagger"),
        ]
        for suffix, title in (titles | {ALL: ALL}).items()
        if (tally := tallies.get(suffix))
    ]
    columns: Columns = [
        *("Suffix", "In gold", "Precision", "Recall"),
        Column("F1", chart=True),
        "Spelling hints’ F1",
        Column("Difference", signed=True),
    ]
    note = f"In {folds}-fold cross-validation. A mark is right in its suffix and its place."
    return Table("suffixes", "The tagger, by suffix", columns, rows, note)


STUDY = Study(
    "suffixes",
    "Suffix tagger",
    "Can the errors be found before parsing, and better than the editor’s spelling hints do?",
    answer,
    [
        Number("folds", "Folds", 5, 2, 20),
        Number("most", "Sentences at most", 10_000, LEAST_SENTENCES, 100_000),
        Choice(
            "editor",
            "The editor uses it",
            {"better": "if it beats the spelling hints", "never": "never"},
            help="The latest run on gold decides.",
        ),
    ],
    least=LEAST_SENTENCES,
    trains=True,
)
