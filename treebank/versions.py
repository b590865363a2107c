"""Keeps two people who edit one thing at once from overwriting each other unawares."""

import hashlib
import json

from treebank.syntax.errors import InputError


class ConflictError(InputError):
    """The edit builds on a version that is no longer the latest. The API answers 409."""


def version_of(content: object) -> str:
    """A short digest of any JSON data."""
    return hashlib.sha256(json.dumps(content, sort_keys=True).encode()).hexdigest()[:16]
