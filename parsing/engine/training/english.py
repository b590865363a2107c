"""The data of the shipped English model: MASC, GUM's open genres, CRAFT, and EWT's tags."""

import csv
import gzip
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import count
from pathlib import Path

from parsing.engine.seen import wording
from parsing.engine.training.conventions import to_penn
from parsing.engine.training.corpus import Corpus, read_file, simplified, simplify
from treebank.syntax.tree import ROOT, Tree, rewrite

WEB_GENRES = ("blog", "email-enron", "email-w3c", "essays", "jokes", "spam")
GUM_GENRES = ("academic", "bio", "court", "interview", "news", "voyage")

_PHRASES = frozenset(
    "ROOT S SBAR SBARQ SINV SQ ADJP ADVP CONJP FRAG INTJ LST NAC NML NP NX PP PRN PRT QP RRC UCP VP"
    " WHADJP WHADVP WHNP WHPP X".split()
)
_BRACKETS = {
    **{"<bracket>": "[", "<$$bracket>": "]", "<curly>": "{", "<$$curly>": "}"},
    **{"-LSB-": "[", "-RSB-": "]", "-LCB-": "{", "-RCB-": "}"},
}
_TAG_REPAIRS = {"PRO$": "PRP$", "BES": "VBZ", "HVS": "VBZ", "'": "''"}
_BRACKET_TAGS = dict.fromkeys("([{", "-LRB-") | dict.fromkeys(")]}", "-RRB-")


def clean(tree: Tree) -> Tree | None:
    """One tree without markup and transcription marks, in the tags and labels of our scheme."""
    quotes = count()

    def rule(node: Tree) -> Sequence[Tree]:
        if node.label == "EDITED":
            return ()
        if node.word is None:
            return [node] if node.label in _PHRASES else node.children
        word = _restore(node.word, node.label)
        tag = _TAG_REPAIRS.get(node.label, node.label)
        if word in _BRACKET_TAGS:
            tag = _BRACKET_TAGS[word]
        elif tag in ("CODE", "SU"):
            return ()
        elif tag == '"':
            tag = "''" if next(quotes) % 2 or node is last else "``"
        elif tag in (",", ":") and word != ",":
            tag = "." if re.fullmatch(r"\.|[?!]+", word) else ":"
        elif tag in _PHRASES:
            tag = "XX"
        return [Tree(tag, word=word)]

    simple = simplify(tree)
    if simple is None:
        return None
    last = simple.leaves()[-1]
    cleaned = rewrite(simple, rule)
    return simplify(cleaned[0]) if cleaned else None


def _restore(word: str, tag: str) -> str:
    """The word as it was written, before MASC's escapes and encoding accidents."""
    if (tag, word) == ("ADD", "url"):
        return "http://example.com/page"
    if word == "?" and tag not in (".", ",", "NFP"):
        return '"' if tag in ('"', "``", "''") else "'" if tag == "POS" else "-"
    if re.fullmatch(r"([A-Z]_)+[A-Z]?", word):
        return word.replace("_", "")
    word = re.sub(r"RSQUO|\?(?=(t|s|d|m|re|ve|ll)$)", "'", _BRACKETS.get(word, word))
    return word.replace("$$", "/") if word.strip("$") or tag == "SYM" else word


def gather_brackets(tree: Tree) -> Tree:
    """Make a bracket the sister of its partner. MASC hangs each wherever it happens to fall."""
    children: list[Tree] = []
    for child in tree.children:
        if child.children:
            child = gather_brackets(child)
            if len(child.children) > 1 and child.children[-1].label == "-LRB-":
                children += child._replace(children=child.children[:-1]), child.children[-1]
                continue
        elif child.label == "-RRB-" and children:
            if [sister.label for sister in children[-2:]] == ["-LRB-", "PRN"]:
                children[-2:] = [Tree("PRN", (children[-2], *children[-1].children, child))]
                continue
            if not _is_open(children) and (inside := _close_inside(children[-1], child)):
                children[-1] = inside
                continue
        children.append(child)
    return tree._replace(children=tuple(children))


def _is_open(sisters: Sequence[Tree]) -> bool:
    labels = [sister.label for sister in sisters]
    return labels.count("-LRB-") > labels.count("-RRB-")


def _close_inside(phrase: Tree, bracket: Tree) -> Tree | None:
    if not phrase.children:
        return None
    if inside := _close_inside(phrase.children[-1], bracket):
        return phrase._replace(children=(*phrase.children[:-1], inside))
    if _is_open(phrase.children):
        return phrase._replace(children=(*phrase.children, bracket))
    return None


def masc(data: Path) -> dict[str, list[Tree]]:
    """MASC as `train`, `dev` and `test`. Dev and test each take every tenth web document."""
    parts: dict[str, list[Tree]] = {"test": [], "dev": [], "train": []}
    files = {path.name: list(read_file(path)) for path in (data / "masc").glob("*.mrg")}
    web_documents = count()
    with (data / "masc/documents.tsv").open(encoding="utf-8") as table:
        for row in csv.DictReader(table, delimiter="\t"):
            part = "train"
            if row["file"].removesuffix(".mrg") in WEB_GENRES:
                part = {3: "dev", 7: "test"}.get(next(web_documents) % 10, "train")
            start = int(row["first_tree"]) - 1
            trees = files[row["file"]][start : start + int(row["trees"])]
            parts[part] += [to_penn(gather_brackets(tree)) for tree in _cleaned(trees)]
    seen: set[tuple[str, ...]] = set()  # mail repeats itself: keep each sentence once
    for name, trees in parts.items():
        unique = {tuple(tree.words()): tree for tree in trees}
        parts[name] = [tree for words, tree in unique.items() if words not in seen]
        seen.update(unique)
    return parts


def corpora(data: Path) -> tuple[list[Corpus], list[Tree]]:
    """The training corpora and the development trees."""
    parts = masc(data)
    gum = [
        data / "gum" / part / f"{genre}.ptb" for part in ("train", "dev") for genre in GUM_GENRES
    ]
    craft = sorted((data / "craft").glob("*.tree.gz"))
    ewt = sorted((data / "ud-english-ewt").glob("train-*.conllu.gz"))
    return [
        Corpus(parts["train"]),
        Corpus(_cleaned(tree for path in gum for tree in read_file(path)), style=1),
        Corpus(_cleaned(tree for path in craft for tree in read_file(path)), share=0.1, style=2),
        Corpus(
            _cleaned(tree for path in ewt for tree in _tagged(path)), share=0.25, tags_only=True
        ),
    ], parts["dev"]


def as_published(data: Path, learnt: Sequence[Tree]) -> Iterator[Tree]:
    """The MASC trees among these, with the words that `clean` took out or changed."""
    known = {wording(tree.words()) for tree in learnt}
    for path in (data / "masc").glob("*.mrg"):
        for tree in simplified(read_file(path)):
            if (cleaned := clean(tree)) and wording(cleaned.words()) in known:
                yield tree


def _cleaned(trees: Iterable[Tree]) -> list[Tree]:
    return [cleaned for tree in trees if (cleaned := clean(tree))]


def _tagged(path: Path) -> Iterator[Tree]:
    """The words and Penn tags of a CoNLL-U file, as flat trees."""
    for block in gzip.decompress(path.read_bytes()).decode().split("\n\n"):
        rows = [line.split("\t") for line in block.split("\n")]
        yield Tree(ROOT, tuple(Tree(row[4], word=row[1]) for row in rows if row[0].isdigit()))
