"""What misspellings cost a tagger and a chunker, and how much of it a spell checker wins back."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import repeat

from analysis.core.corpus import Corpus
from analysis.core.files import read_corpus
from analysis.core.folds import split
from analysis.core.parses import Model
from analysis.core.progress import Progress
from analysis.core.settings import Choice, Number, Parsers, Upload
from analysis.core.study import Study, need
from analysis.core.tables import Table
from analysis.studies.spelling import scores
from analysis.studies.spelling.checker import Checker
from analysis.studies.spelling.failures import Failures
from analysis.studies.spelling.labellers import Labellers
from analysis.studies.spelling.scores import AFFIXES, CHECKED, GOLD, NEURAL, PLAIN, WRITTEN
from analysis.studies.spelling.sentences import OUTSIDE, SCOPES, Labelled, Respelt, Sentence
from parsing.engine.seen import wording
from treebank.formats.sources import File
from treebank.syntax.errors import InputError
from treebank.syntax.scheme import Scheme

LEAST_SENTENCES, LEAST_SLIPS = 50, 20
MAX_BASE = 50_000  # trees


def answer(
    corpus: Corpus,
    progress: Progress,
    *,
    errors: str,
    base: File | None,
    parser: Model | None,
    folds: int,
    most: int,
) -> Iterator[Table]:
    whole = corpus.with_corrections(corpus.sample(most))
    items = [*corpus.unseen_by([parser] if parser else [], whole, corrected=True)]
    sentences = {item.id: Sentence.of(item, errors) for item in progress.part(0, 0.02).over(items)}
    need(LEAST_SENTENCES, len(sentences), "sentences")
    need(LEAST_SLIPS, sum(len(one.slips) for one in sentences.values()), "corrected misspellings")
    parts = [
        [[sentences[item.id] for item in some] for some in part] for part in split(items, folds)
    ]
    scheme, outside, shared = corpus.scheme, list[Sentence](), None
    method = f"All models are trained in {folds}-fold cross-validation, on corrected text."
    if base:
        outside = _apart(_read(base, scheme, errors, progress), [*sentences.values()])
        need(LEAST_SENTENCES, len(outside), f"sentences in {base.name} that are not to be tested")
        shared = Labellers([one.corrected for one in outside], scheme, progress.part(0.02, 0.7))
        method = (
            f"The CRFs have learnt {len(outside):,} trees of {base.name}. The checker has learnt"
            f" those, and these sentences in {folds}-fold cross-validation."
        )
    # A treebank without marks has errors all the same, so it says nothing about their rates.
    marked, unmarked = (outside, []) if any(one.slips for one in outside) else ([], outside)
    trial = Trial(parser)
    for at, (others, test) in enumerate(parts):
        stage = progress.part(0.7 if shared else 0.02, 1).step(at, folds)
        training = _apart(others, test)
        need(1, len(training), "sentence to train on that no sentence to test repeats")
        labellers = shared or Labellers([s.corrected for s in training], scheme, stage.part(0, 0.8))
        checker = Checker([*training, *marked], unmarked, scheme)
        trial.run(test, labellers, checker, stage.part(0 if shared else 0.8, 1))
    if parser:
        method += f" Neural: {parser.title}. Trees that began as its parses lean towards it."
    yield from trial.tables(method)


def _read(base: File, scheme: Scheme, errors: str, progress: Progress) -> list[Sentence]:
    corpus = read_corpus([base], scheme)
    if len(corpus.items) > MAX_BASE:
        raise InputError(f"it has more than the limit of {MAX_BASE:,} trees", source=base.name)
    items = [*corpus.with_corrections(corpus.items)]
    return [Sentence.of(item, errors) for item in progress.part(0.02, 0.02).over(items)]


def _apart(training: Sequence[Sentence], test: Sequence[Sentence]) -> list[Sentence]:
    """Without what a test sentence repeats, in any spelling."""

    def forms(one: Sentence) -> set[str]:
        respelt = Respelt.of(one.written.words, one.slips)
        return {*map(wording, {one.written.words, respelt.words, one.corrected.words})}

    tested = {form for one in test for form in forms(one)}
    return [one for one in training if tested.isdisjoint(forms(one))]


class Trial:
    """Runs every condition on the test sentences of each fold, and keeps the counts."""

    def __init__(self, parser: Model | None) -> None:
        self._parser, self._checker, self._failures = parser, scores.CheckerScores(), Failures()
        self._tagging = scores.Scores(scores.TAGGING)
        self._chunking, self._chunked = scores.Scores(scores.CHUNKING), False

    def run(
        self, test: Sequence[Sentence], labellers: Labellers, checker: Checker, progress: Progress
    ) -> None:
        spellings = [self._spellings(one, checker) for one in progress.part(0, 0.2).over(test)]
        requests = (
            (one.id, spelt.words)
            for one, some in zip(test, spellings, strict=True)
            for spelt in some.values()
        )
        parses = map(Labelled.of, self._parser.parse(requests)) if self._parser else repeat(None)
        for sentence, some in zip(progress.part(0.2, 1).over(test), spellings, strict=True):
            self._score(sentence, some, labellers, parses)

    def _spellings(self, sentence: Sentence, checker: Checker) -> dict[str, Respelt]:
        tokens = sentence.written.words
        changes = checker.check(tokens)
        self._checker.add(sentence.id, sentence.slips, changes)
        made = {WRITTEN: [], CHECKED: changes, GOLD: sentence.slips}
        return {name: Respelt.of(tokens, some) for name, some in made.items()}

    def _score(
        self,
        sentence: Sentence,
        spellings: Mapping[str, Respelt],
        labellers: Labellers,
        parses: Iterator[Labelled | None],
    ) -> None:
        tags, chunks = {}, {}
        texts = {spelt.words for spelt in spellings.values()}  # mostly there is just one
        plain = {words: labellers.tag(words, affixes=False) for words in texts}
        full = {words: labellers.label(words) for words in texts}
        for name, spelt in spellings.items():
            tags[PLAIN, name] = spelt.tags_as_written(plain[spelt.words])
            for system, found in (AFFIXES, full[spelt.words]), (NEURAL, next(parses)):
                if found:
                    tags[system, name] = spelt.tags_as_written(found.tags)
                    labels = found.chunks or [OUTSIDE] * len(found.words)
                    chunks[system, name] = spelt.chunks_as_written(labels)
        self._tagging.add(sentence.id, sentence.written.tags, sentence.slips, tags)
        self._failures.add(sentence, tags, labellers)
        if sentence.written.chunks and labellers.chunker:
            self._chunking.add(sentence.id, sentence.written.chunks, sentence.slips, chunks)
            self._chunked = True

    def tables(self, method: str) -> Iterator[Table]:
        yield from self._tagging.tables(method)
        yield self._failures.table()
        yield self._checker.table()
        if self._chunked:
            yield from self._chunking.tables(method)
        else:
            note = "Chunking needs trees with phrases, both to learn from and to test on."
            yield Table(scores.CHUNKING.key, scores.CHUNKING.title, ["Condition"], [], note)


STUDY = Study(
    "spelling",
    "Spelling, tagging and chunking",
    "What do misspellings cost a tagger and a chunker, and does a spell checker win it back?",
    answer,
    [
        Choice("errors", "Marks that count as misspellings", SCOPES),
        Upload(
            "base",
            "Treebank to train on",
            help="Without one, the tagger and the chunker learn these trees by cross-validation.",
        ),
        Parsers(label="Neural model"),
        Number("folds", "Folds", 5, 2, 20),
        Number("most", "Sentences at most", 10_000, LEAST_SENTENCES, 100_000),
    ],
    least=LEAST_SENTENCES,
    trains=True,
)
