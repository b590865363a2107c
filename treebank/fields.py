"""A model field that holds a tree."""

import json
from typing import TYPE_CHECKING, Any

from django.db import models

from treebank.formats.jsonl import from_own_json, to_data
from treebank.syntax.tree import Tree

if TYPE_CHECKING:
    _Field = models.Field[Tree, Tree]
else:
    _Field = models.Field


class TreeField(_Field):
    """Stored as the JSON that the API shows."""

    def get_internal_type(self) -> str:
        return "TextField"

    def from_db_value(self, value: str | None, *_: object) -> Tree | None:
        tree: Tree | None = None if value is None else from_own_json(value)
        return tree

    def get_prep_value(self, value: Any) -> str | None:
        if value is None:
            return None
        return json.dumps(to_data(value), ensure_ascii=False, separators=(",", ":"))
