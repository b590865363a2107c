"""The guidelines: Markdown without raw HTML, in which a `tree` code block is drawn."""

from functools import lru_cache
from typing import NamedTuple

from django.db import transaction
from markdown_it import MarkdownIt
from markdown_it.token import Token

from treebank import projects
from treebank.formats.ptb import parse_tree
from treebank.formats.text import lines_of
from treebank.models import Project
from treebank.syntax.errors import InputError
from treebank.syntax.tree import Tree, rooted
from treebank.versions import ConflictError, version_of

MAX_LENGTH = 100_000
_MARKDOWN = MarkdownIt("js-default")


class Part(NamedTuple):
    html: str
    tree: Tree | None = None  # to draw after it


@transaction.atomic
def save(project: Project, *, text: str, version: str) -> None:
    projects.lock(project)
    project.refresh_from_db(fields=["guidelines"])
    text = "\n".join(lines_of(text))
    if version != version_of(project.guidelines) and text != project.guidelines:
        raise ConflictError("someone else has changed the guidelines since you opened them")
    project.guidelines = text
    project.save(update_fields=["guidelines"])


@lru_cache(maxsize=32)
def rendered(text: str) -> list[Part]:
    parts, pending = [], list[Token]()
    for token in _MARKDOWN.parse(text):
        if style := token.attrs.pop("style", None):  # a column's, which our policy would block
            token.attrs["class"] = str(style).removeprefix("text-align:")
        if tree := _tree_in(token):
            parts.append(Part(_html(pending), tree))
            pending = []
        else:
            pending.append(token)
    return [*parts, Part(_html(pending))]


def _html(tokens: list[Token]) -> str:
    html: str = _MARKDOWN.renderer.render(tokens, _MARKDOWN.options, {})
    return html


def _tree_in(token: Token) -> Tree | None:
    """Brackets that are no tree stay a code block."""
    if token.type != "fence" or token.info.strip() != "tree":
        return None
    try:
        return rooted(parse_tree(token.content))
    except InputError:
        return None
