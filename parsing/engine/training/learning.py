"""Makes a model from a set of trees, and tests it on some that it never learns from."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from pathlib import Path

from parsing.engine.seen import fingerprint, record_seen
from parsing.engine.training.corpus import Corpus, simplified
from parsing.engine.training.recipes import FROM_ENCODER, FROM_PARSER, Settings
from treebank.syntax.tree import Tree

TEST_SHARE = 5  # one sentence in so many
WORDS_TO_READ = {True: 600_000, False: 6_000_000}  # at most, from a parser and from an encoder


def is_for_testing(tokens: Iterable[str]) -> bool:
    """The same answer in every run, so that no model ever learns from another's test."""
    return int(fingerprint(tokens), 16) % TEST_SHARE == 0


def settings_for(trees: Sequence[Tree], *, from_parser: bool) -> Settings:
    """Fewer epochs for a large treebank."""
    settings = FROM_PARSER if from_parser else FROM_ENCODER
    words = sum(len(tree.leaves()) for tree in trees)
    return replace(
        settings, epochs=max(3, min(settings.epochs, WORDS_TO_READ[from_parser] // max(words, 1)))
    )


def learn(
    trees: Sequence[Tree], start: Path | str, out: Path, name: str, on_step: Callable[[float], None]
) -> None:
    """Train from a model's folder or from an encoder's name, and save the result in `out`."""
    from parsing.engine.training import starting, storage, trainer

    trees = simplified(trees)
    for_calibration = trees[::20] if len(trees) >= 200 else []
    corpora = [Corpus([tree for at, tree in enumerate(trees) if at % 20 or not for_calibration])]
    learner = starting.starting_model(start, corpora)
    trainer.train(
        learner, corpora, settings_for(trees, from_parser=isinstance(start, Path)), on_step=on_step
    )
    if for_calibration:
        trainer.calibrate(learner, for_calibration)
    storage.save_model(learner, out, name)
    record_seen(out, map(Tree.words, trees), start)
