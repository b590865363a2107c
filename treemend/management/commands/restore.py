from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from exchange.management.base import ExchangeCommand
from treebank.models import Project, User
from treemend.backups.restoring import restore


class Command(ExchangeCommand):
    help = "Fill an empty site from a backup, which may come from either kind of database."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *, file: Path, **options: Any) -> None:
        restore(file)
        self.stdout.write(
            f"Restored. Projects: {Project.objects.count()}. Accounts: {User.objects.count()}."
        )
