"""The data of the shipped French model: Sequoia, with multiword subtrees, and some English."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path

from parsing.engine.training import english
from parsing.engine.training.corpus import Corpus, read_file, simplified
from treebank.syntax.tree import ROOT, Tree, rewrite

_WHOLE = ("aujourd'_hui", "quelqu'_un", "c'_est-à-dire")  # the tokeniser leaves these in one piece
_LABELS = {
    **{"NP": "NP", "WHNP": "NP", "PP": "PP", "WHPP": "PP", "ADJP": "AP", "ADVP": "AdP"},
    **{"VP": "VPinf", "SBAR": "Ssub", **dict.fromkeys(["S", "SQ", "SINV", "SBARQ"], "Sint")},
}
_TAGS = {
    **{"NN": "NC", "NNP": "NPP", "NNPS": "NPP", "JJ": "ADJ", "RB": "ADV", "RP": "ADV", "UH": "I"},
    **{"VB": "VINF", "VBD": "V", "VBP": "V", "VBZ": "V", "MD": "V", "VBN": "VPP", "VBG": "VPR"},
    **{"DT": "DET", "PRP$": "DET", "CD": "DET", "IN": "P", "TO": "P", "POS": "P", "CC": "CC"},
    **{"PRP": "CLS", "WP": "PROREL", "WDT": "PROREL", "WRB": "ADVWH", "HYPH": "PONCT", "NFP": "I"},
}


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


def join_units(tree: Tree) -> Tree:
    """The tree with its multiword units as Sequoia publishes them."""

    def rule(node: Tree) -> list[Tree]:
        is_unit = node.children and node.label.endswith("+")
        return [Tree(node.label[:-1], word="_".join(node.words())) if is_unit else node]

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
    in_english = [_in_french_labels(tree) for tree in english.masc(data)["train"]]
    return [Corpus(parts["train"]), Corpus(in_english, share=0.1, style=1)], parts["dev"]


def _in_french_labels(tree: Tree) -> Tree:
    """An English tree, roughly as Sequoia would label it. Sequoia is small, and what the encoder
    learns about attachment in one language carries over to the other."""

    def rule(node: Tree) -> Sequence[Tree]:
        if node.word is not None:
            tag = _TAGS.get(node.label) or _TAGS.get(node.label[:2])
            return [node._replace(label=tag or ("ET" if node.label.isalpha() else "PONCT"))]
        if node.label == ROOT:
            (top, *others) = node.children
            inside = top.children if top.label == "Sint" and not others else node.children
            return [Tree(ROOT, (Tree("SENT", inside),))]
        if node.label not in _LABELS:
            return node.children
        only = node.children[0] if len(node.children) == 1 else None
        return [only if only and only.children else node._replace(label=_LABELS[node.label])]

    return rewrite(tree, rule)[0]


def vocabulary_text(data: Path) -> list[str]:
    """Informal French, so that pruning the encoder's vocabulary spares its words."""
    pages = [path.read_text("utf-8") for path in sorted((data / "frwikidisc/source").glob("*.txt"))]
    return [word for page in pages for word in page.replace("'", "' ").split()]
