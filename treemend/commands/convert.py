"""Print the trees of a bracket, JSON Lines or TIGER-XML file in another format or view."""

from argparse import ArgumentParser, Namespace

from treebank.formats import trees
from treemend.commands import (
    add_tree_arguments,
    open_source,
    print_whole,
    read_corrections,
    with_progress,
)


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", help="a file of trees, perhaps gzipped, or - for standard input")
    parser.add_argument("--to", choices=trees.FORMATS, default="ptb")
    add_tree_arguments(parser, view="marked")


def run(options: Namespace) -> None:
    source = open_source(options.file)
    records = trees.read(source, options.view, read_corrections(options))
    sentences = (
        (tree, record.fields)
        for record in trees.without_spacing(records, source)
        for tree in record.trees or (None,)
    )
    print_whole(trees.write(options.to, with_progress(sentences)))
