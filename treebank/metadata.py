"""Metadata: names with text values, on a document or a sentence. The sentence's value wins."""

from collections.abc import Iterable
from typing import Any

from django.db import transaction
from django.db.models import F, Func, TextField, Value
from django.db.models.functions import Coalesce

from treebank.models import Document, Project
from treebank.projects import lock


class _Entry(Func):
    """Django's key transforms take a name such as “2020” for an index, and trip over quotes."""

    output_field = TextField()
    template, arg_joiner = "(%(expressions)s::text)", " ->> "

    def as_sqlite(self, compiler: Any, connection: Any, **extra: Any) -> Any:
        template = "(SELECT value FROM json_each(%(expressions)s)"
        return self.as_sql(compiler, connection, template=template, arg_joiner=") WHERE key = ")


def value_of(key: str, sentence: str = "") -> Coalesce:
    """A sentence's value for `key`, or "". `sentence` is the path to it, such as `sentence__`."""
    places = (f"{sentence}metadata", f"{sentence}document__metadata")
    entries = (_Entry(F(place), Value(key)) for place in places)
    return Coalesce(*entries, Value(""), output_field=TextField())


@transaction.atomic
def register(project: Project, keys: Iterable[str]) -> None:
    """Let reports offer these keys. Call this when storing metadata."""
    lock(project)
    project.refresh_from_db(fields=["metadata_keys"])
    project.metadata_keys = sorted({*project.metadata_keys, *keys})
    project.save(update_fields=["metadata_keys"])


@transaction.atomic
def describe(document: Document, **fields: Any) -> None:
    """Change a document's `name` or `metadata`."""
    register(document.project, fields.get("metadata", ()))
    Document.objects.filter(pk=document.pk).update(**fields)
    document.refresh_from_db()
