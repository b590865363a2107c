from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from exchange.importing import service
from exchange.importing.choices import Consent, ImportOptions
from exchange.importing.preview import COUNTS, Preview
from exchange.management.base import ExchangeCommand, counting
from exchange.models import Import
from exchange.options import add_arguments, picked
from treebank.access import project_numbered
from treebank.formats.ptb import write_tree
from treebank.formats.recognising import KINDS
from treebank.formats.sources import File
from treebank.syntax.errors import InputError


class Command(ExchangeCommand):
    help = (
        "Import texts, trees or corrections into a project. Parsing and scoring wait for a worker."
    )

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("project", type=int)
        parser.add_argument("files", nargs="+", type=Path)
        parser.add_argument(
            "--corrected", type=Path, help="A line for each of the file's lines or trees"
        )
        parser.add_argument(
            "--preview", action="store_true", help="Show what would happen, and stop"
        )
        add_arguments(parser, ImportOptions)
        add_arguments(parser, Consent)

    def handle(
        self, *, project: int, files: list[Path], corrected: Path | None, **given: Any
    ) -> None:
        batch = service.receive(
            project_numbered(project),
            None,
            [File.at(path) for path in files],
            picked(ImportOptions, given),
            File.at(corrected) if corrected else None,
        )
        try:
            with counting("Checking") as tick:
                service.check(batch, tick)
            self._show(batch)
            if given["preview"]:
                return
            service.confirm(batch, picked(Consent, given))
        finally:
            if batch.state != Import.State.STORING:
                service.discard(batch)
        shown = batch.faults.count()
        with counting("Storing") as tick:
            service.store_here(batch, tick)
        self._show_faults(batch, shown)
        self.stdout.write(f"Imported {batch.stored:,} sentences.")

    def _show(self, batch: Import) -> None:
        preview, say = Preview.of(batch.preview), self.stdout.write
        for file in preview.files:
            again = [f"imported before, on {file.imported_before}"] if file.imported_before else []
            facts = [
                KINDS.get(file.kind),
                *file.details,
                f"{file.sentences:,} sentences",
            ]
            say(f"{file.name}: {'; '.join(filter(None, facts + again))}")
        for name, meaning in COUNTS.items():
            if count := preview.counts.get(name):
                say(f"{count:>11,} {meaning}")
        if preview.annotator:
            say(f"The trees are the annotations of {preview.annotator}")
        for kind, names in (preview.choices | {"metadata": preview.metadata_keys}).items():
            if names:
                say(f"{kind.replace('_', ' ').capitalize()}: {', '.join(names)}")
        for kind, names in preview.new_labels.items():
            say(f"The scheme lacks the {kind.replace('_', ' ')} {' '.join(names)}")
        if preview.unfit_labels:
            say(f"They cannot be added. {preview.unfit_labels}")
        for sample in preview.samples:
            say(f"  {write_tree(sample.tree) if sample.tree else ' '.join(sample.tokens)}")
        self._show_faults(batch, 0)

    def _show_faults(self, batch: Import, start: int) -> None:
        for fault in batch.faults.all()[start:]:
            whole = " (nothing is taken from this file)" if fault.whole_file else ""
            self.note(f"{InputError(fault.cause, source=fault.file, line=fault.line or 0)}{whole}")
