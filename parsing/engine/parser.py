"""The span parser, run with ONNX Runtime."""

import os
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
import onnxruntime
from numpy.typing import NDArray

from parsing.engine.chart import Chain, Span, best_spans, build_tree, within_depth
from parsing.engine.features import spans_of
from parsing.engine.folder import GRAPHS, SHIPPED, read_config, read_featuriser
from treebank.syntax.errors import InputError
from treebank.syntax.scheme import LANGUAGES
from treebank.syntax.tree import MAX_DEPTH, Tree

THRESHOLD = 0.4  # a bracket is worth having when it is likelier than this
SPANS_AT_ONCE = 8192
THREADS = min(
    8, len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
)

_SLOWER_FUSED = ["SkipLayerNormFusion"]  # the fused operator takes three times as long

Floats = NDArray[np.float32]


class Parsed(NamedTuple):
    tree: Tree
    confidences: list[float]  # for each of `tree.nodes()`


class SpanParser:
    """Each sentence runs by itself, on one thread. Batching would be a little faster, but int8
    activations share a scale across a batch, so a tree would depend on its neighbours."""

    def __init__(self, folder: Path) -> None:
        config = read_config(folder)
        self.name = config.name
        self._tags = config.tags
        self._chains = [tuple(chain) for chain in config.chains]
        self._labels = {label: number for number, label in enumerate(config.labels)}
        self._holds = np.array(
            [[label in c for label in self._labels] for c in self._chains], np.float32
        )
        self._featuriser = read_featuriser(folder, config)
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        options.enable_mem_pattern = False  # each sentence has a shape of its own
        options.add_session_config_entry("session.x64quantprecision", "1")  # no overflow on AVX2
        self._words, self._spans = (
            onnxruntime.InferenceSession(
                folder / f"{graph}.onnx",
                options,
                ["CPUExecutionProvider"],
                disabled_optimizers=_SLOWER_FUSED,
            )
            for graph in GRAPHS
        )

    def parse(self, words: Sequence[str]) -> Parsed:
        batch = self._featuriser.batch([self._featuriser.encode(words)])
        tags, opening, closing = self._words.run(None, batch._asdict())
        tags = tags[1:-1]
        leaves = [
            Tree(self._tags[t], (), word)
            for t, word in zip(tags.argmax(1).tolist(), words, strict=True)
        ]
        spans, chances = self._likely_spans(len(words), opening, closing)
        chains = self._decode(spans, chances, len(words))
        rows = {span: row for row, span in enumerate(spans)}
        sureness = [
            (start, -end, depth, chances.item(rows[start, end], self._labels[label]))
            for (start, end), chain in chains.items()
            for depth, label in enumerate(chain)
        ]
        sureness += [(at, -at - 1, MAX_DEPTH, p) for at, p in enumerate(tags.max(1).tolist())]
        return Parsed(build_tree(leaves, chains), [1.0, *(entry[3] for entry in sorted(sureness))])

    def parse_all(self, sentences: Iterable[Sequence[str]]) -> Iterator[Parsed | None]:
        """Parse on all cores, in order. A sentence without words gives None."""
        with ThreadPoolExecutor(THREADS) as pool:
            pending: deque[Future[Parsed | None]] = deque()
            for words in sentences:
                pending.append(
                    pool.submit(lambda words: self.parse(words) if words else None, words)
                )
                if len(pending) > 8 * THREADS:
                    yield pending.popleft().result()
            yield from (future.result() for future in pending)

    def _likely_spans(
        self, length: int, opening: Floats, closing: Floats
    ) -> tuple[list[Span], Floats]:
        """The spans that may be phrases, the whole sentence among them, and each label's chance."""
        spans = spans_of(length)
        kept, chances = [], []
        for at in range(0, spans.shape[1], SPANS_AT_ONCE):
            some = spans[:, at : at + SPANS_AT_ONCE]
            (chains,) = self._spans.run(
                None, {"opening": opening, "closing": closing, "spans": some}
            )
            likely = (chains[:, 0] < 1 - THRESHOLD) | (some[1] - some[0] == length)
            kept += some[:, likely].T.tolist()
            chances.append(chains[likely] @ self._holds)
        return [(start, end) for start, end in kept], np.concatenate(chances)

    def _decode(self, spans: list[Span], chances: Floats, length: int) -> dict[Span, Chain]:
        """The tree with the most brackets expected to be right, less a price for each bracket."""
        worth = (chances - THRESHOLD) @ self._holds[1:].T
        best = dict(zip(spans, (worth.argmax(1) + 1).tolist(), strict=True))
        gains = {
            span: gain for span, gain in zip(spans, worth.max(1).tolist(), strict=True) if gain > 0
        }
        chosen = {*best_spans(gains), (0, length)}
        return within_depth({span: self._chains[best[span]] for span in chosen})


def model_folder(name: str) -> Path:
    """The folder of a shipped model, named by its language, or else the folder so named."""
    folder = SHIPPED / name if name in LANGUAGES else Path(name)
    if not folder.is_dir():
        shipped = ", ".join(sorted(path.name for path in SHIPPED.iterdir() if path.is_dir()))
        raise InputError(
            f"there is no parser “{name}”: give a model’s folder, or one of: {shipped}"
        )
    return folder


@lru_cache(maxsize=4)
def load_parser(name: str) -> SpanParser:
    return SpanParser(model_folder(name))
