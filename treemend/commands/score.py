"""Print labelled Parseval scores of test trees against gold trees."""

import json
from argparse import ArgumentParser, Namespace

from treebank.formats import trees
from treebank.formats.text import lines_of
from treebank.syntax.errors import InputError
from treebank.syntax.evalb import Parameters, read_parameters
from treebank.syntax.parseval import Rules
from treebank.syntax.report import SCORED, report
from treebank.syntax.scheme import LANGUAGES, shipped_scheme
from treemend.commands import add_tree_arguments, read_corrections, read_source, with_progress


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("gold")
    parser.add_argument("test")
    parser.add_argument(
        "--params", metavar="FILE", help="do just what EVALB does with this parameter file"
    )
    parser.add_argument("--json", action="store_true")
    add_tree_arguments(parser, view="original")


def run(options: Namespace) -> None:
    corrected = read_corrections(options)
    sources = read_source(options.gold), read_source(options.test)
    gold = list(with_progress(trees.read(sources[0], options.view, corrected)))
    test = list(with_progress(trees.read(sources[1], options.view)))
    pairs = trees.paired(gold, test)
    if not pairs:
        counts = [sum(len(record.trees) for record in side) for side in (gold, test)]
        raise InputError(
            f"{sources[0].name} has {counts[0]} trees, but {sources[1].name} has {counts[1]}"
        )
    method: Rules | Parameters
    if options.params:
        name, text = read_source(options.params)
        method = read_parameters(lines_of(text), name)
    else:
        method = Rules.of(*map(shipped_scheme, LANGUAGES))
    result = report(with_progress(pairs), method)
    if not any(row.status == SCORED for row in result.rows):
        raise InputError(
            f"no sentence can be scored; in the first, {result.rows[0].cause}",
            source=sources[1].name,
        )
    print(
        json.dumps(result.as_data(), ensure_ascii=False)
        if options.json
        else "\n".join(result.as_lines())
    )
