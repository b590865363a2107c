"""The sentences and words that a model has learnt from, kept as digests in its folder."""

import hashlib
import re
from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path

from parsing.engine.loading import SHIPPED

_SENTENCES, _WORDS = "seen.txt", "words.txt"
STOCK_PHRASE = 3  # words, at most
_KEPT = 10  # hexadecimal digits: among 100,000, a stranger passes once in ten million
_NO_WORD = re.compile(r"[<{]\S+[>}]|-[LR][RSC]B-|[\W_]+")  # markup, as in MASC, and signs


def digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def fingerprint(tokens: Iterable[str]) -> str:
    """Stands for a sentence wherever it occurs, in any case."""
    return digest(" ".join(tokens).casefold())


def wording(tokens: Iterable[str]) -> str:
    """The same for a sentence however it is tokenised, punctuated or marked up.

    >>> wording(["Au_moins", "<TURN>", "l’", "un", "."]) == wording(["au", "moins", "l'un"])
    True
    """
    tokens = [*tokens]
    return digest(("".join(map(_letters, tokens)) or "".join(tokens)).casefold())


def _letters(token: str) -> str:
    return token if token.isalnum() else _NO_WORD.sub("", token)


class Digests:
    def __init__(self, digests: Iterable[str] = ()) -> None:
        self._kept = frozenset(one[:_KEPT] for one in digests)

    def __contains__(self, one: str) -> bool:
        return one[:_KEPT] in self._kept

    def __len__(self) -> int:
        return len(self._kept)

    def text(self, more: Iterable[str] = ()) -> str:
        return "\n".join(sorted(self._kept.union(one[:_KEPT] for one in more)))


def seen_by(model: Path) -> Digests:
    """The wordings of its sentences. `model` is a folder, or a shipped model's name."""
    return _read(model, _SENTENCES)


def words_of(model: Path) -> Digests:
    """The digests of its words. There are none for a model that was trained elsewhere."""
    return _read(model, _WORDS)


@lru_cache(maxsize=16)
def _read(model: Path, name: str) -> Digests:
    path = SHIPPED.get(str(model), model) / name
    return Digests(path.read_text("ascii").split() if path.is_file() else ())


def record_seen(
    folder: Path, sentences: Iterable[Iterable[str]], start: Path | str, *, shipped: bool = False
) -> None:
    """Note these sentences and their words, and those of the model that training started from."""
    texts = [list(tokens) for tokens in sentences]
    words = {word for tokens in texts for word in tokens}
    if shipped:  # any text may share a “Thank you.” with its corpora, and is none the less new
        texts = [tokens for tokens in texts if len([*filter(_letters, tokens)]) > STOCK_PHRASE]
    for name, new in (_SENTENCES, map(wording, texts)), (_WORDS, map(digest, words)):
        earlier = _read(start, name) if isinstance(start, Path) else Digests()
        (folder / name).write_text(earlier.text(new), "ascii")
