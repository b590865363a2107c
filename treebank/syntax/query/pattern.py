"""A parsed pattern: nodes, each with a description and a condition on its relatives."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

import regex

from treebank.syntax.errors import InputError


class PatternError(InputError):
    """A fault in a pattern, `at` so many characters from its start."""

    def __init__(self, cause: str, pattern: str, at: int) -> None:
        super().__init__(cause)
        self.pattern, self.at = pattern, at

    @property
    def caret(self) -> str:
        """The pattern, and under it a caret at the fault."""
        return regex.sub(r"\s", " ", self.pattern) + f"\n{' ' * self.at}^"


class RunawayError(InputError):
    """A search was stopped, for the time or the memory that it needs."""


@dataclass(frozen=True)
class Description:
    """What a node is called. With no literal and no expression, any node fits."""

    literals: tuple[str, ...] = ()
    expressions: tuple[regex.Pattern[str], ...] = ()
    negated: bool = False
    basic: bool = False  # @: function tags and indices aside
    corrected: bool = False  # ^: a word, by its correction


@dataclass(frozen=True, eq=False)
class Node:
    description: Description = Description()
    condition: Condition | None = None
    name: str = ""
    same_as: str = ""  # =name: that very node
    called_as: str = ""  # ~name: a node with the same label
    groups: tuple[tuple[int, str], ...] = ()  # #1%i: the expression's group 1 is the variable %i

    @property
    def is_blank(self) -> bool:
        """Nothing is asked of it, names aside."""
        return self.description == Description() and not self.condition


@dataclass(frozen=True, eq=False)
class Link:
    """The node stands in a relation to some other node."""

    symbol: str
    target: Node
    place: int = 0  # as in <2 and <-2
    through: Description | None = None  # as in <+(VP)


@dataclass(frozen=True, eq=False)
class All:
    parts: tuple[Condition, ...]


@dataclass(frozen=True, eq=False)
class Either:
    parts: tuple[Condition, ...]


@dataclass(frozen=True, eq=False)
class Not:
    part: Condition


@dataclass(frozen=True, eq=False)
class Maybe:
    part: Condition


Condition = Link | All | Either | Not | Maybe


def nodes_in(part: Node | Condition | None) -> Iterator[Node]:
    match part:
        case Node():
            yield part
            yield from nodes_in(part.condition)
        case Link():
            yield from nodes_in(part.target)
        case All() | Either():
            yield from (node for one in part.parts for node in nodes_in(one))
        case Not() | Maybe():
            yield from nodes_in(part.part)


def names_set(part: Node | Condition) -> set[str]:
    return {node.name for node in nodes_in(part)} - {""}


def names_read(part: Node | Condition) -> set[str]:
    """The names and variables that make this part depend on the rest of the pattern."""
    return {
        name
        for node in nodes_in(part)
        for name in (node.same_as, node.called_as, *(variable for _, variable in node.groups))
    } - {""}
