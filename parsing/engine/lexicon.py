"""The words of a language, and those nearest to a misspelling."""

import json
import lzma
import re
from functools import cache, cached_property, lru_cache
from pathlib import Path

from rapidfuzz import process
from rapidfuzz.distance import OSA

from treebank.syntax.alignment import bare

FOLDER = Path(__file__).parent / "lexicons"
SHELF = 3  # letters
_DOUBLED = re.compile(r"(.)\1+")
_VOWELS = re.compile(r"(?<=.)[aeiouy]+")


class Lexicon:
    """Words with the same first letters share one string, a shelf. That takes a tenth of the
    memory of a set, and loads as much faster."""

    def __init__(self, common: list[str], shelves: dict[str, str]) -> None:
        self._common, self._shelves = common, shelves  # the commonest first
        self.nearest = lru_cache(maxsize=4096)(self._nearest)

    def spelling(self, word: str) -> str | None:
        """The word as the lexicon has it: in lower case, unless it must have capitals."""
        lower = word.lower()
        shelf = self._shelves.get(lower[:SHELF], "")
        for form in lower, lower.capitalize():
            if f" {form} " in shelf:
                return form
        at = shelf.lower().find(f" {lower} ")
        return shelf[at + 1 : at + 1 + len(lower)] if at >= 0 else None

    def rank(self, word: str) -> int:
        """1 for the commonest word. Rare words share a last rank."""
        return self._ranks.get(word, 2 * len(self._common))

    @cached_property
    def _ranks(self) -> dict[str, int]:
        return {word: rank for rank, word in enumerate(self._common, 1)}

    @cached_property
    def _bare(self) -> list[str]:
        return [bare(word) for word in self._common]

    def _nearest(self, word: str) -> list[tuple[float, str]]:
        """Words within two slips, each with the cost of those."""
        plain = bare(word)
        found = process.extract(plain, self._bare, scorer=OSA.distance, score_cutoff=2, limit=60)
        near = {self._common[at] for _, _, at in found}
        shelf = self._shelves.get(word[:SHELF], "").split()
        found = process.extract(word, shelf, scorer=OSA.distance, score_cutoff=1)
        near.update(rare for rare, _, _ in found)
        return [(_slips(plain, bare(other)), other) for other in sorted(near)]


def _slips(written: str, meant: str) -> float:
    """The edit distance, with the slips that writers make most counting for less."""
    distance = OSA.distance(written, meant)
    single = [_DOUBLED.sub(r"\1", word) for word in (written, meant)]
    if single[0] == single[1]:
        return 0.4 * distance
    if sorted(written) == sorted(meant):
        return 0.6 * distance
    vowels_only = _VOWELS.sub("", single[0]) == _VOWELS.sub("", single[1])
    omission = len(written) + distance == len(meant)
    return distance * (1 - 0.2 * vowels_only - 0.2 * omission) + 0.4 * (written[0] != meant[0])


@cache
def load_lexicon(name: str) -> Lexicon | None:
    """The shipped lexicon of that name, if there is one."""
    path = {path.name: path for path in FOLDER.iterdir()}.get(f"{name}.json.xz")
    return Lexicon(**json.loads(lzma.decompress(path.read_bytes()))) if path else None
