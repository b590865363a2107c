"""M2, the format of the grammatical error correction tasks: tokens, and edits to them."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from treebank.formats.escapes import escaper, unescape
from treebank.formats.sources import OnFault, stop
from treebank.formats.text import paragraphs, within_limit
from treebank.syntax import marks
from treebank.syntax.errors import InputError
from treebank.syntax.tree import EMPTY_TAG, Tree

_EDIT = re.compile(r"A (-1|\d{1,9}) (-1|\d{1,9})\|\|\|(.*?)\|\|\|(.*)\|\|\|.*?\|\|\|.*?\|\|\|(\d+)")
_UNCORRECTED = ("noop", "UNK", "Um")  # types whose edit changes nothing
_escape = escaper(r"\s|")


class Edit(NamedTuple):
    """Replaces the tokens from `start` up to `end`."""

    start: int
    end: int
    kind: str
    tokens: list[str]


class Entry(NamedTuple):
    line: int
    tokens: list[str]
    corrected: list[str] | None  # None if the chosen annotator has not seen the sentence
    annotators: list[str]


def edits_of(tree: Tree) -> list[Edit]:
    """An edit for each mark. A broken token is one edit, as are neighbouring missing tokens."""
    edits: list[Edit] = []
    at = 0
    for before, leaf in _leaves_with_sisters(tree):
        if leaf.label == EMPTY_TAG:
            continue
        if leaf.suffix == "D":
            if not edits or edits[-1].start != at:
                edits.append(Edit(at, at, "M:D", []))
            edits[-1].tokens.append(str(leaf.word))
            continue
        at += 1
        if marks.continues_group(leaf, before):
            edits[-1] = edits[-1]._replace(end=at)
        elif leaf.suffix:
            tokens = marks.tokens(marks.corrected(leaf))
            edits.append(Edit(at - 1, at, f"{'R' if tokens else 'U'}:{leaf.suffix}", tokens))
    return edits


def _leaves_with_sisters(
    node: Tree, before: Tree | None = None
) -> Iterator[tuple[Tree | None, Tree]]:
    if node.word is not None:
        yield before, node
    for sister, child in zip((None, *node.children), node.children, strict=False):
        yield from _leaves_with_sisters(child, sister)


def write_sentence(tree: Tree) -> str:
    marked = any(leaf.suffix for leaf in tree.leaves())
    lines = [f"S {' '.join(map(_escape, marks.tokens(tree)))}\n"]
    for start, end, kind, tokens in (
        edits_of(tree) if marked else [Edit(-1, -1, "noop", ["-NONE-"])]
    ):
        words = " ".join(map(_escape, tokens))
        lines.append(f"A {start} {end}|||{kind}|||{words}|||REQUIRED|||-NONE-|||0\n")
    return "".join(lines)


def read_entries(
    lines: Iterable[str], annotator: str = "0", source: str = "", on_fault: OnFault = stop
) -> Iterator[Entry]:
    """Each sentence, with one annotator's edits applied."""
    for first, paragraph in paragraphs(lines):
        starts = [at for at, line in enumerate(paragraph) if not at or line.startswith("S ")]
        for start, end in zip(starts, [*starts[1:], None], strict=True):
            try:
                yield _entry(paragraph[start:end], first + start, annotator)
            except InputError as error:
                on_fault(InputError(error.cause, source=source, line=error.line or first + start))


def _entry(lines: list[str], first: int, annotator: str) -> Entry:
    if not lines[0].startswith("S ") or not (tokens := _tokens(lines[0][2:])):
        raise InputError("a sentence must begin with “S” and its tokens")
    edits: dict[str, list[tuple[int, int, int, list[str]]]] = {}
    for number, line in enumerate(lines[1:], first + 1):
        if not (found := _EDIT.fullmatch(line.strip())):
            cause = "an edit must read “A start end|||type|||correction|||…|||…|||annotator”"
            raise InputError(cause, line=number)
        start, end, kind, correction, who = found.groups()
        theirs = edits.setdefault(who, [])
        if kind not in _UNCORRECTED and start != "-1":
            first_choice = "" if correction == "-NONE-" else correction.split("||")[0]
            theirs.append((int(start), int(end), number, _tokens(first_choice)))
    if edits and annotator not in edits:
        return Entry(first, tokens, None, list(edits))
    corrected: list[str] = []
    done = 0
    for begin, finish, number, replacement in sorted(edits.get(annotator, [])):
        if not done <= begin <= finish <= len(tokens):
            raise InputError("the edit overlaps another, or lies outside the sentence", line=number)
        corrected += tokens[done:begin] + replacement
        done = finish
    return Entry(first, tokens, corrected + tokens[done:], list(edits))


def _tokens(text: str) -> list[str]:
    """Edits count tokens as scorers do, which split at any white space."""
    return within_limit([unescape(token) for token in text.split()])
