"""From a text with a sentence a line, print those with a word, the best examples first."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections import defaultdict

import numpy as np

from analysis.examples.engine.criteria import GENERAL, PRESETS, SETTINGS, adjusted
from analysis.examples.engine.keywords import Keyword, likely
from analysis.examples.engine.ranking import MAX_SET_SIZE, METHODS, SET_SIZE, Candidates, Pick
from analysis.examples.engine.sheet import sheet_of
from parsing.engine.loading import load_parser
from treebank.formats.text import within_limit
from treebank.syntax.errors import InputError
from treebank.syntax.scheme import shipped_scheme
from treemend.commands import add_text_arguments, open_text, with_progress


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("word", help="a word or a lemma")
    add_text_arguments(parser)
    parser.add_argument("--pos", default="", help="a tag such as NNS, or a class such as NOUN")
    parser.add_argument(
        "--method",
        type=int,
        choices=METHODS,
        default=1,
        help="1 scores each sentence (the default); 2 chooses a typical and varied set",
    )
    parser.add_argument(
        "--count", type=int, help=f"print at most so many (default: all, or by method 2 {SET_SIZE})"
    )
    parser.add_argument("--preset", type=str.capitalize, choices=PRESETS, default=GENERAL)
    parser.add_argument(
        "--set",
        type=_setting,
        action="append",
        default=[],
        metavar="NAME=N",
        help=f"change one of: {' '.join(SETTINGS)}",
    )
    parser.add_argument(
        "--explain", action="store_true", help="put the figures before each sentence, with tabs"
    )


def _setting(text: str) -> tuple[str, int]:
    name, _, value = text.partition("=")
    if not value.isdecimal():
        raise ArgumentTypeError("write a name and a whole number, such as passive=20")
    return name, int(value)


def run(options: Namespace) -> None:
    scheme, count = shipped_scheme(options.language), options.count
    keyword = Keyword.of(options.word, options.pos, scheme)
    settings = adjusted(PRESETS[options.preset], dict(options.set))
    if count is not None and (count < 1 or (options.method == 2 and count > MAX_SET_SIZE)):
        raise InputError(f"--count must be 1 or more, and by method 2 at most {MAX_SET_SIZE}")
    file = open_text(options.file)
    sentences: dict[str, list[str]] = {}
    lines = defaultdict[str, list[str]](list)
    for number, line, tokens in likely(keyword, file.lines(), scheme):
        try:
            sentences.setdefault(spelling := "".join(tokens), within_limit(tokens))
        except InputError as error:
            raise InputError(error.cause, source=file.name, line=number) from error
        lines[spelling].append(line)
    if not sentences:
        return
    parses = with_progress(load_parser(options.language).parse_all(sentences.values()))
    sheet = sheet_of(enumerate(parsed.tree if parsed else None for parsed in parses), scheme)
    candidates = Candidates(keyword, [(sheet, np.ones(len(sentences), bool))])
    doubles = list(lines.values())
    if options.method == 1:
        picks = candidates.best(settings, slice(count))
        ranked = [(pick, line) for pick in picks for line in doubles[pick.key]]
    else:
        ranked = [(pick, doubles[pick.key][0]) for pick in candidates.varied(count or SET_SIZE)]
    for pick, line in ranked[:count]:
        print(f"{_figures(pick)}\t{line}" if options.explain else line)


def _figures(pick: Pick) -> str:
    if pick.deductions is None:
        return f"{pick.share:.0%}"
    lost = " ".join(f"{name}=-{points}" for name, points in pick.deductions.items())
    return f"{pick.score}\t{lost}"
