from argparse import ArgumentParser
from typing import Any

from exchange.exporting.choices import ExportOptions
from exchange.exporting.selecting import LEFT_OUT, Export
from exchange.exporting.writing import download
from exchange.management.base import ExchangeCommand, save_whole
from exchange.options import add_arguments, picked
from treebank.access import project_numbered


class Command(ExchangeCommand):
    help = "Write a project's submitted trees to a file."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("project", type=int)
        parser.add_argument(
            "--out",
            metavar="FILE",
            help="- for standard output. Without it, only the summary is shown",
        )
        add_arguments(parser, ExportOptions)

    def handle(self, *, project: int, out: str | None, **given: Any) -> None:
        export = Export(project_numbered(project), None, picked(ExportOptions, given))
        summary, say = export.summary(), self.note if out == "-" else self.stdout.write
        say(f"{summary['trees']:,} trees of {summary['whose']}")
        for part in summary["splits"]:
            say("  {name}: {trees:,} trees of {documents:,} documents".format(**part))
        for name, cause in LEFT_OUT.items():
            if summary[name]:
                say(f"{summary[name]:,} sentences are left out, as {cause}")
        if summary["importing"]:
            say("An import is under way, so more is to come.")
        if out:
            save_whole(download(export).blocks, out)
