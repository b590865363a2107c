"""Method 1: each sentence alone starts from 100 points, and each criterion takes some off."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from analysis.examples.engine.collocations import strengths
from analysis.examples.engine.criteria import WEIGHTS, Settings
from analysis.examples.engine.faults import RULES
from analysis.examples.engine.keywords import Hits
from analysis.examples.engine.sheet import STEPS

FULL = 100
Floats = NDArray[np.floating[Any]]


def deductions(found: Sequence[Hits], settings: Settings) -> Floats:
    """A row for each sentence found, and a column for each of `WEIGHTS`."""
    parts = [_faults(hits, settings) for hits in found if len(hits.rows)]
    faults = {name: np.concatenate([part[name] for part in parts]) for name in parts[0]}
    strength = strengths(found)
    faults["collocation"] = 1 - strength / strength.max() if strength.any() else strength
    columns = [np.clip(faults[name], 0, 1) * settings[name] for name in WEIGHTS]
    return np.array(columns).T.round(1)


def _faults(hits: Hits, settings: Settings) -> dict[str, Floats]:
    sheet = hits.sheet
    entries, starts, ends = sheet.entries, sheet.starts[hits.rows], sheet.starts[hits.rows + 1]

    def totals(values: NDArray[Any], *, with_keyword: bool = False) -> Floats:
        """From a value for each entry, its sum in each sentence."""
        each = np.append(values.astype(np.float32)[sheet.entry], np.float32(0))
        if not with_keyword:
            each[hits.covered] = 0
        return np.add.reduceat(each, np.column_stack([starts, ends]).ravel())[::2]

    words = totals(entries["counts"], with_keyword=True)
    shortest, longest = settings["shortest"], settings["longest"]
    # A word just outside the vocabulary costs a quarter, and one four times as far down a half.
    beyond = np.log2(np.maximum(entries["rank"] / settings["vocabulary"], 1))
    rarity = np.where(beyond > 0, 0.25 + np.minimum(beyond, 2) / 8, 0)
    return {
        "length": np.maximum((shortest - words) / (0.6 * shortest), (words - longest) / longest),
        "frequency": totals(rarity),
        "position": 1 - 2 * (hits.first - starts) / np.maximum(ends - starts - hits.width - 1, 1),
        "names": totals(entries["name"]) / 3,
        "abbreviations": totals(entries["abbreviation"]) / 2,
        "repetition": hits.times - 1.0,
        **dict(zip(RULES, sheet.faults[hits.rows].T / STEPS, strict=True)),
    }
