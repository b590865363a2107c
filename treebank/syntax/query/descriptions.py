"""Finds the nodes that fit a description, by way of the vocabulary."""

import time
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

import numpy as np
import regex

from treebank.syntax.query.arrays import Ints, Mask
from treebank.syntax.query.forest import Forest
from treebank.syntax.query.pattern import Description, RunawayError
from treebank.syntax.query.vocabulary import Vocabulary

WORD_SECONDS = 0.25  # for one regular expression on one word
MAX_RUNS = 6  # up to so many runs of symbols, comparing is quicker than looking up


class Clock:
    """Stops a search that has had its time."""

    def __init__(self, seconds: float) -> None:
        self.seconds = self.left = seconds
        self.deadline = 0.0

    @contextmanager
    def running(self) -> Iterator[None]:
        self.deadline = time.monotonic() + self.left
        yield
        self.left = self.deadline - time.monotonic()

    def check(self) -> None:
        if time.monotonic() > self.deadline:
            raise RunawayError(
                f"the search was stopped after {self.seconds:g} seconds. Use labels in place of"
                " __, nearer relations than << and .., or simpler regular expressions"
            )


class Describer:
    """Remembers what each regular expression made of each word, from forest to forest."""

    def __init__(self, clock: Clock) -> None:
        self.clock = clock
        self._tried = defaultdict[regex.Pattern[str], set[str]](set)
        self._fitting = defaultdict[regex.Pattern[str], set[str]](set)

    def symbols(self, description: Description, vocabulary: Vocabulary) -> Mask:
        others = vocabulary.other_names(basic=description.basic, corrected=description.corrected)
        words = [] if description.corrected else vocabulary.texts[vocabulary.labels :]
        names = set(description.literals)
        for expression in description.expressions:
            names |= self._found(expression, others) | self._found(expression, words)
        fits = np.zeros(len(vocabulary), bool)
        if not description.literals and not description.expressions:
            names = set(others) if description.corrected else names
            fits[:] = not description.corrected
        symbols = [symbol for name in names for symbol in others.get(name, ())]
        if not description.corrected:
            symbols += [symbol for name in names for symbol in vocabulary.spelled(name)]
            symbols += [s for name in description.literals for s in vocabulary.suffixed(name)]
        fits[symbols] = True
        return fits ^ description.negated

    def _found(self, expression: regex.Pattern[str], texts: Iterable[str]) -> set[str]:
        tried, fitting, asked = self._tried[expression], self._fitting[expression], set(texts)
        new = asked - tried
        fitting.update([text for text in new if self.search(expression, text)])
        tried |= new
        return fitting & asked

    def search(self, expression: regex.Pattern[str], text: str) -> regex.Match[str] | None:
        self.clock.check()
        try:
            return expression.search(text, concurrent=False, timeout=WORD_SECONDS)
        except (TimeoutError, MemoryError) as error:
            cause = f"the regular expression /{expression.pattern}/ ran away, and was stopped"
            raise RunawayError(cause) from error


def nodes_with(forest: Forest, symbols: Mask) -> Ints:
    edges = np.flatnonzero(np.diff(symbols, prepend=False, append=False)).tolist()
    if len(edges) > 2 * MAX_RUNS:
        return np.flatnonzero(symbols.take(forest.symbol))
    found = np.zeros(forest.size, bool)
    for start, end in zip(edges[::2], edges[1::2], strict=True):
        found |= forest.symbol - start < end - start  # unsigned, so lower symbols wrap around
    return np.flatnonzero(found)
