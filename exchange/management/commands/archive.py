from argparse import ArgumentParser
from typing import Any

from exchange.archive.writing import archive
from exchange.management.base import ExchangeCommand, save_whole
from treebank.access import project_numbered


class Command(ExchangeCommand):
    help = "Write a whole project to one file, which `unarchive` reads on any site."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("project", type=int)
        parser.add_argument("--out", metavar="FILE", required=True, help="- for standard output")

    def handle(self, *, project: int, out: str, **given: Any) -> None:
        save_whole(archive(project_numbered(project)), out)
