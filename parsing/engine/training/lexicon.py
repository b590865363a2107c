"""Builds a shipped lexicon. parsing/engine/lexicons/README.md gives the sources and commands."""

import gzip
import json
import lzma
import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

from parsing.engine.lexicon import FOLDER, SHELF

COMMON = 40_000
_AFFIX = re.compile(r"^([SP])FX (\S+) +(\S+) +([^\s/]+)\S* +(\S+)", re.M)
_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")


def forms(folder: Path) -> Iterator[str]:
    """The words of a Hunspell dictionary. Prefixes count only where flags are single letters: in
    the French one, they are elided words and multiples of units."""
    table = (folder / "index.aff").read_text("utf-8")
    width = 2 if "\nFLAG long" in table else 1
    rules = defaultdict(list)
    for side, flag, cut, added, condition in _AFFIX.findall(table):
        if not added.isdigit() or added == "0":
            fits = re.compile(f"{condition}$" if side == "S" else f"^{condition}")
            rules[side, flag].append((cut.strip("0"), added.strip("0"), fits))
    for entry in (folder / "index.dic").read_text("utf-8").splitlines()[1:]:
        stem, _, letters = entry.partition("/")
        flags = re.findall("." * width, letters)
        words = [stem] + [
            stem.removesuffix(cut) + added
            for flag in flags
            for cut, added, fits in rules["S", flag]
            if fits.search(stem)
        ]
        prefixes = [added for flag in flags for _, added, _ in rules["P", flag] if width == 1]
        yield from (prefix + word for prefix in ["", *prefixes] for word in words)


def build(language: str, frequencies: Path, dictionaries: list[Path]) -> None:
    counts = json.loads(gzip.decompress(frequencies.read_bytes()))
    words = {
        word
        for folder in dictionaries
        for word in forms(folder)
        if len(word) > 1 and _WORD.fullmatch(word)
    }
    # “Bill” adds nothing to “bill”, which may be written with a capital anyway.
    words -= {word for word in words if word != word.lower() and word.lower() in words}
    ranked = sorted(words, key=lambda word: (-counts.get(word.lower().replace("œ", "oe"), 0), word))
    shelves = groupby(sorted(words, key=lambda w: (w.lower(), w)), lambda w: w.lower()[:SHELF])
    data = {
        "common": ranked[:COMMON],
        "shelves": {start: f" {' '.join(some)} " for start, some in shelves},
    }
    content = json.dumps(data, ensure_ascii=False).encode()
    (FOLDER / f"{language}.json.xz").write_bytes(lzma.compress(content))


if __name__ == "__main__":
    build(sys.argv[1], Path(sys.argv[2]), [Path(name) for name in sys.argv[3:]])
