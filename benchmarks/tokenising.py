"""Accuracy and speed of splitting and tokenising, beside NLTK's. Needs TREEMEND_CORPORA."""

import gzip
import os
import re
import time
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from nltk.tokenize import NLTKWordTokenizer
from nltk.tokenize.punkt import PunktSentenceTokenizer, PunktTrainer

from parsing.engine.splitting import split_text
from parsing.engine.tokenising import Span
from parsing.engine.training.punkt import english
from treebank.syntax.scheme import shipped_scheme

Sentences = list[list[Span]]
Splitter = Callable[[str], Iterable[list[Span]]]
FRENCH_SENTENCES_JOINED = 5  # GSD has no paragraphs


@dataclass
class Paragraph:
    text: str = ""
    sentences: Sentences = field(default_factory=list)

    def add(self, text: str, forms: list[str]) -> None:
        place, spans = len(self.text), []
        self.text += text
        for piece in " ".join(forms).split():  # GSD has `19 000` as one word
            start = self.text.index(piece, place)
            place = start + len(piece)
            spans.append((start, place))
        self.sentences.append(spans)


def gold_forms(block: str) -> list[str]:
    """The syntactic words; a contraction that they do not spell, like `du`, stays whole."""
    rows = dict(re.findall(r"^([\d-]+)\t([^\t]+)", block, re.MULTILINE))
    for key in [key for key in rows if "-" in key]:
        first, last = map(int, key.split("-"))
        parts = [str(number) for number in range(first, last + 1)]
        for dropped in [key] if "".join(rows[part] for part in parts) == rows[key] else parts:
            del rows[dropped]
    return list(rows.values())


def read_paragraphs(path: Path, every: int = 0) -> list[Paragraph]:
    """Paragraphs as the file marks them, or else of `every` sentences."""
    paragraphs: list[Paragraph] = []
    blocks = gzip.decompress(path.read_bytes()).decode("utf-8").strip().split("\n\n")
    for number, block in enumerate(blocks):
        if number % every == 0 if every else re.search("^# new(par|doc)", block, re.MULTILINE):
            paragraphs.append(Paragraph())
        text = re.findall("^# text = (.*)", block, re.MULTILINE)[0]
        space = "" if "SpaceAfter=No" in block.rpartition("\n")[2] else " "
        paragraphs[-1].add(text + space, gold_forms(block))
    return paragraphs


def tokens_of(sentences: Sentences) -> set[Span]:
    return {span for sentence in sentences for span in sentence}


def extents_of(sentences: Sentences) -> set[Span]:
    return {(sentence[0][0], sentence[-1][1]) for sentence in sentences}


def f1(pairs: Iterable[tuple[set[Span], set[Span]]]) -> float:
    counts = [(len(gold & found), len(gold) + len(found)) for gold, found in pairs]
    return 200 * sum(shared for shared, _ in counts) / sum(size for _, size in counts)


def accuracy(paragraphs: list[Paragraph], split: Splitter) -> tuple[float, float]:
    """Token F1 and sentence F1, by exact character span."""
    pairs = [(paragraph.sentences, list(split(paragraph.text))) for paragraph in paragraphs]
    tokens = f1((tokens_of(gold), tokens_of(found)) for gold, found in pairs)
    sentences = f1((extents_of(gold), extents_of(found)) for gold, found in pairs)
    return tokens, sentences


def report(name: str, paragraphs: list[Paragraph], split: Splitter) -> None:
    tokens, sentences = accuracy(paragraphs, split)
    size = sum(len(paragraph.sentences) for paragraph in paragraphs)
    print(f"{name:26} token F1 {tokens:.2f}  sentence F1 {sentences:.2f}  ({size} sentences)")


def seconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


def main() -> None:
    if not (folder := os.environ.get("TREEMEND_CORPORA")):
        raise SystemExit("set TREEMEND_CORPORA to the folder of corpora")
    corpora, en, fr = Path(folder), shipped_scheme("en"), shipped_scheme("fr")
    ewt = read_paragraphs(corpora / "ud-english-ewt/en_ewt-ud-dev.conllu.gz")
    gsd = read_paragraphs(
        corpora / "ud-french-gsd/fr_gsd-ud-dev.conllu.gz", FRENCH_SENTENCES_JOINED
    )
    # NLTK's own parameters need a download, so its Punkt learns from the same text as ours.
    punkt = PunktSentenceTokenizer(
        PunktTrainer(" ".join(map(str.strip, english(corpora)))).get_params()
    )
    words = NLTKWordTokenizer()

    def nltk_split(text: str) -> Iterator[list[Span]]:
        for start, end in punkt.span_tokenize(text):
            yield [(start + a, start + b) for a, b in words.span_tokenize(text[start:end])]

    report("English EWT dev", ewt, lambda text: split_text(text, en))
    report("English EWT dev, NLTK", ewt, nltk_split)
    report("French GSD dev", gsd, lambda text: split_text(text, fr))

    text = "\n\n".join(paragraph.text for paragraph in ewt)
    runs = [
        (
            seconds(lambda: list(split_text(text, en))),
            seconds(lambda: [words.tokenize(sentence) for sentence in punkt.tokenize(text)]),
        )
        for _ in range(5)
    ]
    ours, theirs = map(min, zip(*runs, strict=True))
    size = sum(map(len, split_text(text, en)))
    print(f"Speed on EWT dev: {size / ours:,.0f} tokens/s, {theirs / ours:.1f} times NLTK's")


if __name__ == "__main__":
    main()
