"""Measures of lexical diversity. Each is None where a text cannot have it."""

from collections.abc import Hashable, Iterable, Sequence

THRESHOLD = 0.72  # McCarthy and Jarvis's (2010)


def ttr(words: Sequence[Hashable]) -> float | None:
    """
    >>> ttr("abab")
    0.5
    """
    return len(set(words)) / len(words) if words else None


def mattr(words: Sequence[Hashable], window: int) -> float | None:
    """The mean TTR of every run of `window` words (Covington and McFall 2010)."""
    windows = len(words) - window + 1
    if windows < 1:
        return None
    types = 0
    latest: dict[Hashable, int] = {}
    for at, word in enumerate(words):
        # A word is a new type in the windows that start after its last use and not after it.
        before, out_of_reach = latest.get(word, -1), at - window
        first = before if before > out_of_reach else out_of_reach
        last = at if at < windows else windows - 1
        if last > first:
            types += last - first
        latest[word] = at
    return types / (windows * window)


def mtld(words: Sequence[Hashable]) -> float | None:
    """The mean length of a run whose TTR falls to the threshold, read forwards and backwards."""
    both = _factors(words), _factors(reversed(words))
    return sum(len(words) / factors for factors in both) / 2 if all(both) else None


def _factors(words: Iterable[Hashable]) -> float:
    factors, length, seen = 0, 0, set[Hashable]()
    for word in words:
        length += 1
        if word not in seen:
            seen.add(word)
        elif len(seen) / length <= THRESHOLD:
            factors, length, seen = factors + 1, 0, set()
    return factors + (1 - len(seen) / length) / (1 - THRESHOLD) if length else factors
