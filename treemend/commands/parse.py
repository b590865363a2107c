"""Print a tree for each sentence, a line each."""

from argparse import ArgumentParser, Namespace
from collections import deque

from parsing.engine.loading import load_parser
from treebank.formats.ptb import write_tree
from treebank.formats.text import read_tokenised
from treemend.commands import add_text_arguments, open_text, sentences_of, with_progress


def add_arguments(parser: ArgumentParser) -> None:
    add_text_arguments(parser)
    parser.add_argument(
        "--tokenized",
        action="store_true",
        help="the file has a sentence a line, with spaces between its tokens",
    )
    parser.add_argument(
        "--parser",
        metavar="NAME",
        help="a model's folder, or benepar:NAME_OR_FOLDER (default: the language's own model)",
    )


def run(options: Namespace) -> None:
    file = open_text(options.file)
    if options.tokenized:
        deque(read_tokenised(file.lines(), file.name), maxlen=0)  # a fault comes before any output
        sentences = read_tokenised(file.lines(), file.name)
    else:
        sentences = sentences_of(file, options.language)
    parser = load_parser(options.parser or options.language)
    for parsed in with_progress(parser.parse_all(sentences)):
        print(write_tree(parsed.tree) if parsed else "", flush=True)
