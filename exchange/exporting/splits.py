"""Shares out whole documents among train, dev and test."""

from collections.abc import Sequence
from typing import NamedTuple

from treebank.syntax.errors import InputError

NAMES = ("train", "dev", "test")
KEY = "split"  # metadata that puts a document in one of them


class Sized(NamedTuple):
    pk: int
    name: str
    digest: str
    split: object  # its metadata under `KEY`
    trees: int


def split(documents: Sequence[Sized], shares: Sequence[int]) -> dict[str, list[Sized]]:
    """The same documents always give the same splits. Their digests stand in for chance."""
    parts: dict[str, list[Sized]] = {name: [] for name in NAMES}
    total = sum(one.trees for one in documents)
    lacking = {
        name: total * share / 100 for name, share in zip(NAMES, shares, strict=True) if share
    }

    def put(document: Sized, name: str) -> None:
        parts[name].append(document)
        if name in lacking:
            lacking[name] -= document.trees

    for document in documents:
        if document.split in NAMES:
            put(document, str(document.split))
    free = [one for one in documents if one.split not in NAMES]
    small = total / 50  # larger documents are placed first, so that the rest can even things out
    free.sort(key=lambda one: (-max(one.trees, small), one.digest))
    for at, document in enumerate(free):
        empty = [name for name in lacking if not parts[name]]
        if len(empty) > len(free) - at:
            raise InputError(
                f"splitting by document needs at least {len(lacking)} documents with trees"
            )
        put(
            document,
            max(empty if len(empty) == len(free) - at else lacking, key=lacking.__getitem__),
        )
    return {name: sorted(part) for name, part in parts.items() if part}
