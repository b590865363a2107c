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
_AFFIX = re.compile(r"^([SP])FX (\S+) +(\S+) +([^\s/]+)/?(\S*) +(\S+)", re.M)
_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")


def forms(folder: Path) -> Iterator[str]:
    """The words of a Hunspell dictionary, without those that begin with an elided word."""
    table = (folder / "index.aff").read_text("utf-8")
    flags_in = re.compile(".." if "\nFLAG long" in table else ".").findall
    suffixes, prefixes = defaultdict(list), defaultdict(list)
    for side, flag, cut, added, further, condition in _AFFIX.findall(table):
        if side == "S":
            suffixes[flag].append((cut.strip("0"), added.strip("0"), re.compile(f"{condition}$")))
        elif added.isalpha() or added == "0":
            prefixes[flag].append((added.strip("0"), flags_in(further)))
    for entry in (folder / "index.dic").read_text("utf-8").splitlines()[1:]:
        stem, _, letters = entry.partition("/")
        flags = flags_in(letters)
        for prefix, more in [("", []), *(rule for flag in flags for rule in prefixes[flag])]:
            yield prefix + stem
            for cut, added, fits in (rule for flag in flags + more for rule in suffixes[flag]):
                if fits.search(stem):
                    yield prefix + stem.removesuffix(cut) + added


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
    if language == "fr":  # the 1990 reform made these accents optional
        words |= {word.replace("î", "i").replace("û", "u") for word in words}
    shelves = groupby(sorted(words, key=lambda w: (w.lower(), w)), lambda w: w.lower()[:SHELF])
    data = {
        "common": ranked[:COMMON],
        "shelves": {start: f" {' '.join(some)} " for start, some in shelves},
    }
    content = json.dumps(data, ensure_ascii=False).encode()
    (FOLDER / f"{language}.json.xz").write_bytes(lzma.compress(content))


if __name__ == "__main__":
    build(sys.argv[1], Path(sys.argv[2]), [Path(name) for name in sys.argv[3:]])
