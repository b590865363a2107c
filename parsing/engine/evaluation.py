"""Scores a parser against gold trees."""

from collections.abc import Sequence

from parsing.engine.parser import Parser
from treebank.syntax import marks
from treebank.syntax.parseval import Counts, Rules, score
from treebank.syntax.tree import Tree


def evaluate(parser: Parser, gold: Sequence[Tree], rules: Rules) -> list[Counts]:
    """Each sentence's counts, from its gold tokens."""
    parses = parser.parse_all(map(marks.tokens, gold))
    return [
        score(tree, parsed.tree, rules) for tree, parsed in zip(gold, parses, strict=True) if parsed
    ]
