"""Parses with a model in its trainable form, which saves exporting one that is only tested."""

from collections.abc import Iterable, Sequence

import torch

from parsing.engine.features import Ints, spans_of
from parsing.engine.onnx_parser import SPANS_AT_ONCE
from parsing.engine.parser import Floats, Parser
from parsing.engine.training.network import Model


class TorchParser(Parser):
    def __init__(self, model: Model) -> None:
        super().__init__("in training", model.tags, model.chains)
        self._network, self._featuriser = model.network.eval(), model.featuriser

    def _probabilities(self, words: Sequence[str]) -> tuple[Floats, Iterable[tuple[Ints, Floats]]]:
        batch = self._featuriser.batch([self._featuriser.encode(words)])
        with torch.no_grad():
            tags, *gaps = self._network.words(*map(torch.from_numpy, batch))
            parts = [
                (some.numpy(), self._network.spans(*gaps, some).softmax(-1).numpy())
                for some in torch.tensor(spans_of(len(words))).split(SPANS_AT_ONCE, 1)
            ]
        return tags[1:-1].softmax(-1).numpy(), parts
