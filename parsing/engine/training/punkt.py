"""Rebuild the shipped Punkt parameters: python -m parsing.engine.training.punkt CORPORA_FOLDER"""

import argparse
import gzip
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path

from nltk.tokenize.punkt import PunktTrainer

from parsing.engine.splitting import PUNKT_FOLDER
from treebank.formats.ptb import read_trees

GUM_GENRES = ("academic", "bio", "court", "interview", "news", "voyage")  # CC BY or CC BY-SA
MIN_COUNT = 4  # rarer words say little, and many are people's names


def _lines(folder: Path, pattern: str) -> Iterator[str]:
    paths = sorted(folder.glob(pattern))
    if not paths:
        raise SystemExit(f"{folder} has no {pattern}")
    for path in paths:
        opener = gzip.open if path.suffix == ".gz" else open
        with opener(path, "rt", encoding="utf-8") as file:
            yield from file


def _conllu_sentences(lines: Iterable[str]) -> Iterator[str]:
    return (line.removeprefix("# text = ") for line in lines if line.startswith("# text = "))


def _tree_sentences(lines: Iterable[str]) -> Iterator[str]:
    """Punkt needs only the stops to be back against their words."""
    for tree in read_trees(lines):
        yield re.sub(r" (?=[.,])", "", " ".join(tree.words()).replace("_", " "))


def english(corpora: Path) -> Iterator[str]:
    yield from _conllu_sentences(_lines(corpora, "ud-english-ewt/train-*.conllu.gz"))
    for genre in GUM_GENRES:
        yield from _tree_sentences(_lines(corpora, f"gum/train/{genre}.*"))


def french(corpora: Path) -> Iterator[str]:
    yield from _tree_sentences(_lines(corpora, "sequoia/*.mrg"))
    yield from _lines(corpora, "frwikidisc/source/*.txt")


def train(sentences: Iterable[str]) -> dict[str, list[str]]:
    """The lines of each file of NLTK's tab format, sorted so that a rebuild changes nothing."""
    text = " ".join(sentence.strip() for sentence in sentences)
    counts = Counter(re.findall(r"[^\W\d_]+", text.lower()))
    common = {word for word, count in counts.items() if count >= MIN_COUNT}
    learnt = PunktTrainer(text).get_params()
    return {
        "abbrev_types.txt": sorted(learnt.abbrev_types & common),
        "sent_starters.txt": sorted(learnt.sent_starters & common),
        "collocations.tab": sorted(
            f"{first}\t{second}" for first, second in learnt.collocations if second in common
        ),
        "ortho_context.tab": sorted(
            f"{word}\t{flags}" for word, flags in learnt.ortho_context.items() if word in common
        ),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description="Rebuild the shipped Punkt parameters.")
    parser.add_argument("corpora", type=Path, help="the folder of corpora")
    corpora = parser.parse_args().corpora
    for language, sentences in (("en", english(corpora)), ("fr", french(corpora))):
        folder = PUNKT_FOLDER / language
        folder.mkdir(parents=True, exist_ok=True)
        for name, lines in train(sentences).items():
            (folder / name).write_text(
                "".join(f"{line}\n" for line in lines), "utf-8", newline="\n"
            )


if __name__ == "__main__":
    main()
