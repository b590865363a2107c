"""What the learner-corpus studies share: a choice of view, and figures over documents."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from analysis.core.corpus import BY_DOCUMENT, Corpus, Item
from analysis.core.settings import Choice
from analysis.core.study import need
from analysis.core.tally import Tally
from treebank.syntax.tree import Tree

ALL = "All sentences"
VIEW = Choice("view", "View", {"original": "original", "corrected": "corrected"})


def items_in(corpus: Corpus, view: str) -> Sequence[Item]:
    """The items that have this view."""
    if view == "original":
        return corpus.items
    checked = corpus.without(lambda item: "Nobody has corrected it" * item.automatic, corpus.items)
    items = [*corpus.with_corrections(checked)]
    need(1, len(items), "sentence with a corrected view")
    return items


def tree_in(item: Item, view: str) -> Tree:
    return item.original if view == "original" else item.corrected


def with_groups(tally: Tally, group_of: Mapping[int, str]) -> list[tuple[str, Tally]]:
    return [(ALL, tally), *(tally.split(group_of).items() if group_of else ())]


class Text(NamedTuple):
    """The items of one document, or those of them that are in one group."""

    name: str
    group: str
    ids: list[int]
    places: list[int]  # among the items


def texts_of(corpus: Corpus, items: Iterable[Item], group_of: Mapping[int, str]) -> list[Text]:
    name_of = corpus.groups(BY_DOCUMENT, most=len(corpus.items))
    found = defaultdict[tuple[str, str], tuple[list[int], list[int]]](lambda: ([], []))
    for place, item in enumerate(items):
        ids, places = found[name_of[item.id], group_of.get(item.id, "")]
        ids.append(item.id)
        places.append(place)
    return [Text(*names, *lists) for names, lists in found.items()]
