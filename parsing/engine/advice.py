"""All that the editor is told about a tree: the parser's opinion, spelling hints and checks."""

import logging
from collections import defaultdict
from collections.abc import Sequence
from itertools import product
from typing import Any

import numpy as np

from parsing.engine.chart import Chain, Span, build_tree, chains_of
from parsing.engine.parser import Chart, Floats, Parser
from parsing.engine.readings import readings_of
from parsing.engine.spelling import spelling_hints
from parsing.engine.suffix_tagger import SuffixTagger
from treebank.syntax import marks
from treebank.syntax.checks import check_all
from treebank.syntax.edits import Edit, edits_of, forms_of
from treebank.syntax.placing import carry
from treebank.syntax.scheme import Scheme
from treebank.syntax.tree import Tree

CHOICES = 6  # of chains for a span, and of tags for a token
MAX_SPANS = 2000  # all those of 62 words
MAX_CHAINS = 6000  # beyond this, unlikely spans get fewer choices
LONG = 120  # words; a longer sentence's chart leaves out the spans with next to no chance

log = logging.getLogger(__name__)


def advise(
    parser: Parser | None, tree: Tree, text: str, scheme: Scheme, tagger: SuffixTagger | None = None
) -> dict[str, Any]:
    """The answer of the advice API for a tree and its corrected text, as docs/marks.md has it."""
    opinion: dict[str, Any] = {"spans": [], "tags": [], "readings": []}
    try:
        opinion = _opinion(parser, tree) if parser else opinion
    except Exception:  # a backend may raise anything, and the rest is still of use
        log.exception("The parser gave no advice")
    problems = [problem._asdict() for problem in check_all(tree, text, scheme)]
    return opinion | {"hints": hints_data(text, scheme, tagger), "problems": problems}


def hints_data(
    text: str, scheme: Scheme, tagger: SuffixTagger | None = None
) -> list[dict[str, Any]]:
    return [hint._asdict() for hint in (tagger.hints if tagger else spelling_hints)(text, scheme)]


def _opinion(parser: Parser, tree: Tree) -> dict[str, Any]:
    """The parse of the corrected view, at the positions of the sentence's own tokens."""
    tokens, edits = marks.tokens(tree), edits_of(tree)
    if not forms_of(edits):
        edits = [edit._replace(suffix="", form=tokens[edit.start]) for edit in edits]
    words = forms_of(edits)
    chart = parser.chart(words, 0.0 if len(words) <= LONG else 0.001)
    return {
        "spans": _spans(parser, chart, edits),
        "tags": [
            [[parser.tags[column], p] for column, p in ranked]
            for ranked in _ranked(_tag_rows(parser, chart, edits, tokens), CHOICES)
        ],
        "readings": _readings(parser, chart, edits, tokens),
    }


def _ranked(rows: Floats, count: int) -> list[list[tuple[int, float]]]:
    """The likeliest columns of each row, with their probabilities."""
    order = np.argsort(-rows, axis=1)[:, :count]
    chances = np.take_along_axis(rows, order, 1).astype(float).round(6)
    return [
        list(zip(*row, strict=True)) for row in zip(order.tolist(), chances.tolist(), strict=True)
    ]


def _tag_rows(parser: Parser, chart: Chart, edits: Sequence[Edit], tokens: list[str]) -> Floats:
    """A token's tags are its correction's. An X keeps its own, from a parse of what was written."""
    rows: Floats = np.zeros((len(tokens), len(parser.tags)), np.float32)
    if any(edit.suffix == "X" for edit in edits):
        rows = parser.chart(tokens, 1.0).tags.copy()
    for edit, tags in zip((edit for edit in edits if edit.form), chart.tags, strict=True):
        rows[edit.start : edit.end] = tags
    return rows


def _spans(parser: Parser, chart: Chart, edits: Sequence[Edit]) -> list[list[Any]]:
    spoken = [edit for edit in edits if edit.form]
    # Between two corrected words there may be X tokens, which a bracket can take or leave.
    ends, starts = [0, *(edit.end for edit in spoken)], [*(e.start for e in spoken), edits[-1].end]
    sides = [{*pair} for pair in zip(ends, starts, strict=True)]
    likeliest = np.argsort(-chart.chains[:, 1:].sum(1), kind="stable")[:MAX_SPANS].tolist()
    rows: dict[Span, list[int]] = defaultdict(list)
    for row in likeliest:
        first, last = chart.spans[row]
        for start, end in product(sides[first], sides[last]):
            if start < end and len(rows) < MAX_SPANS:
                rows[start, end].append(row)
    # With and without a missing word, two corrected spans are one span of the tokens.
    merged = chart.chains[[some[0] for some in rows.values()], 1:]
    for at, some in enumerate(rows.values()):
        if len(some) > 1:
            merged[at] = chart.chains[some, 1:].max(0)
    chains = [list(chain) for chain in parser.chains[1:]]
    full = (MAX_CHAINS - len(rows)) // (CHOICES - 1)
    return sorted(
        [*span, [[chains[column], p] for column, p in ranked[: CHOICES if at < full else 1]]]
        for at, (span, ranked) in enumerate(zip(rows, _ranked(merged, CHOICES), strict=True))
    )


def _readings(
    parser: Parser, chart: Chart, edits: Sequence[Edit], tokens: list[str]
) -> list[dict[str, Any]]:
    leaves = [Tree("", word=word) for word in forms_of(edits)]
    source = [Tree("", word=word) for word in tokens]
    found: dict[tuple[tuple[Span, Chain], ...], float] = defaultdict(float)
    for brackets, p in readings_of(parser, chart):
        written = marks.original(carry(build_tree(leaves, brackets), edits, source))
        chains = chains_of(written).items() if written else []
        found[tuple(sorted(chains, key=lambda pair: (pair[0][0], -pair[0][1])))] += p
    return [
        {"brackets": [[*span, list(chain)] for span, chain in brackets], "p": round(p, 4)}
        for brackets, p in found.items()
    ]
