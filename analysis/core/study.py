"""A study: a question, its settings, and the function that answers it with tables."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from analysis.core.corpus import Corpus
from analysis.core.progress import Progress
from analysis.core.settings import Offer, Setting
from analysis.core.tables import Table, count_of
from parsing.engine.loading import require_extra
from treebank.syntax.errors import InputError

Given = Mapping[str, Sequence[Any]]  # each setting's texts or files, by its name


class TooLittleError(InputError):
    """Not a fault: the study says what it needs, and that is its result."""


def need(least: int, found: int, what: str) -> None:
    if found < least:
        raise TooLittleError(f"too little data: it needs {least:,} {what}, and has {found:,}")


@dataclass(frozen=True)
class Study:
    """`answer(corpus, progress, **settings)` yields the tables."""

    name: str  # a slug, for addresses and the command
    title: str
    question: str
    answer: Callable[..., Iterable[Table]]
    settings: Sequence[Setting] = ()
    least: int = 2  # sentences
    trains: bool = False  # then it never meets a sentence that someone has yet to submit blind
    automatic: bool = False  # it may be asked to take the parser's tree where there is no gold
    extra: str = ""  # the optional part of the install that it needs

    def complete(self, given: Given, offer: Offer) -> dict[str, Sequence[Any]]:
        """With the usual values of the settings that were not given."""
        return {one.name: given.get(one.name, one.usual(offer)) for one in self.settings}

    def arguments(self, given: Given, offer: Offer) -> dict[str, Any]:
        if self.extra:
            require_extra(self.extra)
        if unknown := given.keys() - {setting.name for setting in self.settings}:
            raise InputError(f"this study has no setting called {min(unknown)!a}")
        values, found = self.complete(given, offer), {}
        for setting in self.settings:
            try:
                found[setting.name] = setting.read(values[setting.name], offer)
            except InputError as error:
                raise InputError(str(error), source=setting.label) from error
        return found

    def describe(self, given: Given, offer: Offer) -> dict[str, str]:
        values = self.complete(given, offer)
        return {one.label: one.describe(values[one.name], offer) for one in self.settings}

    def tables(self, corpus: Corpus, progress: Progress, **arguments: Any) -> list[Table]:
        """The answer, and what was left out of it."""
        try:
            need(
                self.least, len(corpus.items), "sentences with trees" if self.least > 1 else "tree"
            )
            tables = list(self.answer(corpus, progress, **arguments))
        except TooLittleError as lack:
            reasons = (f"{len(ids):,} left out: {why}" for why, ids in corpus.left_out.items())
            raise TooLittleError(". ".join([lack.cause, *reasons])) from lack
        if rows := [(why, count_of(sorted({*ids}))) for why, ids in corpus.left_out.items()]:
            tables.append(Table("left-out", "Left out", ["Reason", "Sentences"], rows))
        return tables
