"""Print a sentence a line, with spaces between the tokens."""

from argparse import ArgumentParser, Namespace

from treemend.commands import add_text_arguments, open_text, sentences_of, with_progress


def add_arguments(parser: ArgumentParser) -> None:
    add_text_arguments(parser)


def run(options: Namespace) -> None:
    for tokens in with_progress(sentences_of(open_text(options.file), options.language)):
        print(" ".join(tokens))
