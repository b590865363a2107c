"""What the benchmarks share. They find the outside corpora through TREEMEND_CORPORA."""

import gzip
import os
import re
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Iterable
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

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


class Run(NamedTuple):
    seconds: float
    first_line: float  # seconds until it was printed
    megabytes: float  # at the peak
    output: str


def timed(*command: object) -> Run:
    """Run a command to its end, start-up included."""
    start = time.perf_counter()
    with subprocess.Popen(list(map(str, command)), stdout=subprocess.PIPE, text=True) as process:
        output = process.stdout.readline()
        first_line = time.perf_counter() - start
        output += process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
    assert status == 0, command
    return Run(time.perf_counter() - start, first_line, usage.ru_maxrss / 1024, output)


def raw_text(pattern: str, words: int) -> str:
    """About so many words from the CoNLL-U files that match, a sentence a paragraph."""
    texts = [
        text
        for path in sorted(corpora().glob(pattern))
        for text in re.findall("^# text = (.*)", gzip.decompress(path.read_bytes()).decode(), re.M)
    ]
    totals = accumulate(len(re.findall(r"\w+|[^\w\s]", text)) for text in texts)
    return "\n\n".join(text for text, total in zip(texts, totals, strict=True) if total <= words)
