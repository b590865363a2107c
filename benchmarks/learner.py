"""`treemend complexity` beside pytregex, and lexical diversity beside LexicalRichness.

python -m benchmarks.learner

Needs `pip install pytregex lexicalrichness`, here or for the Python that PEER_PYTHON names.
"""

import json
import os
import sys
import tempfile
import time
from pathlib import Path

from analysis.studies.learner.diversity import mattr, mtld, ttr
from benchmarks.common import TREEMEND, corpora, timed
from treebank.formats import ptb, trees
from treebank.formats.sources import File
from treebank.syntax.complexity import PATTERNS
from treebank.syntax.tree import rooted

PEER = os.environ.get("PEER_PYTHON", sys.executable)
PYTREGEX = """
import json, re, sys
from pytregex.tregex import TregexPattern
from pytregex.tree import Tree
text = open(sys.argv[1], encoding="utf-8").read()
trees = list(Tree.fromstring(text))
counts = {"W": len(re.findall(r"\\([A-Z]+\\$? [^()—–-]+\\)", text))}
for name, patterns in json.loads(sys.argv[2]).items():
    counts[name] = sum(len({*map(id, TregexPattern(one).findall(trees))}) for one in patterns)
print(json.dumps(counts))
"""
LEXICAL_RICHNESS = """
import json, sys, time
from lexicalrichness import LexicalRichness
texts = json.load(open(sys.argv[1]))
start = time.perf_counter()
measured = (LexicalRichness(words, preprocessor=None, tokenizer=None) for words in texts)
values = [[one.ttr, one.mattr(50), one.mtld(0.72)] for one in measured]
print(json.dumps([time.perf_counter() - start, values]))
"""


def complexity(folder, found):
    # pytregex writes “or” between relations as ||.
    patterns = {
        name: [one.replace(" | ", " || ") for one in some]
        for name, some in PATTERNS.items()
        if name != "W"
    }
    for size in 20, len(found):
        path = folder / "trees.ptb"
        path.write_text("".join(ptb.write_tree(tree) + "\n" for tree in found[:size]), "utf-8")
        ours = timed(*TREEMEND, "complexity", path, "--json")
        theirs = timed(PEER, "-c", PYTREGEX, path, json.dumps(patterns))
        print(
            f"L2SCA on {size:,} trees: {ours.seconds:.2f} s, pytregex {theirs.seconds:.2f} s,"
            f" {theirs.seconds / ours.seconds:.1f} times as fast"
        )
    print("  Treemend", json.loads(ours.output)["counts"])
    print("  pytregex", json.loads(theirs.output))


def diversity(folder, found):
    words = [word.lower() for tree in found for word in tree.words() if word.isalpha()]
    texts = [words[start : start + 400] for start in range(0, len(words) - 400, 400)]
    (folder / "texts.json").write_text(json.dumps(texts))
    seconds, theirs = json.loads(timed(PEER, "-c", LEXICAL_RICHNESS, folder / "texts.json").output)
    start = time.perf_counter()
    ours = [[ttr(text), mattr(text, 50), mtld(text)] for text in texts]
    ratio = seconds / (time.perf_counter() - start)
    gaps = (
        abs(a - b) for x, y in zip(ours, theirs, strict=True) for a, b in zip(x, y, strict=True)
    )
    print(
        f"TTR, MATTR and MTLD of {len(texts)} texts: at most {max(gaps):.0e} from LexicalRichness,"
        f" {ratio:.1f} times as fast"
    )


def main():
    paths = sorted(corpora().glob("mctb/*.cleaned.txt"))
    found = [rooted(tree) for path in paths for tree in trees.original_trees(File.at(path))]
    with tempfile.TemporaryDirectory() as folder:
        complexity(Path(folder), found)
        diversity(Path(folder), found)


if __name__ == "__main__":
    main()
