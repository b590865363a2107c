"""Files of trees in any format: the one place that chooses a reader or a writer."""

from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import Any, NamedTuple

from treebank.formats import jsonl, ptb
from treebank.formats.parallel import with_corrections
from treebank.formats.text import lines_of
from treebank.syntax import marks
from treebank.syntax.errors import InputError
from treebank.syntax.tree import EMPTY_TAG, Tree

WRITERS: dict[str, Callable[[Tree | None, dict[str, Any]], str]] = {
    "ptb": lambda tree, fields: ptb.write_tree(tree) if tree else "",
    "indented": lambda tree, fields: ptb.write_indented(tree) + "\n" if tree else "",
    "jsonl": jsonl.write_record,
    "tokens": lambda tree, fields: " ".join(leaf_words(tree)),
}


def leaf_words(tree: Tree | None) -> list[str]:
    return [str(leaf.word) for leaf in tree.leaves() if leaf.label != EMPTY_TAG] if tree else []


class Record(NamedTuple):
    """What starts on one line of a file. A blank line, or an empty view, has no trees."""

    line: int
    trees: list[Tree]
    fields: dict[str, Any]


class Source(NamedTuple):
    name: str
    text: str


class Corrections(NamedTuple):
    """A corrected text with a line for each tree, and the tokeniser of its language."""

    source: Source
    tokenise: Callable[[str], list[str]]


def read(
    source: Source, view: str = "marked", corrections: Corrections | None = None
) -> Iterator[Record]:
    """The records of a bracket or JSON Lines file, in the given view.

    Blank lines count as records without a tree only where they stand for sentences: among trees
    of one line each, and not as spacing between all of them.
    """
    lines = lines_of(source.text.rstrip())
    if source.text.lstrip().startswith("{"):
        found = jsonl.read_records(lines, source.name)
        records: Iterator[Record] = (
            Record(line, [tree] if tree else [], fields) for line, tree, fields in found
        )
        has_marks = True
    else:
        keep_blanks = _is_line_aligned(lines)
        entries = ptb.read_entries(lines, source.name)
        records = (Record(line, trees, {}) for line, trees in entries if trees or keep_blanks)
        has_marks = any(f"_{suffix}" in source.text for suffix in marks.SUFFIXES)
    if corrections:
        records = _corrected(records, source.name, corrections)
    return _viewed(records, source.name, view) if has_marks else records


def _is_line_aligned(lines: list[str]) -> bool:
    adjacent = any(first.strip() and second.strip() for first, second in pairwise(lines))
    return adjacent and all(line.count("(") == line.count(")") for line in lines)


def _corrected(records: Iterator[Record], name: str, corrections: Corrections) -> Iterator[Record]:
    other, text = corrections.source
    lines = enumerate(lines_of(text), 1)
    for record in records:
        if not record.trees:
            next(lines, None)
        for at, tree in enumerate(record.trees):
            number, line = next(lines, (0, ""))
            try:
                record.trees[at] = with_corrections(tree, line, corrections.tokenise(line))
            except InputError as error:
                cause = (
                    f"{error.cause} ({other}, line {number})"
                    if number
                    else f"{other} has no line for this tree"
                )
                raise InputError(cause, source=name, line=record.line) from error
        yield record
    for number, line in lines:
        if line.strip():
            raise InputError(f"{name} has no tree for this line", source=other, line=number)


def _viewed(records: Iterator[Record], name: str, view: str) -> Iterator[Record]:
    for record in records:
        try:
            trees = [shown for tree in record.trees if (shown := marks.view(tree, view))]
        except InputError as error:
            raise InputError(error.cause, source=name, line=record.line) from error
        yield record._replace(trees=trees)
