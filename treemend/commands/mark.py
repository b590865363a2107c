"""Print a tree with error marks for each line of a text and of its correction."""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence

from parsing.engine.loading import load_parser
from parsing.engine.marking import find_edits
from parsing.engine.parser import on_all_cores
from parsing.engine.tokenising import tokens_of
from treebank.formats import trees
from treebank.formats.sources import Source
from treebank.formats.text import lines_of, read_tokenised
from treebank.syntax.edits import Edit
from treebank.syntax.errors import InputError
from treebank.syntax.placing import parsed_afresh
from treebank.syntax.scheme import LANGUAGES, shipped_scheme
from treebank.syntax.tree import Tree
from treemend.commands import read_source, with_progress


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("original", help="plain text with a sentence a line")
    parser.add_argument("corrected", help="the same lines, corrected")
    parser.add_argument("--language", choices=LANGUAGES, default="en")
    parser.add_argument(
        "--tokenized", action="store_true", help="both files have spaces between their tokens"
    )
    parser.add_argument("--to", choices=trees.FORMATS, default="ptb")
    parser.add_argument("--parser", metavar="NAME", help="as for `treemend parse`")


def run(options: Namespace) -> None:
    scheme = shipped_scheme(options.language)
    original = read_source(options.original)
    corrected = read_source(options.corrected, may_be_blank=True)
    pairs = _paired_lines(original, corrected, options.tokenized)
    sentences: list[tuple[list[str], list[Edit]]] = []
    for number, (text, correction) in enumerate(pairs, 1):
        tokens = text.split(" ") if options.tokenized and text else tokens_of(text, scheme)
        try:
            edits = find_edits(tokens, correction, scheme, text=text, tokenized=options.tokenized)
        except InputError as error:
            raise InputError(error.cause, source=original.name, line=number) from error
        sentences.append((tokens, edits))
    parser = load_parser(options.parser or options.language)

    def marked(sentence: tuple[Sequence[str], list[Edit]]) -> Tree | None:
        tokens, edits = sentence
        if not edits:
            return None
        return parsed_afresh(tokens, edits, lambda words: parser.parse(words).tree, scheme)

    fields = ({"text": text, "corrected_text": correction} for text, correction in pairs)
    made = with_progress(on_all_cores(marked, sentences))
    sys.stdout.writelines(trees.write(options.to, zip(made, fields, strict=True)))


def _paired_lines(original: Source, corrected: Source, tokenized: bool) -> list[tuple[str, str]]:
    """Blank lines at the end of either file do not count."""
    left, right = (
        [" ".join(tokens) for tokens in read_tokenised(text, name)]
        if tokenized
        else [line.strip() for line in lines_of(text)]
        for name, text in (original, corrected)
    )
    count = max(at for lines in (left, right) for at, line in enumerate([".", *lines]) if line)
    if min(len(left), len(right)) < count:
        raise InputError(
            f"{original.name} has {len(left):,} lines and {corrected.name} has {len(right):,}."
            " Each sentence needs its correction on the line with the same number"
        )
    return list(zip(left[:count], right[:count], strict=True))
