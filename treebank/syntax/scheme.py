"""A scheme holds all that is particular to one language or guideline, as data."""

import re
import tomllib
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

from treebank.syntax.errors import InputError
from treebank.syntax.tree import category

LANGUAGES = {"en": "English", "fr": "French"}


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

    def knows_label(self, label: str) -> bool:
        name, sign = category(label), self.multiword_sign
        multiword = bool(sign) and name.endswith(sign) and name.removesuffix(sign) in self.tags
        return (name in self.labels or multiword) and self._knows_functions(label)

    def knows_tag(self, tag: str) -> bool:
        return category(tag) in self.tags and self._knows_functions(tag)

    def _knows_functions(self, label: str) -> bool:
        parts = re.split("[-=]", label.removeprefix(category(label)))[1:]
        return all(part.isdigit() or part in self.function_tags for part in parts)


@cache
def shipped_scheme(language: str) -> Scheme:
    if language not in LANGUAGES:
        raise InputError(f"there is no scheme for “{language}”; choose {' or '.join(LANGUAGES)}")
    path = Path(__file__).parent / "schemes" / f"{language}.toml"
    return Scheme(**tomllib.loads(path.read_text("utf-8")))
