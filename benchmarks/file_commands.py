"""`score` beside PYEVALB and `convert` beside NLTK: python -m benchmarks.file_commands

Needs `pip install PYEVALB`. Each time is a whole process, start-up included.
"""

import sys
import tempfile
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


def main(folder: Path) -> None:
    for copies in (1, 25):
        gold, test = folder / "gold", folder / "test"
        gold.write_bytes((corpora() / "mctb/forum.cleaned.txt").read_bytes() * copies)
        test.write_bytes(
            (corpora() / "mctb/parser-output/mctb_forum.inorder").read_bytes() * copies
        )
        for command, peer, script, files in (
            ("score", "PYEVALB", PYEVALB, [gold, test]),
            ("convert", "NLTK", NLTK, [gold]),
        ):
            ours = timed(*TREEMEND, command, *files).seconds
            theirs = timed(sys.executable, "-c", script, *files).seconds
            print(f"{command}, {800 * copies} trees: {ours:.2f} s, {theirs / ours:.1f}× {peer}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
