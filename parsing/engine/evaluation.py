"""Scores a parser against gold trees."""

from collections.abc import Sequence

from parsing.engine.parser import Parser
from treebank.syntax import marks
from treebank.syntax.errors import InputError
from treebank.syntax.parseval import Counts, Rules, score
from treebank.syntax.tree import Tree


def evaluate(parser: Parser, gold: Sequence[Tree], rules: Rules) -> list[Counts]:
    """Each sentence's counts, from its gold tokens."""
    parses = [parsed for parsed in parser.parse_all(map(marks.tokens, gold)) if parsed]
    if 2 * sum(not any(parsed.confidences) for parsed in parses) > len(parses):
        raise InputError(f"the parser {parser.name} fails on most sentences")
    return [score(tree, parsed.tree, rules) for tree, parsed in zip(gold, parses, strict=True)]
