"""Print the trees of a bracket, JSON Lines or TIGER-XML file in another format or view."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator

from parsing.engine.lemmas import analyse
from treebank.formats import trees, writers
from treebank.syntax.errors import InputError
from treebank.syntax.tree import Tree
from treemend.commands import (
    add_tree_arguments,
    open_source,
    print_whole,
    read_corrections,
    with_progress,
)


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", help="a file of trees, perhaps gzipped, or - for standard input")
    parser.add_argument("--to", choices=writers.FORMATS, default="ptb")
    add_tree_arguments(parser, view="marked")


def run(options: Namespace) -> None:
    source = open_source(options.file)
    records = trees.read(source, options.view, read_corrections(options))
    writing = 0  # the line of the tree that the writer has in hand

    def sentences() -> Iterator[tuple[Tree | None, trees.Fields]]:
        nonlocal writing
        for record in trees.without_spacing(records, source):
            writing = record.line
            yield from ((tree, record.fields) for tree in record.trees or (None,))

    try:
        print_whole(writers.write(options.to, with_progress(sentences()), analyse))
    except InputError as error:
        if error.source:
            raise
        raise InputError(error.cause, source=source.name, line=writing) from error
