"""Actions from the parser's tree to the gold brackets: python -m benchmarks.editor_actions [DOMAIN]

The plans for the editor and for Annotald are made, and ours replayed, by benchmarks/actions/.
POS tags are left alone on both sides, as MCTB's are not gold.
"""

import json
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np

from benchmarks.common import corpora
from parsing.engine.advice import advise
from parsing.engine.loading import load_parser
from parsing.engine.training.corpus import read_file
from treebank.formats.jsonl import to_data
from treebank.syntax.scheme import shipped_scheme
from treebank.syntax.tree import rooted

RESAMPLES = 1000


def cases(domain: str) -> Iterator[dict[str, Any]]:
    """The scheme, and then each sentence."""
    trees = [rooted(tree) for tree in read_file(corpora() / f"mctb/{domain}.cleaned.txt")]
    parser, scheme = load_parser("en"), shipped_scheme("en").covering(trees)
    yield vars(scheme)
    for gold in trees:
        words = gold.words()
        tree = parser.parse(words).tree
        advice = advise(parser, tree, " ".join(words), scheme)
        yield {"tree": to_data(tree), "gold": to_data(gold), "advice": advice, "length": len(words)}


def report(rows: list[dict[str, int]]) -> None:
    counts = {name: np.array([row[name] for row in rows]) for name in rows[0]}
    annotald = counts["annotald"]
    ours = counts["clicks"] + counts["drags"] + counts["keys"]
    draws = np.random.default_rng(0).integers(len(rows), size=(RESAMPLES, len(rows)))
    print(f"{len(rows)} sentences, of which {(annotald > 0).sum()} need edits")
    for name, actions in [
        ("Annotald", annotald),
        ("Treemend, mouse and keyboard", ours),
        ("Treemend, keyboard only", counts["keyboard_only"]),
    ]:
        low, high = np.percentile(actions[draws].sum(1) / annotald[draws].sum(1), [2.5, 97.5])
        share = f"{actions.sum() / annotald.sum():.3f} of Annotald's ({low:.3f} to {high:.3f})"
        print(f"{name:30}{actions.sum():6} actions, {actions.mean():5.2f} a sentence, {share}")
    print(", ".join(f"{counts[name].sum()} {name}" for name in ("clicks", "drags", "keys")))


if __name__ == "__main__":
    lines = "\n".join(map(json.dumps, cases(sys.argv[1] if sys.argv[1:] else "forum")))
    command = ["node", str(Path(__file__).parent / "actions" / "main.js")]
    output = subprocess.check_output(command, input=lines, text=True)
    report([json.loads(line) for line in output.splitlines()])
