"""The few array idioms that the package shares."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.integer[Any]]
Mask = NDArray[np.bool_]
Hashes = NDArray[np.uint64]


def ranges(starts: Ints, ends: Ints) -> tuple[Ints, Ints]:
    """All the numbers in some half-open ranges: which range each is in, and the number.

    >>> [part.tolist() for part in ranges(np.array([5, 0]), np.array([7, 1]))]
    [[0, 0, 1], [5, 6, 0]]
    """
    sizes = ends - starts
    which = np.repeat(np.arange(len(sizes)), sizes)
    return which, np.arange(len(which)) + (ends - np.cumsum(sizes))[which]


def run_starts(values: Ints) -> Ints:
    """Where each run of equal values begins."""
    return np.flatnonzero(np.concatenate(([True], values[1:] != values[:-1]))[: len(values)])


def distinct(*parts: Ints) -> Ints:
    values = np.sort(np.concatenate(parts))
    return values[run_starts(values)]


def mixed(*columns: Ints) -> Hashes:
    """A 64-bit hash of each row (SplitMix64's steps). Sums of these hash sets of rows."""
    hashes = np.zeros(len(columns[0]), np.uint64)
    for column in columns:
        hashes += column.astype(np.uint64) + np.uint64(0x9E3779B97F4A7C15)
        for shift, factor in (30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB), (31, 1):
            hashes ^= hashes >> np.uint64(shift)
            hashes *= np.uint64(factor)
    return hashes
