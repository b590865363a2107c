"""Print labelled Parseval scores of test trees against gold trees."""

import gc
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
    gc.disable()  # trees hold no cycles, and looking for some would take most of the time
    corrected = read_corrections(options)
    sources = read_source(options.gold), read_source(options.test)
    gold = [
        record.trees for record in with_progress(trees.read(sources[0], options.view, corrected))
    ]
    test = [record.trees for record in with_progress(trees.read(sources[1], options.view))]
    if len(gold) != len(test):  # they do not align by line, so go by the trees alone
        gold, test = ([[tree] for line in side for tree in line] for side in (gold, test))
    if len(gold) != len(test):
        raise InputError(
            f"{sources[0].name} has {len(gold)} trees, but {sources[1].name} has {len(test)}"
        )
    method: Rules | Parameters
    if options.params:
        name, text = read_source(options.params)
        method = read_parameters(lines_of(text), name)
    else:
        method = Rules.of(*map(shipped_scheme, LANGUAGES))
    result = report(with_progress(zip(gold, test, strict=True)), method)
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
