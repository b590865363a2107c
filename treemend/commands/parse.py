"""Print a tree for each sentence, a line each."""

from argparse import ArgumentParser, Namespace

from parsing.engine.loading import load_parser
from treebank.formats.ptb import write_tree
from treebank.formats.text import read_tokenised
from treemend.commands import add_text_arguments, read_source, sentences_of, with_progress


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
    name, text = read_source(options.file)
    sentences = (
        list(read_tokenised(text, name))
        if options.tokenized
        else sentences_of(text, options.language)
    )
    parser = load_parser(options.parser or options.language)
    for parsed in with_progress(parser.parse_all(sentences)):
        print(write_tree(parsed.tree) if parsed else "", flush=True)
