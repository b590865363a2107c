"""A scheme holds all that is particular to one language or guideline, as data."""

import re
import tomllib
import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path
from typing import Any

from treebank.syntax.errors import InputError
from treebank.syntax.tree import EMPTY_TAG, Tree, category, rooted

LANGUAGES = {"en": "English", "fr": "French", "und": "Another language"}


@dataclass(frozen=True, eq=False)
class Scheme:
    """`labels`, `tags` and `function_tags` map each name to a short meaning."""

    name: str
    language: str
    sentence_label: str
    punctuation: list[str]  # the tags that Parseval leaves out
    labels: dict[str, str]
    tags: dict[str, str]
    function_tags: dict[str, str] = field(default_factory=dict)
    equivalent_labels: list[list[str]] = field(default_factory=list)
    multiword_sign: str = ""  # a tag with this ending labels a multiword expression
    tokenising: dict[str, Any] = field(default_factory=dict)
    heads: dict[str, list[str]] = field(default_factory=dict)  # see heads.py
    plausible_heads: dict[str, str] = field(default_factory=dict)  # a label's, between spaces
    conjunctions: list[str] = field(default_factory=list)  # they stand between like conjuncts
    empty_elements: dict[str, str] = field(default_factory=dict)  # each form, with its meaning
    lexicon: str = ""  # the name of a shipped one
    known_words: list[str] = field(default_factory=list)  # right, though the lexicon lacks them
    endings: list[str] = field(default_factory=list)  # morphemes that close a word
    shortenings: dict[str, str] = field(default_factory=dict)  # each with what it stands for
    checks: dict[str, str] = field(default_factory=dict)  # a rule's severity, or “off”
    word_classes: dict[str, str] = field(default_factory=dict)  # a universal tag's tags
    lemmas: dict[str, list[str]] = field(default_factory=dict)  # see parsing/engine/lemmas.py
    promotions: list[str] = field(default_factory=list)  # see dependencies.py
    relations: list[str] = field(default_factory=list)
    examples: dict[str, str] = field(default_factory=dict)  # see docs/examples.md

    def classes(self) -> dict[str, str]:
        """Each tag's word class."""
        return {tag: name for name, tags in self.word_classes.items() for tag in tags.split()}

    def plain(self, label: str) -> str:
        """A label's category, where a multiword expression counts as a word with its tag."""
        return category(label).removesuffix(self.multiword_sign)

    def knows_label(self, label: str) -> bool:
        name, sign = category(label), self.multiword_sign
        multiword = bool(sign) and name.endswith(sign) and name.removesuffix(sign) in self.tags
        return (name in self.labels or multiword) and self.knows_functions(label)

    def knows_tag(self, tag: str) -> bool:
        return category(tag) in self.tags and self.knows_functions(tag)

    def covering(self, trees: Sequence[Tree]) -> "Scheme":
        """This scheme with the labels and tags of `trees` added. A new tag is punctuation if
        nearly all its words are."""
        tops = [top for tree in trees for top in rooted(tree).children]
        labels, functions, words, signs = set[str](), set[str](), Counter[str](), Counter[str]()
        empty = set[str]()
        for node in (node for top in tops for node in top.nodes()):
            name = category(node.label)
            functions.update(
                part for part in functions_of(node.label) if part and not part.isdigit()
            )
            if node.word is None:
                labels.add(name)
            elif name == EMPTY_TAG:
                empty.add(without_index(node.word))
            elif name not in self.tags:
                words[name] += 1
                signs[name] += all(
                    unicodedata.category(char)[0] == "P" for char in node.word.strip("`")
                )
        usual = Counter(category(top.label) for top in tops if top.children).most_common(1)
        return replace(
            self,
            labels=self.labels
            | {name: "" for name in sorted(labels) if name and not self.knows_label(name)},
            tags=self.tags | dict.fromkeys(sorted(words), ""),
            function_tags=dict.fromkeys(sorted(functions), "") | self.function_tags,
            empty_elements=self.empty_elements
            | dict.fromkeys(sorted(empty - self.empty_elements.keys()), ""),
            punctuation=self.punctuation
            + [tag for tag in sorted(words) if signs[tag] > 0.9 * words[tag]],
            sentence_label=usual[0][0] if usual and not self.labels else self.sentence_label,
        )

    def knows_functions(self, label: str) -> bool:
        return all(part.isdigit() or part in self.function_tags for part in functions_of(label))


def functions_of(label: str) -> list[str]:
    """A label's function tags and indices."""
    return re.split("[-=]", label.removeprefix(category(label)))[1:]


def without_index(empty_element: str) -> str:
    """`*T*-1` as `*T*`."""
    return re.sub(r"(?<=.)-\d+$", "", empty_element)


@cache
def shipped_scheme(language: str) -> Scheme:
    if language not in LANGUAGES:
        raise InputError(f"there is no scheme for “{language}”; choose {', '.join(LANGUAGES)}")
    path = Path(__file__).parent / "schemes" / f"{language}.toml"
    return Scheme(**tomllib.loads(path.read_text("utf-8")))
