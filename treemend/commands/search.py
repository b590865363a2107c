"""Print the nodes of trees that match a Tregex pattern, or count them."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from itertools import groupby
from operator import itemgetter

from treebank.formats import ptb, trees
from treebank.syntax.errors import InputError
from treebank.syntax.query.arrays import Ints
from treebank.syntax.query.forest import Forest, batches, numbered
from treebank.syntax.query.matcher import Matcher
from treebank.syntax.query.parser import parse
from treebank.syntax.query.pattern import PatternError
from treebank.syntax.scheme import shipped_scheme
from treebank.syntax.tree import Tree
from treemend.commands import (
    add_tree_arguments,
    open_source,
    print_whole,
    read_corrections,
    with_progress,
)

_BATCH = 2000  # trees: more are slower to read, as they outgrow the processor's cache


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("pattern", help="such as 'NP < (PP < _S)'")
    parser.add_argument("files", metavar="file", nargs="+", help="trees, or - for standard input")
    parser.add_argument("--count", action="store_true", help="print only the number of matches")
    add_tree_arguments(parser, view="marked")


def run(options: Namespace) -> None:
    try:
        parse(options.pattern)
    except PatternError as error:
        raise InputError(f"{error}\n{error.caret}") from error
    if options.corrected and len(options.files) > 1:
        raise InputError("a corrected text goes with one file of trees")
    found = _search(options)
    if options.count:
        print(sum(len(hits) for _, _, hits in found))
    else:
        print_whole(line for part in found for line in _lines(*part))


def _search(options: Namespace) -> Iterator[tuple[list[Tree], Forest, Ints]]:
    files = (
        trees.read(open_source(path), options.view, read_corrections(options))
        for path in options.files
    )
    found = (tree for records in files for record in records for tree in record.trees)
    for batch in batches(with_progress(found), _BATCH):
        forest = Forest.of(batch, shipped_scheme(options.language))
        yield batch, forest, Matcher(options.pattern).hits(forest)


def _lines(batch: list[Tree], forest: Forest, hits: Ints) -> Iterator[str]:
    places = forest.tree_of(hits)
    numbers = zip(
        places.tolist(), (hits - forest.roots[places]).tolist(), forest.is_word(hits), strict=True
    )
    for place, group in groupby(numbers, itemgetter(0)):
        nodes = numbered(batch[place])
        for _, number, is_word in group:
            node = nodes[number]
            yield (ptb.escape(str(node.word)) if is_word else ptb.write_tree(node)) + "\n"
