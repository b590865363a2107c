"""Train a parser, and save it as a folder that `treemend parse --parser` takes."""

import time
from argparse import ArgumentParser, Namespace
from dataclasses import replace
from pathlib import Path

from tqdm import tqdm

from parsing.engine.evaluation import evaluate
from parsing.engine.parser import SpanParser, model_folder
from parsing.engine.training import recipes
from parsing.engine.training.corpus import Corpus, read_file, simplified
from treebank.syntax.errors import InputError
from treebank.syntax.parseval import Rules, total
from treebank.syntax.scheme import LANGUAGES, shipped_scheme

CHECKPOINT_SECONDS = 300


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "files",
        nargs="+",
        type=Path,
        metavar="PATH",
        help="files of trees, or the folder of corpora for --recipe",
    )
    parser.add_argument("--out", type=Path, required=True, metavar="FOLDER", help="a new folder")
    start = parser.add_mutually_exclusive_group(required=True)
    start.add_argument("--recipe", choices=recipes.RECIPES, help="rebuild a shipped model")
    start.add_argument("--encoder", metavar="NAME", help="start from this Hugging Face encoder")
    start.add_argument("--parser", metavar="NAME", help="go on from this model: en, fr or a folder")
    parser.add_argument(
        "--dev", type=Path, metavar="FILE", help="trees to calibrate on, and to report F1 on"
    )
    parser.add_argument("--epochs", type=int)
    parser.add_argument("--rate", type=float, help="the encoder's peak learning rate")


def run(options: Namespace) -> None:
    recipes.require_training()
    if options.out.exists() and any(options.out.iterdir()):
        raise InputError(
            "this folder is not empty, and no model is ever overwritten", source=str(options.out)
        )
    options.out.mkdir(parents=True, exist_ok=True)
    recipe = recipes.RECIPES.get(options.recipe)
    if recipe:
        settings, (corpora, dev) = recipe.settings, recipe.corpora(options.files[0])
    else:
        settings = recipes.FROM_PARSER if options.parser else recipes.FROM_ENCODER
        corpora, dev = (
            [Corpus(simplified(tree for path in options.files for tree in read_file(path)))],
            [],
        )
    dev = simplified(read_file(options.dev)) if options.dev else dev
    changes = {name: getattr(options, name) for name in ("epochs", "rate")}
    settings = replace(
        settings, **{name: value for name, value in changes.items() if value is not None}
    )
    if settings.epochs < 1 or not settings.rate > 0:
        raise InputError("--epochs and --rate must be above 0")

    from parsing.engine.training import model, storage, trainer

    if recipe:
        learner = model.new_model(recipe.encoder, corpora, recipe.vocabulary(options.files[0]))
    elif options.encoder:
        learner = model.new_model(options.encoder, corpora)
    else:
        learner = storage.load_model(model_folder(options.parser))
        learner.learn_labels_of(corpora)
    saved = time.monotonic()

    def checkpoint(epoch: int) -> None:
        nonlocal saved
        if epoch < settings.epochs and time.monotonic() - saved < CHECKPOINT_SECONDS:
            return
        if dev and epoch == settings.epochs:
            trainer.calibrate(learner, dev)
        name = f"treemend-{options.recipe}" if recipe else options.out.resolve().name
        storage.save_model(learner, options.out, name)
        saved, report = (
            time.monotonic(),
            f"epoch {epoch} of {settings.epochs}: saved in {options.out}",
        )
        if dev:
            rules = Rules.of(*map(shipped_scheme, LANGUAGES))
            counts = total(evaluate(SpanParser(options.out), dev, rules))
            report += f"; on {len(dev)} sentences, F1 {counts.f1:.2f} and tags {counts.tagging:.2f}"
        print(report, flush=True)

    with tqdm(
        total=1, bar_format="{l_bar}{bar}| {elapsed}<{remaining}{postfix}", disable=None
    ) as bar:

        def show(done: float, loss: float) -> None:
            bar.set_postfix(loss=f"{loss:.3f}", refresh=False)
            bar.update(done - bar.n)

        trainer.train(learner, corpora, settings, on_step=show, on_epoch=checkpoint)
