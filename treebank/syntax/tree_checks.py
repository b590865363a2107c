"""Checks on labels and brackets. Each takes a tree's spots and a scheme."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from treebank.syntax.problems import Problem, Spot
from treebank.syntax.scheme import Scheme, functions_of, without_index
from treebank.syntax.tree import EMPTY_TAG, category

_INDEX = re.compile(r"(?<=.)[-=](\d+)(?=$|[-=])")


def unknown_names(spots: Sequence[Spot], scheme: Scheme) -> Iterator[Problem]:
    for spot in spots[1:]:
        label, word = spot.node.label, spot.node.word
        name = category(label)
        if word is None and not scheme.knows_label(name):
            yield spot.problem("unknown-label", f"“{label}” is not a phrase label.")
        elif word is not None and label == EMPTY_TAG:
            if without_index(word) not in scheme.empty_elements:
                message = f"“{word}” is not one of the scheme’s empty elements."
                yield spot.problem("unknown-empty-element", message)
        elif word is not None and name not in scheme.tags:
            yield spot.problem("unknown-tag", f"“{label}”, on “{word}”, is not a POS tag.")
        elif name != label and not scheme.knows_functions(label):
            known = scheme.function_tags
            part = next(p for p in functions_of(label) if not p.isdigit() and p not in known)
            yield spot.problem("unknown-function", f"“{part}”, in {label}, is not a function tag.")


def headless(spots: Sequence[Spot], scheme: Scheme) -> Iterator[Problem]:
    """A phrase needs a child that could be its head, or a phrase of its own kind."""
    for spot in spots:
        name, children = category(spot.node.label), spot.node.children
        if children and (heads := scheme.plausible_heads.get(name)):
            fitting = {name, EMPTY_TAG, *heads.split()}
            if fitting.isdisjoint(scheme.plain(child.label) for child in children) and not all(
                leaf.suffix == "X" for leaf in spot.node.leaves()
            ):
                usual = ", ".join(heads.split()[:3])
                message = f"This {name} has no child that could be its head, such as {usual}."
                yield spot.problem("no-head", message)


def repeated_labels(spots: Sequence[Spot], scheme: Scheme) -> Iterator[Problem]:
    for spot in spots[1:]:
        label, children = spot.node.label, spot.node.children
        if len(children) == 1 and children[0].children and children[0].label == label:
            yield spot.problem("repeated-label", f"This {label} holds nothing but another {label}.")


def loose_tops(spots: Sequence[Spot], scheme: Scheme) -> Iterator[Problem]:
    if len(tops := spots[0].node.children) > 1 or (tops and tops[0].word is not None):
        yield spots[0].problem("loose-top", "No single phrase covers the whole sentence.")


def lone_indices(spots: Sequence[Spot], scheme: Scheme) -> Iterator[Problem]:
    """A trace needs a phrase with its index, and such a phrase needs a trace or a counterpart."""
    users: dict[str, list[Spot]] = defaultdict(list)
    for spot in spots:
        node = spot.node
        for index in _INDEX.findall(node.word or "" if node.label == EMPTY_TAG else node.label):
            users[index].append(spot)
    for index, some in users.items():
        if len(some) == 1 or all(spot.node.label == EMPTY_TAG for spot in some):
            yield some[0].problem("lone-index", f"The index {index} has no partner.")
