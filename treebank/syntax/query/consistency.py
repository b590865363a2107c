"""Finds word sequences that are tagged or bracketed differently in different places.

As in Dickinson and Meurers's variation n-grams (2003), a difference is more likely a slip when the
surroundings are alike. Each place with a rarer analysis is weighed against the commonest one: by
how often other places take each side, in several kinds of like surroundings.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from treebank.syntax.query.arrays import Hashes, Ints, Mask, mixed, run_starts
from treebank.syntax.query.columns import Columns
from treebank.syntax.query.forest import NONE, Forest

MAX_LENGTH = 12  # words
MAX_TREES = 50  # for one finding
SMOOTHING = 0.5
_SIEVE = 2**23 - 1


class Finding(NamedTuple):
    """`odd` and `usual` are a tag, or the phrases over just these words, from the outermost in."""

    words: tuple[str, ...]
    is_tag: bool
    odd: tuple[str, ...]
    usual: tuple[str, ...]
    odd_count: int
    usual_count: int
    score: float
    trees: list[int]  # those in which the odd analysis looks most like a slip


class _Places(NamedTuple):
    """Sequences of one length. `labels` spells out the analysis of the one at an index."""

    start: Ints
    length: int
    is_tag: bool
    words: Hashes
    form: Ints  # what else they are like, whatever their words
    analysis: Ints
    labels: Callable[[int], tuple[str, ...]]


def findings(forests: Sequence[tuple[Forest, Mask]], most: int) -> list[Finding]:
    """The likeliest slips in the chosen trees, which are numbered through all the forests."""

    if not any(chosen.any() for _, chosen in forests):
        return []
    columns = Columns(forests)
    found = [one for places in _sequences(columns) for one in _judge(columns, places, most)]
    best: dict[object, Finding] = {}
    for one in sorted(found, key=lambda one: -one.score):
        best.setdefault((one.words, one.is_tag, frozenset((one.odd, one.usual))), one)
    return list(best.values())[:most]


def _sequences(columns: Columns) -> Iterator[_Places]:
    words, tags = mixed(columns.plain), mixed(columns.tag)
    start = np.flatnonzero(columns.word)
    tag = columns.tag[start]
    yield _Places(
        start, 1, True, words[start], columns.parent[start], tag,
        lambda at: (columns.texts[tag[at]],),
    )  # fmt: skip
    for length in range(1, min(MAX_LENGTH, columns.length.max(initial=0)) + 1):
        if length > 1:
            words = mixed(words[:-1] + columns.plain[length - 1 :].astype(np.uint64))
            tags = mixed(tags[:-1] + columns.tag[length - 1 :].astype(np.uint64))
        yield _bracketed(columns, length, words, tags)


def _bracketed(columns: Columns, length: int, words: Hashes, tags: Hashes) -> _Places:
    """Every place with words that are a phrase somewhere, and a few more that do no harm."""
    spans = np.flatnonzero(columns.length == length)
    slots, sieve = (words & np.uint64(_SIEVE)).astype(np.intp), np.zeros(_SIEVE + 1, bool)
    sieve[slots[columns.start[spans]]] = True
    start = np.flatnonzero(sieve[slots])
    span_at = np.full(len(words), NONE)
    span_at[columns.start[spans]] = spans
    span = span_at[start]
    chain = np.where(span == NONE, 0, columns.chain[span])
    return _Places(
        start, length, False, words[start], tags[start], chain, lambda at: columns.labels(span[at])
    )


def _judge(columns: Columns, places: _Places, most: int) -> Iterator[Finding]:
    _, examples, kinds, counts = np.unique(
        mixed(places.words, places.analysis), True, True, True
    )  # a kind is one analysis of one sequence
    order = np.lexsort((-counts, places.words[examples]))
    firsts = run_starts(places.words[examples[order]])
    rivals = np.empty_like(order)
    rivals[order] = np.repeat(order[firsts], np.diff(np.append(firsts, len(order))))
    tied = np.flatnonzero((counts == counts[rivals]) & (rivals != np.arange(len(rivals))))
    rivals[rivals[tied]] = tied
    suspects = np.flatnonzero(rivals[kinds] != kinds)
    scores = _scores(columns, places, suspects, places.analysis[examples[rivals[kinds[suspects]]]])
    order = np.lexsort((-scores, kinds[suspects]))
    suspects, scores = suspects[order], scores[order]
    firsts = run_starts(kinds[suspects])
    for first in firsts[np.argsort(-scores[firsts], kind="stable")[:most]].tolist():
        at, score = suspects[first], float(scores[first])
        kind, start = kinds[at], places.start[at]
        group = slice(first, first + counts[kind])
        likely = suspects[group][scores[group] >= min(score, score / 2)]
        yield Finding(
            tuple(columns.texts[word] for word in columns.word[start : start + places.length]),
            places.is_tag,
            places.labels(at),
            places.labels(examples[rivals[kind]]),
            int(counts[kind]),
            int(counts[rivals[kind]]),
            score,
            list(dict.fromkeys(columns.tree[places.start[likely[:MAX_TREES]]].tolist())),
        )


def _scores(columns: Columns, places: _Places, suspects: Ints, rivals: Ints) -> NDArray[np.float64]:
    """The mean log odds for the rival analysis, leaving out the suspect itself."""
    before, after = places.start - 1, places.start + places.length
    tags = columns.tag[before], columns.tag[after]
    words = columns.word[before], columns.word[after]
    surroundings = [
        (places.words,),
        (places.words, places.form),
        (places.words, tags[0]),
        (places.words, tags[1]),
        (places.words, *tags),
        (places.words, *words),
        (places.form, *tags),
    ]
    own_hash, rival_hash = mixed(places.analysis), mixed(rivals)
    scores = np.zeros(len(suspects))
    for parts in surroundings:
        setting = mixed(*parts)
        seen = np.sort(setting + own_hash)
        own, rival = (
            np.searchsorted(seen, keys, "right") - np.searchsorted(seen, keys)
            for keys in (setting[suspects] + own_hash[suspects], setting[suspects] + rival_hash)
        )
        scores += np.log((rival + SMOOTHING) / (own - 1 + SMOOTHING))
    return scores / len(surroundings)
