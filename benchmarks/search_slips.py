"""How well the consistency report finds planted slips: python -m benchmarks.search_slips

One tree in twenty gets a slip at a random place: another tag that the word has somewhere, another
label, a bracket less or a bracket more. A finding is right if it covers a slip in one of its trees.
The corpora's own slips count as wrong, so precision is a lower bound.
"""

import time
from collections import defaultdict
from random import Random

import numpy as np

from benchmarks.common import corpora
from parsing.engine.training.corpus import read_file, simplified
from treebank.syntax.query.consistency import findings
from treebank.syntax.query.forest import NONE, Forest, numbered
from treebank.syntax.query.surgery import Operation, operate
from treebank.syntax.scheme import shipped_scheme

CORPORA = {"MASC": "masc/*.mrg", "CRAFT": "craft/train.tree.gz", "Sequoia": "sequoia/*"}


def plant(trees, random):
    """Changes the trees, and returns the words of each slip by the number of its tree."""
    tags, labels, slips = defaultdict(set), [], {}
    for node in (node for tree in trees for node in tree.nodes()[1:]):
        if node.word is None:
            labels.append(node.label)
        else:
            tags[node.word].add(node.label)
    for number in random.sample(range(len(trees)), len(trees) // 20):
        nodes, label = numbered(trees[number]), random.choice(labels)
        kind = random.choice(["tag", "relabel", "delete", "insert"])
        fitting = [
            at
            for at, node in enumerate(nodes)
            if at and (len(tags[node.word]) > 1 if kind == "tag" else node.children)
            and (kind != "relabel" or node.label != label)
            and (kind != "insert" or len(node.children) > 2)
        ]  # fmt: skip
        if not fitting:
            continue
        at = random.choice(fitting)
        node, hit = nodes[at], (at, NONE)
        if kind == "tag":
            kind, label = "relabel", random.choice(sorted(tags[node.word] - {node.label}))
        if kind == "insert":
            node = node._replace(children=node.children[:2])
            hit = at + 1, at + 1 + len(numbered(node.children[0]))
        trees[number] = operate(trees[number], Operation(kind, label), [hit])
        slips[number] = tuple(node.words())
    return slips


def main():
    for name, files in CORPORA.items():
        paths = [
            path
            for path in sorted(corpora().glob(files))
            if "mrg" in path.name or "tree" in path.name
        ]
        trees = simplified(tree for path in paths for tree in read_file(path))
        slips = plant(trees, Random(0))
        forest, start = Forest.of(trees, shipped_scheme("en")), time.process_time()
        found = findings([(forest, np.ones(len(trees), bool))], len(slips))
        seconds = time.process_time() - start
        caught = [{tree for tree in one.trees if slips.get(tree) == one.words} for one in found]
        shares = (f"{np.mean([*map(bool, caught[:n])]):.0%} of the first {n}" for n in (20, 100))
        print(
            f"{name}, {len(trees):,} trees, {len(slips):,} slips, {seconds:.1f} s: right are",
            ", ".join(shares) + f"; {len(set().union(*caught)) / len(slips):.0%} of the slips are",
            f"among the first {len(slips):,} findings",
        )


if __name__ == "__main__":
    main()
