"""Method 1's criteria, and the settings that say how much each matters."""

from collections.abc import Mapping
from typing import NamedTuple

from treebank.syntax.errors import InputError

Settings = Mapping[str, int]


class Setting(NamedTuple):
    label: str
    help: str
    usual: int
    least: int = 0
    most: int = 100


# A weight is the most points that its criterion takes off a score of 100.
WEIGHTS = {
    "length": Setting("Length", "Too few or too many words", 30),
    "frequency": Setting("Word frequency", "Rare words beside the keyword", 20),
    "position": Setting("Keyword position", "The keyword comes before its context", 4),
    "clause": Setting("Subject and finite verb", "The main clause lacks one, or both", 40),
    "whole": Setting("Whole sentence", "No capital, or no final punctuation", 30),
    "passive": Setting("Passive", "A verb in the passive", 6),
    "anaphora": Setting("Pronouns and anaphora", "“She”, “there”, an opening “But”", 16),
    "names": Setting("Proper names", "Names beside the keyword", 12),
    "abbreviations": Setting("Abbreviations", "“NATO”, “etc.”, “plz”", 12),
    "repetition": Setting("Repeated keyword", "The keyword comes more than once", 10),
    "ellipsis": Setting("Ellipsis", "“…”, or an auxiliary without its verb", 12),
    "depth": Setting("Deep phrases", "Phrases within phrases within phrases", 10),
    "collocation": Setting("Collocation strength", "The keyword is not with a usual partner", 8),
    "symbols": Setting("Symbols", "Addresses, markup, figures, an unclosed quotation", 25),
}
LIMITS = {
    "shortest": Setting("Fewest words", "A shorter sentence loses points", 8, 1, 100),
    "longest": Setting("Most words", "A longer one loses points", 18, 1, 100),
    "vocabulary": Setting("Vocabulary", "So many common words are known", 8000, 100, 40_000),
}
SETTINGS = WEIGHTS | LIMITS
USUAL = {name: setting.usual for name, setting in SETTINGS.items()}
GENERAL = "General"
PRESETS: dict[str, Settings] = {
    GENERAL: USUAL,
    "Beginners": USUAL
    | {"shortest": 5, "longest": 10, "vocabulary": 1500}
    | {"frequency": 40, "passive": 20, "depth": 25, "ellipsis": 20, "abbreviations": 20},
    "Intermediate": USUAL
    | {"shortest": 7, "longest": 14, "vocabulary": 4000, "frequency": 30, "depth": 15},
    "Advanced": USUAL
    | {"shortest": 10, "longest": 24, "vocabulary": 15_000, "passive": 0, "depth": 4},
    "Dictionary": USUAL
    | {"shortest": 10, "longest": 20, "vocabulary": 15_000}
    | {"collocation": 25, "anaphora": 20, "names": 16, "passive": 3},
}


def adjusted(settings: Settings, changes: Settings) -> dict[str, int]:
    """Some settings with some of them changed."""
    for name, value in changes.items():
        if name not in SETTINGS:
            raise InputError(f"there is no setting “{name[:40]}”; choose from {' '.join(SETTINGS)}")
        if not (least := SETTINGS[name].least) <= value <= (most := SETTINGS[name].most):
            raise InputError(f"“{name}” must be from {least:,} to {most:,}")
    result = {**settings, **changes}
    if result["shortest"] > result["longest"]:
        raise InputError("the fewest words (“shortest”) cannot be more than the most (“longest”)")
    return result
