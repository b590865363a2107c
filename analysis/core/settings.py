"""A study's settings. Each is declared once, and the page, the API and the command all follow."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Any, ClassVar, NamedTuple

from analysis.core.corpus import BY_DOCUMENT
from analysis.core.parses import Model
from parsing.engine.training.recipes import RECIPES
from treebank.formats.sources import File
from treebank.syntax.errors import InputError


class Offer(NamedTuple):
    """What a project, or a command on files, has to choose from."""

    metadata_keys: Sequence[str]
    models: Mapping[str, Model]
    usual_models: Sequence[str]  # the first has learnt nothing from this corpus's gold
    encoders: Sequence[str] = ()


@dataclass(frozen=True)
class Setting:
    """Whatever the interface, a value arrives as a list of texts, which `read` makes into the
    argument called `name`. An upload's arrives as a list of files."""

    name: str
    label: str
    _: KW_ONLY
    help: str = ""
    kind: ClassVar[str]

    def usual(self, offer: Offer) -> list[str]:
        return []

    def options(self, offer: Offer) -> Mapping[str, str]:
        """Each value that may be chosen, with its label."""
        return {}

    def read(self, given: Sequence[Any], offer: Offer) -> Any:
        raise NotImplementedError

    def describe(self, given: Sequence[Any], offer: Offer) -> str:
        options = self.options(offer)
        return ", ".join(options.get(one, one) for one in given if one or one in options) or "none"


@dataclass(frozen=True)
class Number(Setting):
    default: int
    least: int
    most: int
    kind = "number"

    def usual(self, offer: Offer) -> list[str]:
        return [str(self.default)]

    def read(self, given: Sequence[str], offer: Offer) -> int:
        text = " ".join(given).strip()
        if not (text.isdecimal() and len(text) < 12 and self.least <= int(text) <= self.most):
            raise InputError(f"give a whole number from {self.least:,} to {self.most:,}")
        return int(text)


@dataclass(frozen=True)
class Choice(Setting):
    """One of `among`, by default the first. With `many`, a list of them, by default all."""

    among: Mapping[str, str] = field(default_factory=dict)
    many: bool = False
    kind = "choice"

    def options(self, offer: Offer) -> Mapping[str, str]:
        return self.among

    def usual(self, offer: Offer) -> list[str]:
        return [*self.options(offer)][: None if self.many else 1]

    def read(self, given: Sequence[str], offer: Offer) -> Any:
        options = self.options(offer)
        chosen = [one for one in dict.fromkeys(given) if one or one in options]
        if not {*chosen} <= {*options} or not (self.many or len(chosen) == 1):
            raise InputError(f"choose from {', '.join(f'“{one}”' for one in options)}")
        return chosen if self.many else chosen[0]


@dataclass(frozen=True)
class GroupBy(Choice):
    """A key for `Corpus.groups`, or "" for no groups."""

    name: str = "by"
    label: str = "Group by"

    def options(self, offer: Offer) -> Mapping[str, str]:
        return {"": "nothing", BY_DOCUMENT: "document"} | {key: key for key in offer.metadata_keys}


@dataclass(frozen=True)
class Parsers(Choice):
    """A `Model`, or None where there is no parser. With `many`, a list of models."""

    name: str = "parser"
    label: str = "Parser"

    def options(self, offer: Offer) -> Mapping[str, str]:
        return {key: model.title for key, model in offer.models.items()}

    def usual(self, offer: Offer) -> list[str]:
        return [*offer.usual_models][: None if self.many else 1]

    def read(self, given: Sequence[str], offer: Offer) -> Any:
        if not any(given):
            return [] if self.many else None
        chosen = super().read(given, offer)
        return [offer.models[key] for key in chosen] if self.many else offer.models[chosen]


@dataclass(frozen=True)
class Encoder(Choice):
    """The name of a pretrained encoder."""

    name: str = "encoder"
    label: str = "Encoder"

    def options(self, offer: Offer) -> Mapping[str, str]:
        return {name: name for name in offer.encoders}


def usual_encoders(language: str) -> list[str]:
    """The shipped models' encoders. The French one is multilingual, so it suits other languages."""
    return [RECIPES[one].encoder for one in (("en", "fr") if language == "en" else ("fr", "en"))]


@dataclass(frozen=True)
class Lines(Setting):
    """A list of texts, such as patterns. `check` raises `InputError` for a bad one."""

    check: Callable[[str], object] = str
    most: int = 50
    kind = "lines"

    def read(self, given: Sequence[str], offer: Offer) -> list[str]:
        lines = [line.strip() for text in given for line in text.splitlines() if line.strip()]
        if len(lines) > self.most or any(len(line) > 2000 for line in lines):
            raise InputError(f"give at most {self.most} lines, of at most 2,000 characters")
        for line in lines:
            self.check(line)
        return [*dict.fromkeys(lines)]


@dataclass(frozen=True)
class Upload(Setting):
    """A `File`, or None. With `many`, a list of files."""

    many: bool = False
    kind = "file"

    def read(self, given: Sequence[File], offer: Offer) -> Any:
        if len(given) > (most := 10 if self.many else 1):
            raise InputError(f"give at most {most} of these files")
        return [*given] if self.many else next(iter(given), None)

    def describe(self, given: Sequence[File], offer: Offer) -> str:
        return ", ".join(file.name for file in given) or "none"
