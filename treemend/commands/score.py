"""Print labelled Parseval scores of test trees against gold trees."""

from argparse import ArgumentParser, Namespace

from treebank.formats.pairing import with_pairs
from treebank.syntax import report
from treebank.syntax.evalb import Parameters, read_parameters
from treebank.syntax.parseval import Rules
from treebank.syntax.scheme import LANGUAGES, shipped_scheme
from treemend.commands import (
    add_tree_arguments,
    open_source,
    open_text,
    print_whole,
    read_corrections,
    with_progress,
)


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("gold")
    parser.add_argument("test")
    parser.add_argument(
        "--params", metavar="FILE", help="do just what EVALB does with this parameter file"
    )
    parser.add_argument("--json", action="store_true")
    add_tree_arguments(parser, view="original")


def run(options: Namespace) -> None:
    method: Rules | Parameters
    if options.params:
        settings = open_text(options.params)
        method = read_parameters(settings.lines(), settings.name)
    else:
        method = Rules.of(*map(shipped_scheme, LANGUAGES))
    write = report.as_json if options.json else report.as_text
    with_pairs(
        lambda pairs: print_whole(write(with_progress(pairs), method)),
        open_source(options.gold),
        open_source(options.test),
        options.view,
        read_corrections(options),
    )
