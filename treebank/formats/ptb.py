"""Penn Treebank bracket files."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from treebank.syntax.errors import InputError
from treebank.syntax.marks import SUFFIXES, mark_merged
from treebank.syntax.tree import MAX_DEPTH, WRAPPERS, Tree

# A leaf, an opening bracket with its label, a closing bracket, or a stray word. Inside a word,
# spaces other than the plain ones are part of it.
_PIECE = re.compile(
    r"\(\s*+([^\s()]*+)(?:\s++([^\s()]++(?:[^\S \t\r\n]++[^\s()]++)*+)\s*+\))?|(\))|([^\s()]+)"
)
_ESCAPED = re.compile(r"-(LRB|RRB|U[0-9A-F]{4})-")
_UNSAFE = re.compile(r"[()\s]|-(?=(?:LRB|RRB|U[0-9A-F]{4})[-()\s])")
_NAMES = {"(": "LRB", ")": "RRB"}
_NAMED = {name: char for char, name in _NAMES.items()}


class Entry(NamedTuple):
    """The trees that start on a line: none if it is blank."""

    line: int
    trees: list[Tree]


def escape(word: str) -> str:
    """Spell a word so that any reader of bracket files takes it as one leaf.

    >>> escape(":)"), escape("10\\u00a0000")
    (':-RRB-', '10-U00A0-000')
    """
    return _UNSAFE.sub(lambda char: f"-{_NAMES.get(char[0], f'U{ord(char[0]):04X}')}-", word)


def unescape(word: str) -> str:
    return _ESCAPED.sub(_character, word) if "-" in word else word


def _character(escaped: re.Match[str]) -> str:
    char = _NAMED.get(escaped[1]) or chr(int(escaped[1][1:], 16))
    return char if char in "()-" or char.isspace() else escaped[0]


def read_trees(lines: Iterable[str], source: str = "") -> Iterator[Tree]:
    return (tree for entry in read_entries(lines, source) for tree in entry.trees)


def read_entries(lines: Iterable[str], source: str = "") -> Iterator[Entry]:
    """Read trees on one line or many, with any wrapper or none."""
    pending: list[str] = []
    depth = start = 0
    for number, line in enumerate(lines, 1):
        if not pending:
            start = number
        elif depth > MAX_DEPTH or line.startswith(("(ROOT", "(TOP", "( (")):
            break  # the next tree begins inside this one
        pending.append(line.rstrip("\n"))
        depth += line.count("(") - line.count(")")
        if depth <= 0:
            yield Entry(start, _parse("\n".join(pending), source, start))
            pending.clear()
    if pending:
        _parse("\n".join(pending), source, start)  # raises


def parse_tree(text: str) -> Tree:
    trees = _parse(text, "", 1)
    if len(trees) != 1:
        raise InputError(f"expected one tree, and found {len(trees)}")
    return trees[0]


@lru_cache(maxsize=4096)
def _split_suffix(label: str) -> tuple[str, str, bool]:
    """The label proper, its suffix other than M, and whether it has M."""
    merged = len(label) > 2 and label.endswith("_M")
    label = label[:-2] if merged else label
    if len(label) > 2 and label[-2] == "_" and label[-1] in SUFFIXES.keys() - {"M"}:
        return label[:-2], label[-1], merged
    return label, "", merged


def _parse(text: str, source: str, first_line: int) -> list[Tree]:
    def fault(cause: str, piece: int) -> InputError:
        offset = list(_PIECE.finditer(text))[piece].start()
        return InputError(cause, source=source, line=first_line + text.count("\n", 0, offset))

    new = tuple.__new__  # twice as fast as calling Tree
    trees: list[Tree] = []
    nodes = trees
    stack: list[tuple[str, list[Tree]]] = []
    merged = False
    for at, (label, word, closing, stray) in enumerate(_PIECE.findall(text)):
        suffix = ""
        if "_" in label:
            label, suffix, has_m = _split_suffix(label)
            merged |= has_m
        if word:
            nodes.append(
                new(Tree, (label, (), unescape(word) if "-" in word else word, suffix, None))
            )
        elif closing:
            if not stack:
                raise fault("there is a closing bracket too many", at)
            children = tuple(nodes)
            label, nodes = stack.pop()
            if not children:
                raise fault(f"“({label})” needs both a label and a word or phrase", at)
            nodes.append(new(Tree, (label, children, None, "", None)))
        elif stray:
            where = "has no POS tag of its own" if stack else "stands outside any tree"
            raise fault(f"“{stray[:40]}” {where}", at)
        elif suffix:
            raise fault(f"the suffix _{suffix} belongs on a POS tag, not on the phrase {label}", at)
        elif len(stack) == MAX_DEPTH:
            raise fault(f"the tree is deeper than the limit of {MAX_DEPTH} levels", at)
        else:
            stack.append((label, nodes))
            nodes = []
        if merged and not stack:
            trees[-1], merged = mark_merged(trees[-1]), False
    if stack:
        cause = (
            f"the tree that starts here lacks {len(stack)} closing bracket{'s' * (len(stack) > 1)}"
        )
        raise InputError(cause, source=source, line=first_line)
    return trees


def write_tree(tree: Tree) -> str:
    """A tree on one line."""
    label, children, word, suffix, _ = tree
    if suffix:
        label += "_" + suffix
    if word is None:
        return f"({label} {' '.join([write_tree(child) for child in children])})"
    if word.isalnum():
        return f"({label} {word})"
    space = " " * word.endswith("\\")  # or NLTK takes the bracket as escaped
    return f"({label} {escape(word)}{space})"


def write_indented(tree: Tree, depth: int = 0) -> str:
    """A tree with a line for each phrase that holds other phrases."""
    if tree.label not in WRAPPERS and not any(child.children for child in tree.children):
        return write_tree(tree)
    inside = "".join(f"\n{'  ' * (depth + 1)}{write_indented(c, depth + 1)}" for c in tree.children)
    return f"({tree.label}{'_' * bool(tree.suffix)}{tree.suffix}{inside})"
