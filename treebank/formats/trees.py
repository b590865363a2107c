"""Files of trees in any format: the one place that chooses a reader or a writer."""

from collections.abc import Callable, Iterable, Iterator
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
    "tokens": lambda tree, fields: " ".join(map(_unspaced, leaf_words(tree))),
}


def _unspaced(word: str) -> str:
    return word if word.split() == [word] else ptb.escape(word)


def leaf_words(tree: Tree | None) -> list[str]:
    return [str(leaf.word) for leaf in tree.leaves() if leaf.label != EMPTY_TAG] if tree else []


class Record(NamedTuple):
    """What starts on one line of a file. A blank line, or an empty view, has no trees."""

    line: int
    trees: list[Tree]
    fields: dict[str, Any]
    blank: bool = False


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

    In a file with each tree on one line, a blank line is a record without a tree.
    """
    lines = lines_of(source.text)
    if source.text.lstrip().startswith("{"):
        found = jsonl.read_records(lines, source.name)
        records: Iterator[Record] = (
            Record(line, [tree] if tree else [], fields) for line, tree, fields in found
        )
        has_marks = True
    else:
        keep_blanks = all(line.count("(") == line.count(")") for line in lines)
        entries = ptb.read_entries(lines, source.name)
        records = (
            Record(line, trees, {}, not trees) for line, trees in entries if trees or keep_blanks
        )
        has_marks = any(f"_{suffix}" in source.text for suffix in marks.SUFFIXES)
    if corrections:
        records = _corrected(records, source.name, corrections)
    return _viewed(records, source.name, view) if has_marks else records


def original_trees(source: Source) -> Iterator[Tree]:
    """All of a file's trees in the original view, which is what parsers learn from."""
    return (tree for record in read(source, "original") for tree in record.trees)


def without_spacing(records: Iterable[Record]) -> list[Record]:
    """Drop the blank lines that are only layout: those at the end, and those between all trees."""
    kept = list(records)
    while kept and kept[-1].blank:
        kept.pop()
    if all(first.blank or second.blank for first, second in pairwise(kept)):
        return [record for record in kept if not record.blank]
    return kept


def paired(gold: list[Record], test: list[Record]) -> list[tuple[list[Tree], list[Tree]]] | None:
    """Pair two files' sentences by line, or else by tree. None if their numbers differ."""
    for first, second in (without_spacing(gold), without_spacing(test)), (gold, test):
        if len(first) == len(second):
            return [(one.trees, other.trees) for one, other in zip(first, second, strict=True)]
    left, right = ([[tree] for record in side for tree in record.trees] for side in (gold, test))
    return list(zip(left, right, strict=True)) if len(left) == len(right) else None


def _corrected(records: Iterator[Record], name: str, corrections: Corrections) -> Iterator[Record]:
    other, text = corrections.source
    lines = enumerate(lines_of(text), 1)
    found = list(records)
    by_line = len(lines_of(text.rstrip())) > sum(len(record.trees) for record in found)
    for record in found:
        if by_line and not record.trees:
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
