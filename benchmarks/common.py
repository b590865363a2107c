"""What the benchmarks share. They find the outside corpora through TREEMEND_CORPORA."""

import os
import sys
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

from treebank.syntax.bootstrap import f1_estimates
from treebank.syntax.parseval import Counts, Rules
from treebank.syntax.scheme import shipped_scheme

TREEMEND = [sys.executable, "-m", "treemend"]
_ENGLISH = Rules.of(shipped_scheme("en"))
WITHOUT_NML = Rules(_ENGLISH.deleted | {"NML"}, _ENGLISH.same_label)  # MCTB has none


def corpora() -> Path:
    return Path(os.environ.get("TREEMEND_CORPORA") or sys.exit("Set TREEMEND_CORPORA."))


def with_interval(counts: Iterable[Counts]) -> str:
    (estimate,) = f1_estimates(Counter(one[:3] for one in counts))
    return "{:.2f} ({:.1f} to {:.1f})".format(*estimate) if estimate else "nothing to count"
