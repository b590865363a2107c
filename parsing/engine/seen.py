"""The sentences that a model has learnt from, kept as digests in its folder."""

import hashlib
from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path

_FILE = "seen.txt"


def fingerprint(tokens: Iterable[str]) -> str:
    """Stands for a sentence wherever it occurs, in any case."""
    return hashlib.sha256(" ".join(tokens).casefold().encode()).hexdigest()[:16]


@lru_cache(maxsize=16)
def seen_by(folder: Path) -> frozenset[str]:
    path = folder / _FILE
    return frozenset(path.read_text("ascii").split() if path.is_file() else ())


def record_seen(folder: Path, sentences: Iterable[Iterable[str]], start: Path | str) -> None:
    """Note these sentences, and those of the model that training started from."""
    earlier = seen_by(start) if isinstance(start, Path) else frozenset()
    (folder / _FILE).write_text(
        "\n".join(sorted(earlier.union(map(fingerprint, sentences)))), "ascii"
    )
