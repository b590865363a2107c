"""What fine-tuning on a project's gold gains, by 5-fold cross-validation on one MCTB domain.

python -m benchmarks.fine_tuning [DOMAIN]

Each fold goes the way of the button: the fifth of its gold that a project keeps for comparing
models is not trained on.
"""

import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

from benchmarks.common import WITHOUT_NML, corpora, with_interval
from parsing.engine.evaluation import evaluate
from parsing.engine.loading import SHIPPED, load_parser
from parsing.engine.onnx_parser import OnnxParser
from parsing.engine.training.corpus import read_file
from parsing.engine.training.learning import is_for_testing, learn
from treebank.syntax.bootstrap import f1_estimates

FOLDS = 5


def main(domain: str = "forum") -> None:
    gold = read_file(corpora() / f"mctb/{domain}.cleaned.txt")
    before, after = [], []
    for fold in range(FOLDS):
        test = gold[fold::FOLDS]
        others = [tree for at, tree in enumerate(gold) if at % FOLDS != fold]
        training = [tree for tree in others if not is_for_testing(tree.words())]
        with tempfile.TemporaryDirectory() as folder:
            start = time.perf_counter()
            learn(training, SHIPPED["en"], Path(folder), "fold", lambda done: None)
            after += evaluate(OnnxParser(Path(folder)), test, WITHOUT_NML)
            before += evaluate(load_parser("en"), test, WITHOUT_NML)
        print(
            f"fold {fold + 1}: {len(training)} trees, {time.perf_counter() - start:.0f} s",
            flush=True,
        )
    gain = f1_estimates(Counter(old[:3] + new[:3] for old, new in zip(before, after, strict=True)))[
        2
    ]
    print(f"shipped {with_interval(before)}, fine-tuned {with_interval(after)}")
    print("gain {:+.2f} ({:.1f} to {:.1f})".format(*gain))


if __name__ == "__main__":
    main(*sys.argv[1:])
