"""Accuracy, steadiness under noise, and calibration: python -m benchmarks.parser_accuracy en|fr

A second argument names another parser than the shipped one.
"""

import sys
from collections import Counter
from itertools import accumulate
from random import Random

import numpy as np

from benchmarks.common import WITHOUT_NML, corpora, with_interval
from parsing.engine.evaluation import evaluate
from parsing.engine.loading import load_parser
from parsing.engine.parser import Parser
from parsing.engine.training import english, french
from parsing.engine.training.corpus import read_file
from parsing.engine.training.noise import add_noise
from parsing.engine.training.recipes import RECIPES
from treebank.syntax.parseval import Rules, brackets, flatten, total
from treebank.syntax.scheme import shipped_scheme
from treebank.syntax.tree import Tree


def show(name: str, parser: Parser, gold: list[Tree], rules: Rules) -> None:
    counts = evaluate(parser, gold, rules)
    print(f"{name:44}n={len(gold):<5}F1 {with_interval(counts):24}tags {total(counts).tagging:.2f}")


def noised(trees: list[Tree], language: str) -> list[Tree]:
    settings, random = RECIPES[language].settings, Random(7)
    tags = {"emoticon_tag": settings.emoticon_tag, "link_tag": settings.link_tag}
    return [add_noise(tree, random, **tags) for tree in trees]


def calibration(parser: Parser, gold: list[Tree], rules: Rules) -> None:
    judged: dict[str, list[tuple[float, bool]]] = {"brackets": [], "tags": []}
    for tree, parsed in zip(gold, parser.parse_all(map(Tree.words, gold)), strict=True):
        leaves = tree.leaves()
        kept = [leaf.label not in rules.deleted for leaf in leaves]
        right, place, at = Counter(brackets(flatten(tree), kept, rules)), [0, *accumulate(kept)], 0
        for node, confidence in zip(parsed.tree.nodes(), parsed.confidences, strict=True):
            if node.word is not None:
                judged["tags"].append((confidence, node.label == leaves[at].label))
                at += 1
                continue
            start, end = place[at], place[at + len(node.leaves())]
            if start < end and node.label not in rules.deleted:
                bracket = (rules.same_label.get(node.label, node.label), start, end)
                judged["brackets"].append((confidence, right[bracket] > 0))
                right[bracket] -= 1
    for name, pairs in judged.items():
        confidence, correct = np.array(sorted(pairs, key=lambda pair: pair[0])).T
        caught = (1 - correct[: len(pairs) // 5]).sum() / (1 - correct).sum()
        error = sum(abs(part.sum()) for part in np.array_split(confidence - correct, 10)) / len(
            pairs
        )
        print(
            f"  {name}: least sure fifth has {caught:.0%} of the errors; miscalibration {error:.1%}"
        )


def english_figures(parser: Parser) -> None:
    parts = english.masc(corpora())
    for domain in ("forum", "review", "dialogue", "law", "literature"):
        gold = read_file(corpora() / f"mctb/{domain}.cleaned.txt")
        show(f"MCTB {domain}", parser, gold, WITHOUT_NML)
        if domain == "forum":
            calibration(parser, gold, WITHOUT_NML)
            show("MCTB forum, last 400", parser, gold[400:], WITHOUT_NML)
            show("MCTB forum, NML counted as wrong", parser, gold, Rules.of(shipped_scheme("en")))
    show("MASC web, test", parser, parts["test"], WITHOUT_NML)
    calibration(parser, parts["test"], WITHOUT_NML)
    show("MASC web, dev", parser, parts["dev"], WITHOUT_NML)
    show("MASC web, dev, noised", parser, noised(parts["dev"], "en"), WITHOUT_NML)


def french_figures(parser: Parser) -> None:
    parts, scheme = french.sequoia(corpora()), shipped_scheme("fr")
    deleted = Rules.of(scheme).deleted
    phrases = Rules(deleted | {f"{tag}+" for tag in scheme.tags})
    show("Sequoia, test, without + nodes", parser, parts["test"], phrases)
    calibration(parser, parts["test"], phrases)
    show("Sequoia, test, + nodes alone", parser, parts["test"], Rules(deleted | set(scheme.labels)))
    show("Sequoia, dev", parser, parts["dev"], phrases)
    show("Sequoia, dev, noised", parser, noised(parts["dev"], "fr"), phrases)
    print(f"frwikidisc tags, outside multiword units: {forum_tagging(parser):.2f}")


def forum_tagging(parser: Parser) -> float:
    text = (corpora() / "frwikidisc/frWikiDisc_v1.1-full-comments.conll").read_text("utf-8")
    verdicts = []
    for block in text.strip().split("\n\n"):
        words, tags = [], []
        for row in (line.split("\t") for line in block.strip().split("\n")):
            pieces = (
                row[1].replace("'", "'_").replace("_", " ").split() if "_" in row[1] else [row[1]]
            )
            words += pieces or ["_"]
            tags += [None] * len(pieces) if len(pieces) > 1 else [row[3]]
        leaves = parser.parse(words).tree.leaves()
        verdicts += [leaf.label == tag for leaf, tag in zip(leaves, tags, strict=True) if tag]
    return 100 * sum(verdicts) / len(verdicts)


if __name__ == "__main__":
    {"en": english_figures, "fr": french_figures}[sys.argv[1]](load_parser(sys.argv[-1]))
