"""The two halves of a noisy channel: how likely words are, and how likely their misspellings."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from itertools import pairwise
from math import exp, log, prod
from typing import NamedTuple

from rapidfuzz.distance import Levenshtein, Prefix

EDGE = " "  # before and after a sentence or a word
LETTERS = 26
PRIOR = 0.5  # sightings that each edit is given beforehand
FURTHER = 100  # a word with one slip is so many times likelier to have another


class Bigrams:
    """Of words or of letters, with Witten-Bell smoothing. `novel` gives any symbol a log chance."""

    def __init__(self, texts: Iterable[Sequence[str]], novel: Callable[[str], float]) -> None:
        self._pairs = Counter(pair for text in texts for pair in pairwise((EDGE, *text, EDGE)))
        self._novel, self.counts = novel, Counter[str]()
        for (first, _), times in self._pairs.items():
            self.counts[first] += times
        self._followers = Counter(first for first, _ in self._pairs)
        self._total = self.counts.total()

    def log_chance(self, symbols: Sequence[str]) -> float:
        """Of all but the first, each given the one before."""
        return sum(self._after(*pair) for pair in pairwise(symbols))

    def _after(self, first: str, second: str) -> float:
        alone = _smoothed(self.counts[second], self._total, len(self.counts), self._novel(second))
        if first not in self.counts:
            return alone
        seen = self._pairs[first, second]
        return _smoothed(seen, self.counts[first], self._followers[first], alone)


def _smoothed(seen: int, total: int, kinds: int, fallback: float) -> float:
    """In logarithms, as a long unknown word's chance is too small for a float."""
    return (log(seen + kinds * exp(fallback)) if seen else log(kinds) + fallback) - log(
        total + kinds
    )


class Typo(NamedTuple):
    kind: str
    meant: str
    written: str


def typos(meant: str, written: str) -> Iterator[Typo]:
    """The edits of Kernighan, Church and Gale (1990). A space counts as a letter.

    >>> [tuple(one) for one in typos("a lot", "alod")]
    [('delete', 'a ', 'a'), ('replace', 't', 'd')]
    """
    at = Prefix.similarity(meant, written)
    pair = meant[at : at + 2]
    if meant != written == meant[:at] + pair[::-1] + meant[at + 2 :]:
        yield Typo("swap", pair, pair[::-1])
        return
    for edit in Levenshtein.editops(meant, written):
        kind, source, target = edit.tag, edit.src_pos, edit.dest_pos
        before = (EDGE + meant)[source]
        if kind == "delete":
            yield Typo(kind, before + meant[source], before)
        elif kind == "insert":
            yield Typo(kind, before, before + written[target])
        else:
            yield Typo(kind, meant[source], written[target])


class Channel:
    """Learnt from pairs of what was meant and what was written, and from the corrected texts, which
    say how often each slip could have been made. All in lower case."""

    def __init__(self, slips: Iterable[tuple[str, str]], texts: Iterable[Sequence[str]]) -> None:
        self.slips = Counter(slips)
        # Each different slip counts once here, or a few habits would outweigh the rest.
        self._typos = Counter(one for pair in self.slips for one in typos(*pair))
        self._kinds = Counter(one.kind for one in self._typos.elements())
        self._text = EDGE + EDGE.join(word for text in texts for word in text) + EDGE
        self._occasions = cache(self._text.count)

    def log_chance(self, meant: str, written: str) -> float:
        """Half from the letters, and half from how often this very word was written so."""
        spelt = prod(min(FURTHER * self.rate(one), 1) for one in typos(meant, written)) / FURTHER
        seen = self.slips[meant, written]
        whole = seen and seen / max(seen, self._occasions(EDGE + meant + EDGE))
        return log((spelt + whole) / 2)

    def rate(self, typo: Typo) -> float:
        """The rate of its kind, times how much commoner than that it has been."""
        choices = LETTERS if typo.kind in ("insert", "replace") else 1
        usual = (self._kinds[typo.kind] + 1) / len(self._text) / choices
        return usual * (self._typos[typo] + PRIOR) / (usual * self._occasions(typo.meant) + PRIOR)
