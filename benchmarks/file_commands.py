"""`score` beside PYEVALB and `convert` beside NLTK: python -m benchmarks.file_commands

Needs `pip install PYEVALB`. Each time is a whole process, start-up included.
"""

import gzip
import sys
import tempfile
from itertools import cycle, islice
from pathlib import Path

from benchmarks.common import TREEMEND, corpora, timed

PYEVALB = """
import sys
from PYEVALB import scorer
with open(sys.argv[1]) as gold, open(sys.argv[2]) as test:
    print(len(scorer.Scorer().score_corpus(gold, test)))
"""
NLTK = """
import sys, nltk
for line in open(sys.argv[1]):
    print(nltk.Tree.fromstring(line).pformat(margin=sys.maxsize))
"""
NLTK_READER = """
import os, sys, nltk
nltk.data.path.append(os.path.dirname(sys.argv[1]))
for tree in nltk.corpus.reader.BracketParseCorpusReader(*os.path.split(sys.argv[1])).parsed_sents():
    print(tree.pformat(margin=sys.maxsize))
"""


def compare(title: str, ours: list[object], peer: str, script: str) -> None:
    run = timed(*TREEMEND, *ours)
    theirs = timed(sys.executable, "-c", script, *(one for one in ours if isinstance(one, Path)))
    print(f"{title}: {run.seconds:.2f} s, {theirs.seconds / run.seconds:.1f}× {peer}")


def main(folder: Path) -> None:
    gold, test = folder / "gold", folder / "test"
    for count in 800, 50_000:
        for path, name in (gold, "forum.cleaned.txt"), (test, "parser-output/mctb_forum.inorder"):
            lines = (corpora() / "mctb" / name).read_bytes().splitlines(keepends=True)
            path.write_bytes(b"".join(islice(cycle(lines), count)))
        compare(f"score, {count:,} pairs", ["score", gold, test], "PYEVALB", PYEVALB)
        compare(f"convert, {count:,} trees", ["convert", gold], "NLTK", NLTK)
    gold.write_bytes(b"".join(path.read_bytes() for path in sorted(corpora().glob("masc/*.mrg"))))
    compare("convert, MASC (indented)", ["convert", gold], "NLTK", NLTK_READER)
    gold.write_bytes(gzip.decompress((corpora() / "craft/test.tree.gz").read_bytes()))
    compare("convert, CRAFT test", ["convert", gold], "NLTK", NLTK_READER)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
