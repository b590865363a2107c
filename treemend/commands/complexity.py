"""Print L2SCA's 9 structures and 14 measures of syntactic complexity for a file of trees."""

import json
from argparse import ArgumentParser, Namespace

from treebank.formats import trees
from treebank.syntax import complexity
from treebank.syntax.errors import InputError
from treemend.commands import add_tree_arguments, open_source, read_corrections, with_progress


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", help="English trees, perhaps gzipped, or - for standard input")
    parser.add_argument("--json", action="store_true")
    add_tree_arguments(parser, view="original")


def run(options: Namespace) -> None:
    source = open_source(options.file)
    records = trees.read(source, options.view, read_corrections(options))
    try:
        rows = complexity.count(with_progress(tree for one in records for tree in one.trees))
    except complexity.NotEnglishError as error:
        raise InputError(error.cause, source=source.name) from error
    counts = dict(zip(complexity.STRUCTURES, rows.sum(0).tolist(), strict=True))
    measures = complexity.measures(counts)
    if options.json:
        print(json.dumps({"counts": counts, "measures": measures, "view": options.view}, indent=1))
        return
    for name, number in counts.items():
        print(f"{name:5}{number:12}  {complexity.STRUCTURES[name]}")
    print()
    for name, value in measures.items():
        print(f"{name:5}{value:12.4f}  {complexity.meaning(name)}")
