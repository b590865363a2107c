"""Files of trees in any format: the one place that chooses a reader or a writer."""

from collections.abc import Callable, Iterator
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


def read(source: Source, view: str = "marked", corrected: Source | None = None) -> Iterator[Record]:
    """The records of a bracket or JSON Lines file, in the given view.

    `corrected` has a line for each tree. Blank lines count as records without a tree only where
    they stand for sentences: among trees of one line each, and not as spacing between all of them.
    """
    lines = lines_of(source.text.rstrip())
    if source.text.lstrip().startswith("{"):
        found = jsonl.read_records(lines, source.name)
        records = (Record(line, [tree] if tree else [], fields) for line, tree, fields in found)
    else:
        keep_blanks = _is_line_aligned(lines)
        entries = ptb.read_entries(lines, source.name)
        records = (Record(line, trees, {}) for line, trees in entries if trees or keep_blanks)
    # Without an underscore, a bracket file has no suffix, and all its views are the same.
    plain = not corrected and not any(f"_{suffix}" in source.text for suffix in marks.SUFFIXES) and '"suffix"' not in source.text
    return records if plain else _viewed(records, source.name, view, corrected)


def _is_line_aligned(lines: list[str]) -> bool:
    filled = [bool(line.strip()) for line in lines]
    adjacent = any(map(all, zip(filled, filled[1:], strict=False)))
    return adjacent and all(line.count("(") == line.count(")") for line in lines)


def _viewed(records: Iterator[Record], name: str, view: str, corrected: Source | None) -> Iterator[Record]:
    corrections = enumerate(lines_of(corrected.text) if corrected else [], 1)
    for record in records:
        trees = []
        for tree in record.trees:
            number, text = next(corrections, (0, ""))
            try:
                if corrected:
                    tree = with_corrections(tree, text)
                if shown := marks.view(tree, view):
                    trees.append(shown)
            except InputError as error:
                cause = error.cause
                if corrected:
                    cause = f"{cause} ({corrected.name}, line {number})" if number else f"{corrected.name} has no line for this tree"
                raise InputError(cause, source=name, line=record.line) from error
        yield record._replace(trees=trees)
    for number, text in corrections:
        if corrected and text.strip():
            raise InputError(f"{name} has no tree for this line", source=corrected.name, line=number)
