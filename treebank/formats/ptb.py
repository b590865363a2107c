"""Penn Treebank bracket files."""

import re
from collections.abc import Iterable, Iterator

from treebank.syntax.errors import InputError
from treebank.syntax.tree import Tree

_PIECE = re.compile(r"\(\s*([^\s()]*)(?:\s+([^\s()]+(?:[^\S \t\r\n]+[^\s()]+)*)\s*\))?|(\))|([^\s()]+)")


def unescape(word: str) -> str:
    return word.replace("-LRB-", "(").replace("-RRB-", ")")


def parse_tree(text: str) -> Tree:
    stack: list[tuple[str, list[Tree]]] = [("", [])]
    for label, word, closing, stray in _PIECE.findall(text):
        if word:
            stack[-1][1].append(Tree(label, word=unescape(word)))
        elif closing:
            label, children = stack.pop()
            stack[-1][1].append(Tree(label, tuple(children)))
        elif stray:
            raise InputError(f"“{stray}” has no tag")
        else:
            stack.append((label, []))
    return stack[0][1][0]


def read_trees(lines: Iterable[str], source: str = "") -> Iterator[Tree]:
    chunk, depth = [], 0
    for line in lines:
        if line.strip():
            chunk.append(line)
            depth += line.count("(") - line.count(")")
            if not depth:
                yield parse_tree("".join(chunk))
                chunk = []


def write_tree(tree: Tree) -> str:
    if tree.word is not None:
        return f"({tree.label} {tree.word.replace('(', '-LRB-').replace(')', '-RRB-')})"
    return f"({tree.label} {' '.join(map(write_tree, tree.children))})"
