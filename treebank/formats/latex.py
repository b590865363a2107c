"""Trees drawn by LaTeX's forest package, as a document with a page for each."""

import re

from treebank.syntax.tree import Tree

FONTS = r"""\usepackage{iftex}
\ifPDFTeX % shows the code of a character that it has no font for
  \usepackage[T1]{fontenc}
  \newcommand\unusual[2]{\texttt{<U+#1>}}
\else
  \usepackage{fontspec}
  \newcommand\unusual[2]{#2}
\fi"""
OPENING = rf"""\documentclass[tikz,border=4pt]{{standalone}}
{FONTS}
\usepackage[linguistics]{{forest}}
\begin{{document}}"""
CLOSING = r"\end{document}"

_COMMANDS = {
    **{char: f"\\{char}" for char in "#$%&_{}"},
    "\\": r"\textbackslash{}",
    "^": r"\textasciicircum{}",
    "~": r"\textasciitilde{}",
    "-": "-{}",  # or two would make a dash
    "\u00a0": "~",
    "\u202f": r"\,",
}
_SPECIAL = re.compile(r"[-#$%&_{}\\^~]|[^ -~¡-¬®-ĥŁ-ňŐ-ťŨ-ž‘’“”–—…€]")


def write_tree(tree: Tree) -> str:
    return f"\\begin{{forest}}\n{_node(tree, 1)}\n\\end{{forest}}"


def _node(node: Tree, depth: int) -> str:
    indent, label = "  " * depth, escape(node.label)
    if node.suffix:
        label += f"\\textsubscript{{{node.suffix}}}"
    if node.word is None:
        inside = "".join(f"\n{_node(child, depth + 1)}" for child in node.children)
        return f"{indent}[{{{label}}}{inside}]"
    word = f"\\textit{{{escape(node.word)}}}"
    if node.correction:
        word += f" $\\rightarrow$ {escape(node.correction)}"
    return f"{indent}[{{{label}}} [{{{word}}}, tier=word]]"


def escape(text: str) -> str:
    return _SPECIAL.sub(lambda found: _COMMANDS.get(found[0]) or _unusual(found[0]), text)


def _unusual(char: str) -> str:
    return f"\\unusual{{{ord(char):04X}}}{{{char if char.isprintable() else ''}}}"
