"""The commands that work on files, with no database. Each has `add_arguments` and `run`."""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import TypeVar

from treebank.formats.text import decode
from treebank.formats.trees import Corrections, Source
from treebank.syntax.marks import VIEWS
from treebank.syntax.scheme import LANGUAGES, shipped_scheme

T = TypeVar("T")


def read_source(path: str, *, may_be_blank: bool = False) -> Source:
    """The text of a file, or of standard input for `-`."""
    name = "standard input" if path == "-" else path
    return Source(
        name,
        decode(
            sys.stdin.buffer.read() if path == "-" else Path(path).read_bytes(),
            name,
            may_be_blank=may_be_blank,
        ),
    )


def add_text_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", help="plain text, or - for standard input")
    parser.add_argument("--language", choices=LANGUAGES, default="en")


def add_tree_arguments(parser: ArgumentParser, *, view: str) -> None:
    parser.add_argument("--view", choices=VIEWS, default=view, help=f"default: {view}")
    parser.add_argument(
        "--corrected", metavar="FILE", help="the corrected text of the marked trees, a line each"
    )
    parser.add_argument("--language", choices=LANGUAGES, default="en", help="of the corrected text")


def read_corrections(options: Namespace) -> Corrections | None:
    if not options.corrected:
        return None
    from parsing.engine.tokenising import tokens_of

    return Corrections(
        read_source(options.corrected, may_be_blank=True),
        partial(tokens_of, scheme=shipped_scheme(options.language)),
    )


def sentences_of(text: str, language: str) -> Iterator[list[str]]:
    from parsing.engine.splitting import split_text

    for tokens in split_text(text, shipped_scheme(language)):
        yield [text[start:end] for start, end in tokens]


def with_progress(items: Iterable[T]) -> Iterable[T]:
    """Count sentences on a terminal's standard error."""
    if not sys.stderr.isatty():
        return items
    from tqdm import tqdm

    return tqdm(items, unit=" sentences", delay=0.5, leave=False)


@contextmanager
def progress_bar() -> Iterator[Callable[[float], None]]:
    """Gives a function that shows the share done on a terminal's standard error."""
    from tqdm import tqdm

    with tqdm(total=1, bar_format="{l_bar}{bar}| {elapsed}<{remaining}", disable=None) as bar:

        def show(done: float) -> None:
            bar.update(done - bar.n)

        yield show
