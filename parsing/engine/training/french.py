"""The data of the shipped French model: Sequoia, with multiword units as SPMRL subtrees."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from pathlib import Path

from parsing.engine.training.corpus import Corpus, read_file, simplified
from treebank.syntax.tree import Tree, rewrite

_WHOLE = ("aujourd'_hui", "quelqu'_un", "c'_est-à-dire")  # the tokeniser leaves these in one piece


def sequoia(data: Path) -> dict[str, list[Tree]]:
    """Of each sub-corpus, the last tenth is `test` and the twentieth before it `dev`."""
    parts: dict[str, list[Tree]] = {"train": [], "dev": [], "test": []}
    for path in sorted((data / "sequoia").glob("*.mrg")):
        trees = simplified(read_file(path))
        dev, test = round(0.85 * len(trees)), round(0.9 * len(trees))
        parts["train"] += trees[:dev]
        parts["dev"] += trees[dev:test]
        parts["test"] += trees[test:]
    lexicon = _lexicon(parts["train"])
    return {name: [split_units(tree, lexicon) for tree in trees] for name, trees in parts.items()}


def split_units(tree: Tree, lexicon: dict[str, str]) -> Tree:
    """Turn `(ADV au_moins)` into `(ADV+ (P+D au) (ADV moins))`."""

    def rule(node: Tree) -> list[Tree]:
        word = node.word or ""
        if word.lower() in _WHOLE:
            return [node._replace(word=word.replace("_", ""))]
        words = word.split("_")
        if len(words) == 1 or not all(words):
            return [node]
        leaves = []
        for at, part in enumerate(words):
            # A word found only in units is a noun in “au sein de”, an adverb in “afin de”.
            tag = lexicon.get(part.lower(), "NC" if at else "ADV")
            leaves.append(Tree(node.label if part[0].isdigit() else tag, word=part))
        return [Tree(node.label + "+", tuple(leaves))]

    return rewrite(tree, rule)[0]


def _lexicon(trees: Iterable[Tree]) -> dict[str, str]:
    tags: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for tree in trees:
        for leaf in tree.leaves():
            tags[str(leaf.word).lower()][leaf.label] += 1
    return {word: counts.most_common(1)[0][0] for word, counts in tags.items()}


def corpora(data: Path) -> tuple[list[Corpus], list[Tree]]:
    """The training corpora and the development trees."""
    parts = sequoia(data)
    return [Corpus(parts["train"])], parts["dev"]


def vocabulary_text(data: Path) -> list[str]:
    """Informal French, so that pruning the encoder's vocabulary spares its words."""
    pages = [path.read_text("utf-8") for path in sorted((data / "frwikidisc/source").glob("*.txt"))]
    return [word for page in pages for word in page.replace("'", "' ").split()]
