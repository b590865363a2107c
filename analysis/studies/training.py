"""Foreebank's Table 4: what training on the project's gold gains, by cross-validation."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

from analysis.core.contest import LINKS, Contest
from analysis.core.corpus import Corpus, Item
from analysis.core.folds import split
from analysis.core.parses import Model
from analysis.core.progress import Progress
from analysis.core.settings import Choice, Encoder, Number, Parsers, Upload
from analysis.core.study import Study, need
from analysis.core.tables import Column, Columns, Row, Table
from analysis.core.tally import Tally
from parsing.engine.loading import BENEPAR, model_folder
from parsing.engine.parser import THRESHOLD, Parser
from parsing.engine.seen import wording
from parsing.engine.training import corpus as material
from parsing.engine.training.learning import settings_for
from treebank.formats import trees
from treebank.formats.sources import File
from treebank.syntax import bootstrap, marks
from treebank.syntax.agreement import Comparison, Reading
from treebank.syntax.errors import InputError
from treebank.syntax.parseval import Counts, Rules
from treebank.syntax.tree import Tree, category, rewrite

LEAST = 50
DATA = {
    "base": "Base",
    "plus": "Base + gold",
    "copies": "Base + N copies of gold",
    "alone": "Gold alone",
}
TAGS = {"plain": "without suffixes", "suffixed": "with suffixes"}


class Condition(NamedTuple):
    data: str  # a key of `DATA`
    suffixed: bool
    start: Path | str  # a model's folder, or an encoder's name
    base: Sequence[Tree]
    copies: int  # of the gold

    @property
    def title(self) -> str:
        return DATA[self.data].replace("N", str(self.copies)) + ", with suffixes" * self.suffixed


@dataclass
class Outcome:
    """A condition's counts for each sentence."""

    brackets: dict[int, Counts] = field(default_factory=dict)
    suffixes: Tally = field(default_factory=lambda: Tally("matched", "gold", "test"))


def answer(
    corpus: Corpus,
    progress: Progress,
    *,
    folds: int,
    conditions: list[str],
    tags: list[str],
    copies: int,
    base: File | None,
    parser: Model | None,
    encoder: str,
    epochs: int,
) -> Iterator[Table]:
    base_trees = material.simplified(trees.original_trees(base)) if base else []
    if base or conditions == ["alone"]:
        known = {wording(tree.words()) for tree in base_trees}
        reason = "The base treebank has it"
        unseen = corpus.without(lambda one: reason * (wording(one.tokens) in known), corpus.items)
        start: Path | str = encoder
    else:
        start, unseen = _folder(parser), corpus.unseen_by([parser] if parser else [], corpus.items)
    items = [*unseen]
    need(LEAST, len(items), "gold sentences")
    times = {"base": 0, "copies": copies}
    planned = [
        Condition(data, suffixed, *((encoder, []) if data == "alone" else (start, base_trees)), n)
        for data, n in ((data, times.get(data, 1)) for data in DATA if data in conditions)
        for suffixed in ([one == "suffixed" for one in TAGS if one in tags] if n else [False])
    ]
    if not planned:
        raise InputError("choose at least one condition, and one kind of tags")
    planned, lack = _feasible(planned, items[0])
    parts, rules = list(split(items, folds)), Rules.of(corpus.scheme)
    outcomes = [
        _cross_validate(one, parts, rules, epochs, progress.step(at, len(planned)))
        for at, one in enumerate(planned)
    ]
    contest = Contest(len(planned))
    for item in items:
        contest.add(item.id, [outcome.brackets[item.id] for outcome in outcomes])
    meaning = (
        f"The base is {base.name}, and every model starts from {encoder}."
        if base
        else "The base is what the chosen parser has learnt, so adding gold means fine-tuning it."
        f" Gold alone starts from {encoder}."
    )
    yield _scores(contest, planned, f"{folds} folds. {meaning} {lack}{LINKS}")
    if any(one.suffixed for one in planned):
        yield _suffixes(contest, planned, outcomes)


def _folder(parser: Model | None) -> Path:
    if parser is None or parser.location.startswith(BENEPAR):
        raise InputError("give a base treebank, or a Treemend parser that can be trained further")
    return model_folder(parser.location)


def _feasible(planned: list[Condition], sample: Item) -> tuple[list[Condition], str]:
    """An encoder that cannot be fetched shows now, and not after hours, and costs only its rows."""
    from parsing.engine.training.starting import starting_model

    others = [one for one in planned if isinstance(one.start, Path)]
    try:
        for encoder in {one.start for one in planned if isinstance(one.start, str)}:
            starting_model(encoder, [material.Corpus([Tree("ROOT", (_plain(sample),))])])
    except InputError as error:
        if not others:
            raise
        return others, f"“Gold alone” is missing, because {error.cause[:200]}. "
    return planned, ""


def _cross_validate(
    condition: Condition,
    parts: Sequence[tuple[list[Item], list[Item]]],
    rules: Rules,
    epochs: int,
    progress: Progress,
) -> Outcome:
    if not condition.copies:  # one model serves all folds
        parts = [([], [item for _, test in parts for item in test])]
    outcome = Outcome()
    for at, (training, test) in enumerate(parts):
        stage = progress.step(at, len(parts))
        gold = [*map(_suffixed if condition.suffixed else _plain, training)]
        parser = _train(condition, gold, epochs, stage.part(0, 0.95))
        for item in stage.part(0.95, 1).over(test):
            tree = parser.decode(item.tokens, parser.chart(item.tokens, THRESHOLD)).tree
            (marked,) = rewrite(tree, _unsuffixed) if condition.suffixed else (tree,)
            ours, theirs = Reading(item.tree), Reading(marked)
            outcome.brackets[item.id] = Comparison(ours, theirs, rules).counts
            wanted = {mark for mark in ours.marks if mark[0] not in "DM"}
            found = theirs.marks.keys()
            outcome.suffixes.add(item.id, len(wanted & found), len(wanted), len(found))
    return outcome


def _train(condition: Condition, gold: list[Tree], epochs: int, progress: Progress) -> Parser:
    """Without artificial noise, whose errors would have no suffix. Copies change no setting."""
    from parsing.engine.training import starting, storage, trainer
    from parsing.engine.training.torch_parser import TorchParser

    start, data = condition.start, [*condition.base, *gold * condition.copies]
    if isinstance(start, Path) and not data:
        return TorchParser(storage.load_model(start))
    usual = settings_for(condition.base or gold, from_parser=isinstance(start, Path))
    corpora = [material.Corpus(data)]
    model = starting.starting_model(start, corpora)
    settings = replace(usual, noise=0, epochs=epochs or usual.epochs)
    trainer.train(model, corpora, settings, on_step=progress)
    return TorchParser(model)


def _plain(item: Item) -> Tree:
    (tree,) = material.simplified([item.original])
    return tree


def _suffixed(item: Item) -> Tree:
    """The original view, with tags such as `NN_S`."""

    def rule(node: Tree) -> list[Tree]:
        if node.word is None or node.suffix in ("", "D"):
            return [node]
        return [Tree(f"{category(node.label)}_{node.suffix}", word=node.word)]

    (tree,) = material.simplified(filter(None, map(marks.original, rewrite(item.tree, rule))))
    return tree


def _unsuffixed(node: Tree) -> list[Tree]:
    tag, sign, suffix = node.label[:-2], node.label[-2:-1], node.label[-1:]
    has_one = node.word is not None and sign == "_" and suffix in marks.SUFFIXES
    return [Tree(tag, word=node.word, suffix=suffix) if has_one else node]


def _scores(contest: Contest, planned: list[Condition], note: str) -> Table:
    rows: list[Row] = [
        [
            one.title,
            contest.tally.size(),
            contest.f1(at),
            contest.tagging(at),
            contest.gain(at, 0) if at else None,
        ]
        for at, one in enumerate(planned)
    ]
    gain = Column(f"Against “{planned[0].title}”", 2, chart=True, signed=True)
    columns: Columns = ["Trained on", "Sentences", Column("F1", 2, chart=True), "Tags", gain]
    return Table("scores", "Cross-validation", columns, rows, note)


def _suffixes(contest: Contest, planned: list[Condition], outcomes: list[Outcome]) -> Table:
    plain = {one.data: at for at, one in enumerate(planned) if not one.suffixed}
    rows: list[Row] = []
    for at, one in enumerate(planned):
        if one.suffixed:
            tally = outcomes[at].suffixes
            found = bootstrap.f1(tally["matched"], tally["gold"], tally["test"])
            change = contest.gain(at, plain[one.data]) if one.data in plain else None
            rows.append([one.title, change, tally.cell(found, tally.having("gold"))])
    change_in_f1 = Column("F1, less that without them", 2, chart=True, signed=True)
    note = (
        "Brackets and tags are scored with the suffixes taken off again, so all rows compare. D has"
        " no token and M no tag, so neither is learnt."
    )
    columns: Columns = ["Trained on", change_in_f1, "F1 of the suffixes found"]
    return Table("suffixes", "Suffixes in the tags", columns, rows, note)


STUDY = Study(
    "training",
    "Training on this treebank",
    "How much does a parser gain from this project’s gold? This trains many, and can take hours.",
    answer,
    [
        Number("folds", "Folds", 5, 2, 20),
        Choice("conditions", "Train on", DATA, many=True),
        Number("copies", "N, the number of copies", 5, 2, 50),
        Choice("tags", "Tags", TAGS, many=True),
        Upload("base", "Base treebank", help="With one, every model starts from the encoder."),
        Parsers(label="Base parser", help="Without a base treebank, this is fine-tuned."),
        Encoder(help="The server downloads it from Hugging Face."),
        Number("epochs", "Epochs", 0, 0, 100, help="0 leaves it to the size of the data."),
    ],
    least=LEAST,
    trains=True,
    extra="train",
)
