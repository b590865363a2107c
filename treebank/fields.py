"""A model field that holds a tree."""

from typing import TYPE_CHECKING, Any

from django.db import models

from treebank.formats.jsonl import pack, unpack
from treebank.syntax.tree import Tree

if TYPE_CHECKING:
    _Field = models.Field[Any, Any]
else:
    _Field = models.Field


class TreeField(_Field):
    """Stored as nested JSON arrays."""

    def get_internal_type(self) -> str:
        return "TextField"

    def from_db_value(self, value: str | None, *_: object) -> Tree | None:
        return None if value is None else unpack(value)

    def get_prep_value(self, value: Any) -> str | None:
        return None if value is None else pack(value)
