"""Training settings, and how each shipped model is made."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from parsing.engine.training import english, french
from parsing.engine.training.corpus import Corpus
from treebank.syntax.tree import Tree


@dataclass(frozen=True)
class Settings:
    epochs: int
    rate: float  # the encoder's peak learning rate
    head_rate: float = 1.2e-3
    batch_subwords: int = 1000
    noise: float = 0.25  # share of the sentences that are noised in each epoch
    emoticon_tag: str = ""
    link_tag: str = ""
    seed: int = 1


@dataclass(frozen=True)
class Recipe:
    encoder: str
    settings: Settings
    corpora: Callable[[Path], tuple[list[Corpus], list[Tree]]]
    published: Callable[[Path, Sequence[Tree]], Iterable[Tree]]  # learnt trees, as users have them
    vocabulary: Callable[[Path], Sequence[str]] = lambda data: ()


RECIPES = {
    "en": Recipe(
        "intfloat/e5-small-v2",
        Settings(epochs=9, rate=2.5e-4, batch_subwords=1500, emoticon_tag="NFP", link_tag="ADD"),
        english.corpora,
        english.as_published,
    ),
    "fr": Recipe(
        "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
        Settings(epochs=32, rate=2.5e-4, noise=0.35, emoticon_tag="I", link_tag="NPP"),
        french.corpora,
        lambda data, learnt: map(french.join_units, learnt),
        french.vocabulary_text,
    ),
}
FROM_ENCODER = Settings(epochs=30, rate=2e-4)
FROM_PARSER = Settings(epochs=5, rate=5e-5, head_rate=5e-4, batch_subwords=500, noise=0.15)
