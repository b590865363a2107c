"""Brings the database up to this version."""

from pathlib import Path

from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.utils import timezone

from treemend.backups.writing import back_up


def upgrade() -> Path | None:
    """Migrate. A SQLite database is backed up first, and the backup's path is returned."""
    executor = MigrationExecutor(connection)
    applied, graph = executor.loader.applied_migrations, executor.loader.graph
    if unknown := sorted(applied.keys() - graph.nodes.keys()):
        raise CommandError(
            f"This database is from another version of Treemend (it has {'.'.join(unknown[0])})."
            " Nothing was changed. Run that version, or name a new data folder in TREEMEND_DATA."
        )
    backup = None
    if applied and connection.vendor == "sqlite" and executor.migration_plan(graph.leaf_nodes()):
        backup = Path(settings.DATA, "backups", f"before-{timezone.now():%Y-%m-%d-%H%M%S}.zip")
        backup.parent.mkdir(exist_ok=True)
        back_up(backup)
    call_command("migrate", verbosity=0)
    return backup
