from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from exchange.management.base import ExchangeCommand
from treemend.backups.writing import back_up


class Command(ExchangeCommand):
    help = "Write the whole site to one file: accounts, projects and models. It may be running."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *, file: Path, **options: Any) -> None:
        back_up(file)
        self.stdout.write(f"Wrote {file}. It holds password hashes and the site’s secret key.")
