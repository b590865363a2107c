"""Print the trees of a bracket or JSON Lines file in another format or view."""

from argparse import ArgumentParser, Namespace

from treebank.formats import trees
from treemend.commands import add_tree_arguments, read_corrections, read_source, with_progress


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", help="a file of trees, or - for standard input")
    parser.add_argument("--to", choices=trees.WRITERS, default="ptb")
    add_tree_arguments(parser, view="marked")


def run(options: Namespace) -> None:
    corrected = read_corrections(options)
    write = trees.WRITERS[options.to]
    records = with_progress(trees.read(read_source(options.file), options.view, corrected))
    # Nothing is printed before all is read, so a fault never leaves half a file behind.
    lines = []
    for _, found, fields, _ in trees.without_spacing(records):
        lines += [write(tree, fields) for tree in found] or [write(None, fields)]
    print(*lines, sep="\n")
