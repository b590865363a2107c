"""Train a parser from files, or fine-tune a project's parser on its gold trees."""

import time
from argparse import ArgumentParser, Namespace
from dataclasses import replace
from pathlib import Path

from parsing.engine.evaluation import evaluate
from parsing.engine.loading import model_folder, require_extra
from parsing.engine.onnx_parser import OnnxParser
from parsing.engine.seen import record_seen
from parsing.engine.training.corpus import Corpus, read_file, simplified
from parsing.engine.training.learning import settings_for
from parsing.engine.training.recipes import RECIPES, Settings
from treebank.syntax.errors import InputError
from treebank.syntax.parseval import Rules, total
from treebank.syntax.scheme import LANGUAGES, shipped_scheme
from treebank.syntax.tree import Tree
from treemend.cli import run_site_command
from treemend.commands import progress_bar

CHECKPOINT_SECONDS = 300


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "files",
        nargs="*",
        type=Path,
        metavar="PATH",
        help="files of trees, or the folder of corpora for --recipe",
    )
    parser.add_argument("--out", type=Path, metavar="FOLDER", help="a new folder for the model")
    start = parser.add_mutually_exclusive_group(required=True)
    start.add_argument("--parser", metavar="NAME", help="go on from this model: en, fr or a folder")
    start.add_argument("--encoder", metavar="NAME", help="start from this Hugging Face encoder")
    start.add_argument("--recipe", choices=RECIPES, help="rebuild a shipped model")
    start.add_argument(
        "--project",
        type=int,
        metavar="ID",
        help="fine-tune this project's parser, as its button does",
    )
    parser.add_argument(
        "--dev", type=Path, metavar="FILE", help="trees to calibrate on, and to report F1 on"
    )
    parser.add_argument("--epochs", type=int)
    parser.add_argument("--rate", type=float, help="the encoder's peak learning rate")


def run(options: Namespace) -> None:
    require_extra("train")
    changes = {
        name: value for name in ("epochs", "rate") if (value := getattr(options, name)) is not None
    }
    if options.project is not None:
        if options.files or options.out or options.dev or changes:
            raise InputError("--project takes no files and no other option")
        run_site_command(["finetune", str(options.project)])
        return
    if not options.files or not options.out:
        raise InputError("name the files to learn from, and a folder with --out")
    if not all(value > 0 for value in changes.values()):
        raise InputError("--epochs and --rate must be above 0")
    if options.out.exists() and any(options.out.iterdir()):
        raise InputError(
            "this folder is not empty, and no model is ever overwritten", source=str(options.out)
        )
    options.out.mkdir(parents=True, exist_ok=True)
    if recipe := RECIPES.get(options.recipe):
        settings, (corpora, dev) = recipe.settings, recipe.corpora(options.files[0])
    else:
        trees = simplified(tree for path in options.files for tree in read_file(path))
        settings, corpora, dev = (
            settings_for(trees, from_parser=bool(options.parser)),
            [Corpus(trees)],
            [],
        )
    dev = simplified(read_file(options.dev)) if options.dev else dev
    _train(options, corpora, dev, replace(settings, **changes))


def _train(options: Namespace, corpora: list[Corpus], dev: list[Tree], settings: Settings) -> None:
    from parsing.engine.training import starting, storage, trainer

    name, saved = options.out.resolve().name, time.monotonic()
    if recipe := RECIPES.get(options.recipe):
        name = f"treemend-{options.recipe}"
        start: Path | str = recipe.encoder
        model = starting.starting_model(start, corpora, recipe.vocabulary(options.files[0]))
    else:
        start = options.encoder or model_folder(options.parser)
        model = starting.starting_model(start, corpora)
    learnt = [*(tree for corpus in corpora for tree in corpus.trees), *dev]
    learnt += [*recipe.published(options.files[0], learnt)] if recipe else []
    record_seen(options.out, map(Tree.words, learnt), start, shipped=bool(recipe))

    def checkpoint(epoch: int) -> None:
        nonlocal saved
        if epoch < settings.epochs and time.monotonic() - saved < CHECKPOINT_SECONDS:
            return
        if dev and epoch == settings.epochs:
            trainer.calibrate(model, dev)
        storage.save_model(model, options.out, name)
        saved, news = (
            time.monotonic(),
            f"epoch {epoch} of {settings.epochs}: saved in {options.out}",
        )
        if dev:
            rules = Rules.of(*map(shipped_scheme, LANGUAGES))
            counts = total(evaluate(OnnxParser(options.out), dev, rules))
            news += f"; on {len(dev)} sentences, F1 {counts.f1:.2f} and tags {counts.tagging:.2f}"
        print(news, flush=True)

    with progress_bar() as show:
        trainer.train(model, corpora, settings, on_step=show, on_epoch=checkpoint)
