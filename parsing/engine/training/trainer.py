"""The training loop."""

from collections.abc import Callable, Mapping, Sequence
from random import Random
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import cross_entropy

from parsing.engine.chart import chains_of
from parsing.engine.features import Encoded, Ints, batch_spans, group_by_size, span_number
from parsing.engine.training.corpus import Corpus
from parsing.engine.training.model import Model
from parsing.engine.training.noise import add_noise
from parsing.engine.training.recipes import Settings
from treebank.syntax.errors import InputError
from treebank.syntax.tree import Tree

IGNORED = -100  # torch's mark for a target that adds no loss
MAX_WORDS = 120  # longer trees cost much and teach little


class Example(NamedTuple):
    encoded: Encoded
    tags: list[int]
    chains: Ints
    style: int


def train(
    model: Model,
    corpora: Sequence[Corpus],
    settings: Settings,
    *,
    on_step: Callable[[float, float], None] = lambda done, loss: None,
    on_epoch: Callable[[int], None] = lambda epoch: None,
) -> None:
    """Train `model` in place. `on_step` gets the share done and the loss; it may raise to stop."""
    torch.manual_seed(settings.seed)
    random = Random(settings.seed)
    device = "cuda" if torch.cuda.is_available() else "cpu"
    half = (
        torch.cuda.is_bf16_supported()
        if device == "cuda"
        else torch.cpu._is_avx512_bf16_supported()
    )
    network = model.network.to(device)
    # Fixed word embeddings keep the words that the treebanks lack in step with the others.
    network.words.encoder.get_input_embeddings().requires_grad_(False)
    pretrained = set(network.words.encoder.parameters())
    groups = [
        [weight for weight in network.parameters() if (weight in pretrained) == wanted]
        for wanted in (True, False)
    ]
    optimiser = torch.optim.AdamW(
        [{"params": group} for group in groups], betas=(0.9, 0.98), fused=True
    )
    for epoch in range(settings.epochs):
        network.train()
        batches = _epoch(model, corpora, settings, random)
        for number, batch in enumerate(batches):
            done = (epoch + (number + 0.5) / len(batches)) / settings.epochs
            for group, rate in zip(
                optimiser.param_groups, (settings.rate, settings.head_rate), strict=True
            ):
                group["lr"] = rate * min(done / 0.04, (1 - done) / 0.96)
            with torch.autocast(device, torch.bfloat16, enabled=half):
                loss = _loss(model, batch, device) / settings.batch_subwords
            torch.autograd.backward(loss)
            torch.nn.utils.clip_grad_norm_(network.parameters(), 1.0)
            optimiser.step()
            optimiser.zero_grad()
            on_step(done, loss.item())
        on_epoch(epoch + 1)
    network.cpu().eval()


def _epoch(
    model: Model, corpora: Sequence[Corpus], settings: Settings, random: Random
) -> list[list[Example]]:
    examples = []
    numbers = {
        name: number for names in (model.tags, model.chains) for number, name in enumerate(names)
    }
    for corpus in corpora:
        for tree in random.sample(corpus.trees, round(corpus.share * len(corpus.trees))):
            if random.random() < settings.noise:
                tree = add_noise(
                    tree, random, emoticon_tag=settings.emoticon_tag, link_tag=settings.link_tag
                )
            if len(tree.leaves()) <= MAX_WORDS:
                examples.append(_example(model, numbers, tree, corpus))
    if not examples:
        raise InputError(f"there is no tree of at most {MAX_WORDS} words to learn from")
    random.shuffle(examples)
    groups = group_by_size(
        [len(example.encoded.ids) for example in examples], settings.batch_subwords
    )
    random.shuffle(groups)
    return [[examples[index] for index in group] for group in groups]


def _example(
    model: Model, numbers: Mapping[Sequence[str], int], tree: Tree, corpus: Corpus
) -> Example:
    leaves = tree.leaves()
    length = len(leaves)
    chains = np.full(length * (length + 1) // 2, IGNORED if corpus.tags_only else 0, np.int64)
    for span, chain in chains_of(tree).items():
        chains[span_number(*span, length)] = numbers.get(chain, IGNORED)
    tags = [IGNORED, *(numbers.get(leaf.label, IGNORED) for leaf in leaves), IGNORED]
    return Example(model.featuriser.encode(tree.words()), tags, chains, corpus.style)


def _loss(model: Model, examples: Sequence[Example], device: str) -> Tensor:
    def tensor(values: Ints) -> Tensor:
        return torch.from_numpy(values).to(device)

    batch = model.featuriser.batch([example.encoded for example in examples])
    tags, opening, closing = model.network.words(*map(tensor, batch))
    wanted = np.concatenate([example.chains for example in examples])
    known = wanted != IGNORED
    spans = batch_spans([len(example.tags) - 2 for example in examples])[:, known]
    styles = np.repeat([e.style for e in examples], [len(e.chains) for e in examples])[known]
    chains = model.network.spans(opening, closing, tensor(spans), tensor(styles))
    wanted_tags = tensor(np.concatenate([example.tags for example in examples]))
    return cross_entropy(chains, tensor(wanted[known]), reduction="sum") + 0.5 * cross_entropy(
        tags, wanted_tags, reduction="sum"
    )
