"""The span parser's network: a pretrained encoder, a tagger, and a classifier of spans."""

from dataclasses import dataclass

import torch
from torch import Tensor, nn
from transformers import PreTrainedModel

from parsing.engine.chart import Chain
from parsing.engine.features import SHAPES, Featuriser

SPAN_SIZE = 160
MAX_WIDTH = 48
STYLES = 4


class WordNetwork(nn.Module):
    """Reads subwords. Gives tag scores for each word, and two vectors for each gap between words:
    one for a span that starts there, one for a span that ends there."""

    def __init__(self, encoder: PreTrainedModel, tags: int) -> None:
        super().__init__()
        size = encoder.config.hidden_size
        self.encoder = encoder
        self.shape = nn.Embedding(
            SHAPES, encoder.get_input_embeddings().get_parameter("weight").shape[1]
        )
        nn.init.zeros_(self.shape.weight)
        self.dropout = nn.Dropout(0.1)
        self.tagger = nn.Sequential(nn.Linear(size, 256), nn.GELU(), nn.Linear(256, tags))
        self.gap = nn.Sequential(nn.Linear(2 * size, 640), nn.GELU(), nn.Dropout(0.1))
        self.opening = nn.Linear(640, 2 * SPAN_SIZE)
        self.closing = nn.Linear(640, 2 * SPAN_SIZE)

    def forward(
        self, ids: Tensor, shapes: Tensor, mask: Tensor, first: Tensor, last: Tensor
    ) -> tuple[Tensor, Tensor, Tensor]:
        embedded = self.encoder.get_input_embeddings()(ids) + self.shape(shapes)
        states = self.encoder(inputs_embeds=embedded, attention_mask=mask)[0].flatten(0, 1)
        words = self.dropout(states.index_select(0, first) + states.index_select(0, last))
        gaps = self.gap(torch.cat([words, words.roll(-1, 0)], 1))  # gap k follows word k
        return self.tagger(words), self.opening(gaps), self.closing(gaps)


class SpanNetwork(nn.Module):
    """Scores each span for every unary chain of labels; chain 0 is “not a phrase”.

    Treebanks disagree on conventions, so each is trained under its own *style*. Parsing uses
    style 0.
    """

    def __init__(self, chains: int) -> None:
        super().__init__()
        self.width = nn.Embedding(STYLES * (MAX_WIDTH + 1), SPAN_SIZE)
        nn.init.zeros_(self.width.weight)
        self.added = nn.Linear(SPAN_SIZE, chains)
        self.paired = nn.Linear(SPAN_SIZE, chains, bias=False)
        nn.init.constant_(self.added.bias[:1], 6.0)  # most spans are no phrase

    def forward(
        self, opening: Tensor, closing: Tensor, spans: Tensor, styles: Tensor | int = 0
    ) -> Tensor:
        left = [half.index_select(0, spans[0]) for half in opening.split(SPAN_SIZE, 1)]
        right = [half.index_select(0, spans[1]) for half in closing.split(SPAN_SIZE, 1)]
        width = (spans[1] - spans[0]).clamp(max=MAX_WIDTH) + styles * (MAX_WIDTH + 1)
        summed = left[0] + right[0] + self.width.weight.to(opening.dtype).index_select(0, width)
        scores: Tensor = self.added(summed.relu()) + self.paired(left[1] * right[1])
        return scores


class Network(nn.Module):
    def __init__(self, encoder: PreTrainedModel, *, tags: int, chains: int) -> None:
        super().__init__()
        self.words = WordNetwork(encoder, tags)
        self.spans = SpanNetwork(chains)


@dataclass
class Model:
    """A parser in its trainable form. `tags` and `chains` name the network's outputs."""

    network: Network
    featuriser: Featuriser
    tags: list[str]
    chains: list[Chain]
