"""Foreebank's Table 3: parsers, and uploaded output, against gold and against each other."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations, tee

from analysis.core.contest import LINKS, Contest
from analysis.core.corpus import Corpus, Item
from analysis.core.parses import Model
from analysis.core.progress import Progress
from analysis.core.settings import GroupBy, Parsers, Upload
from analysis.core.study import Study, need
from analysis.core.tables import Column, Columns, Row, Table
from treebank.formats import trees
from treebank.formats.jsonl import pack, unpack
from treebank.formats.sources import File
from treebank.syntax import marks
from treebank.syntax.agreement import Comparison, Reading
from treebank.syntax.errors import InputError
from treebank.syntax.parseval import Rules
from treebank.syntax.recut import retokenise
from treebank.syntax.tree import Tree

_QUOTES = str.maketrans(dict.fromkeys("`‘’", "'") | dict.fromkeys('"“”', "''") | {" ": None})


class Output:
    """Another parser's trees. They are found by their text, so their order does not matter."""

    def __init__(self, file: File, progress: Progress) -> None:
        self.title = file.name
        self._trees: dict[str, list[str]] = defaultdict(list)
        for tree in trees.original_trees(file):
            progress(0)
            self._trees[_text(marks.tokens(tree))].append(pack(tree))

    def take(self, tokens: list[str]) -> Reading | None:
        """The tree for these tokens. Doubles get their trees in turn."""
        if not (found := self._trees.get(_text(tokens))):
            return None
        reading = Reading(unpack(found.pop(0) if len(found) > 1 else found[0]))
        if reading.tokens == tokens or _plain(reading.tokens) == _plain(tokens):
            return reading
        return Reading(retokenise(_respelt(reading.tree), _plain(tokens)))


def _plain(tokens: Sequence[str]) -> list[str]:
    """Parsers rewrite quotes."""
    return [token.translate(_QUOTES) for token in tokens]


def _text(tokens: Sequence[str]) -> str:
    return "".join(tokens).translate(_QUOTES)


def _respelt(node: Tree) -> Tree:
    if node.word is None:
        return node._replace(children=tuple(map(_respelt, node.children)))
    return node._replace(word=_text([node.word]))


def answer(
    corpus: Corpus, progress: Progress, *, parser: list[Model], output: list[File], by: str
) -> Iterator[Table]:
    outputs = [Output(file, progress) for file in output]
    titles = [*(model.title for model in parser), *(one.title for one in outputs)]
    if not titles:
        raise InputError("choose a parser, or upload a parser’s output")
    items = corpus.unseen_by(parser, progress.over(corpus.items))
    group_of = corpus.groups(by) if by else {}
    everything, groups = (
        Contest(len(titles)),
        defaultdict[str, Contest](lambda: Contest(len(titles))),
    )
    rules = Rules.of(corpus.scheme)
    for item, gold, readings in _readings(corpus, items, parser, outputs):
        counts = [Comparison(gold, one, rules).counts for one in readings]
        everything.add(item.id, counts)
        if by:
            groups[group_of[item.id]].add(item.id, counts)
    need(2, len(everything.tally), "sentences that all the parsers can be scored on")
    yield _scores(everything, titles, rules)
    if len(titles) > 1:
        yield _differences(everything, titles)
    if by:
        yield _by_group(groups, titles)


def _readings(
    corpus: Corpus, items: Iterator[Item], models: list[Model], outputs: list[Output]
) -> Iterator[tuple[Item, Reading, list[Reading]]]:
    """Each sentence for which all have a tree, with its gold and those trees."""
    mine, *theirs = tee(((item, Reading(item.tree)) for item in items), 1 + len(models))
    parses = [
        model.parse((item.id, gold.tokens) for item, gold in some)
        for model, some in zip(models, theirs, strict=True)
    ]
    for (item, gold), *parsed in zip(mine, *parses, strict=True):
        taken = [one.take(gold.tokens) for one in outputs]
        if None in taken:
            corpus.left_out[f"{outputs[taken.index(None)].title} has no tree for it"].append(
                item.id
            )
        else:
            yield item, gold, [*map(Reading, parsed), *filter(None, taken)]


def _scores(contest: Contest, titles: list[str], rules: Rules) -> Table:
    measures = (contest.precision, contest.recall, contest.f1, contest.tagging)
    rows: list[Row] = [
        [title, contest.tally.size(), *(measure(at) for measure in measures)]
        for at, title in enumerate(titles)
    ]
    columns: Columns = ["Parser", "Sentences", "Precision", "Recall", Column("F1", 2, True), "Tags"]
    note = (
        f"On the tokens as written: {rules.describe()}. Gold leans towards the parser that its"
        f" annotators started from. {LINKS}"
    )
    return Table("scores", "Against gold", columns, rows, note)


def _differences(contest: Contest, titles: list[str]) -> Table:
    rows: list[Row] = [
        [
            f"{titles[b]} less {titles[a]}",
            contest.gain(b, a),
            contest.wins(b, a),
            contest.wins(a, b),
        ]
        for a, b in combinations(range(len(titles)), 2)
    ]
    gain = Column("Difference in F1", 2, chart=True, signed=True)
    return Table("differences", "Side by side", ["Pair", gain, "Better on", "Worse on"], rows)


def _by_group(groups: dict[str, Contest], titles: list[str]) -> Table:
    rows: list[Row] = [
        [name, contest.tally.size(), *map(contest.f1, range(len(titles)))]
        for name, contest in sorted(groups.items())
    ]
    columns: Columns = ["Group", "Sentences", *(Column(t, 2, len(titles) < 3) for t in titles)]
    return Table("groups", "F1 in each group", columns, rows)


STUDY = Study(
    "parsers",
    "Parsers against gold",
    "How well does each parser do on this text, and is the difference between two of them real?",
    answer,
    [
        Parsers(label="Parsers", many=True),
        Upload(
            "output",
            "Other parsers’ output",
            many=True,
            help="Files of trees for the same sentences, in any order.",
        ),
        GroupBy(),
    ],
)
