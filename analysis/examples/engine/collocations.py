"""How strongly the keyword goes with the words that it is paired with in each sentence.

The measure is logDice (Rychlý 2008). Unlike mutual information it does not favour rare words, and
it still tells partners apart when only the keyword's own sentences have been parsed.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from analysis.examples.engine.keywords import Hits
from treebank.syntax.query.arrays import Ints, mixed

LEAST = 2  # a pair must be in so many different sentences
SPAN = 7  # bits. A pair so much weaker than the strongest counts for nothing


def strengths(found: Sequence[Hits]) -> NDArray[np.floating[Any]]:
    """For each sentence found, its best pair's, from 0 to `SPAN`."""
    sizes = np.cumsum([0, *(len(hits.rows) for hits in found)])
    columns = zip(*map(_pairs, found, sizes.tolist()), strict=True)
    heads, dependants, sentences, owners = map(np.concatenate, columns)
    own = owners >= 0
    strength = np.zeros(sizes[-1])
    pairs = mixed(heads[own], dependants[own])
    _, once = np.unique(mixed(pairs, sentences[own]), return_index=True)  # doubles count once
    together = _times(pairs, pairs[once])
    apart = _times(heads[own], heads) + _times(dependants[own], dependants)
    dice = np.log2(2 * together / apart)
    if (often := together >= LEAST).any():
        np.maximum.at(strength, owners[own][often], SPAN + dice[often] - dice[often].max())
    return strength


def _pairs(hits: Hits, before: int) -> tuple[Ints, Ints, Ints, Ints]:
    """For each pair that was searched: its two lemmas, each with the relation; its sentence's
    print; and if the keyword is in it, that sentence's place among those found, or else -1."""
    sheet = hits.sheet
    below = np.flatnonzero(sheet.paired)
    rows = np.searchsorted(sheet.starts, below, "right") - 1
    below, rows = below[hits.chosen[rows]], rows[hits.chosen[rows]]
    above = below + sheet.up[below]
    is_keyword = np.zeros(len(sheet.entry), bool)
    is_keyword[hits.covered] = True
    own = is_keyword[above] != is_keyword[below]
    relations, lemmas = sheet.relations[sheet.relation[below]], sheet.entries["lemma"]
    return (
        lemmas[sheet.entry[above]] ^ relations,
        lemmas[sheet.entry[below]] ^ relations,
        sheet.prints[rows],
        np.where(own, before + np.searchsorted(hits.rows, rows), -1),
    )


def _times(values: Ints, among: Ints) -> Ints:
    distinct, places = np.unique(values, return_inverse=True)
    among = np.sort(among)
    return (np.searchsorted(among, distinct, "right") - np.searchsorted(among, distinct))[places]
