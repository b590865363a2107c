from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from exchange.archive.restoring import restore
from exchange.importing import service
from exchange.management.base import ExchangeCommand, counting
from treebank.formats.sources import File
from treebank.models import User
from treebank.syntax.errors import InputError


class Command(ExchangeCommand):
    help = "Make a new project from an archive."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument("--lead", required=True, help="The one account that gets access")
        parser.add_argument(
            "--own-name", default="", help="Whose work in the archive becomes the lead's"
        )

    def handle(self, *, file: Path, lead: str, own_name: str, **given: Any) -> None:
        user = User.objects.filter(username=lead, is_active=True).first()
        if user is None:
            raise InputError(f"there is no account named “{lead}”")
        with counting("Checking") as tick:
            batch = restore(user, File.at(file), own_name, lambda one: service.check(one, tick))
        with counting("Storing") as tick:
            service.store_here(batch, tick)
        self.stdout.write(f"Project {batch.project_id} has {batch.stored:,} sentences.")
