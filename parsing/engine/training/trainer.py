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
from parsing.engine.training.network import Model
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
    on_step: Callable[[float], None] = lambda done: None,
    on_epoch: Callable[[int], None] = lambda epoch: None,
) -> None:
    """Train `model` in place. `on_step` gets the share done, and it may raise to stop."""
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
                spans, tags = (
                    cross_entropy(*pair, reduction="sum") for pair in _scores(model, batch, device)
                )
            loss = (spans + 0.5 * tags) / settings.batch_subwords
            torch.autograd.backward(loss)
            torch.nn.utils.clip_grad_norm_(network.parameters(), 1.0)
            optimiser.step()
            optimiser.zero_grad()
            on_step(done)
        on_epoch(epoch + 1)
    network.cpu().eval()


def calibrate(model: Model, trees: Sequence[Tree]) -> None:
    """Scale the output layers so that their probabilities fit trees that were not trained on."""
    network, temperatures = model.network.cpu().eval(), torch.arange(0.8, 3, 0.05)
    losses = torch.zeros(2, len(temperatures))
    with torch.no_grad():
        for batch in _batches(model, [(tree, Corpus(trees)) for tree in trees], 1000, Random(0)):
            for row, (scores, wanted) in enumerate(_scores(model, batch, "cpu")):
                for column, temperature in enumerate(temperatures):
                    losses[row, column] += cross_entropy(
                        scores / temperature, wanted, reduction="sum"
                    )
        outputs = [(network.spans.added, network.spans.paired), (network.words.tagger[-1],)]
        for layers, best in zip(outputs, losses.argmin(1), strict=True):
            for layer in layers:
                for weight in layer.parameters():
                    weight.div_(temperatures[best])


def _epoch(
    model: Model, corpora: Sequence[Corpus], settings: Settings, random: Random
) -> list[list[Example]]:
    drawn = []
    for corpus in corpora:
        for tree in random.sample(corpus.trees, round(corpus.share * len(corpus.trees))):
            if random.random() < settings.noise:
                tree = add_noise(
                    tree, random, emoticon_tag=settings.emoticon_tag, link_tag=settings.link_tag
                )
            drawn.append((tree, corpus))
    batches = _batches(model, drawn, settings.batch_subwords, random)
    if not batches:
        raise InputError(f"there is no tree of at most {MAX_WORDS} words to learn from")
    return batches


def _batches(
    model: Model, trees: Sequence[tuple[Tree, Corpus]], subwords: int, random: Random
) -> list[list[Example]]:
    numbers = {name: at for names in (model.tags, model.chains) for at, name in enumerate(names)}
    examples = [
        _example(model, numbers, tree, corpus)
        for tree, corpus in trees
        if len(tree.leaves()) <= MAX_WORDS
    ]
    random.shuffle(examples)
    groups = group_by_size([len(example.encoded.ids) for example in examples], subwords)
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


def _scores(model: Model, examples: Sequence[Example], device: str) -> list[tuple[Tensor, Tensor]]:
    """The scores and the right answers: for the spans, and for the tags."""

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
    return [(chains, tensor(wanted[known])), (tags, wanted_tags)]
