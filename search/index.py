"""Where a project's trees lie ready to search.

Revisions never change, so nothing here goes stale: a search names the revisions that it wants.
A job stores them in the database, in segments, which each process keeps in memory once it has
read them. A search indexes for itself those that no segment has yet.
"""

from __future__ import annotations

import threading
from collections import OrderedDict
from itertools import chain
from typing import NamedTuple

import numpy as np

from search.segments import STORE_FROM, Piece, build_later, forest_of, new_piece, stored_pieces
from treebank.models import Project
from treebank.syntax import marks
from treebank.syntax.query.arrays import Ints, Mask
from treebank.syntax.query.forest import TREES, Forest

MAX_LOOSE = 8  # small pieces that searches have made, before they are made again as one
MAX_NODES = 30_000_000  # in one process's memory, at about 20 bytes each


class Part(NamedTuple):
    """The trees of one forest that are `chosen` for a search."""

    forest: Forest
    chosen: Mask
    revisions: Ints
    sentences: Ints


class _Shelf:
    """One project's pieces in this process."""

    def __init__(self) -> None:
        self.lock = threading.Lock()
        self.stored: dict[int, Piece] = {}
        self.loose: list[Piece] = []

    @property
    def size(self) -> int:
        pieces = [*self.stored.values(), *self.loose]
        return sum(piece.forest.size for piece in pieces if piece.forest)


_shelves = OrderedDict[object, _Shelf]()
_shelves_lock = threading.Lock()


def parts(project: Project, revisions: Ints, view: str) -> list[Part]:
    """The trees of these revisions, which are sorted, in one view."""
    shelf = _shelf(project)
    with shelf.lock:
        shelf.stored = stored_pieces(project, shelf.stored)
        small = [piece for piece in shelf.loose if len(piece.entries) < TREES // 2]
        if len(small) > MAX_LOOSE:
            shelf.loose = [piece for piece in shelf.loose if piece not in small]
        missing, found = np.ones(len(revisions), bool), []
        bit = 1 << marks.VIEWS.index(view)

        def take(piece: Piece) -> None:
            numbers, sentences, views = piece.entries.T
            places = np.searchsorted(revisions, numbers) % len(revisions)
            chosen = (revisions[places] == numbers) & missing[places] & (views & bit > 0)
            if chosen.any() and (forest := forest_of(project, piece)) is not None:
                missing[places[chosen]] = False
                size = len(forest)
                found.append(Part(forest, chosen[:size], numbers[:size], sentences[:size]))

        for piece in chain(shelf.stored.values(), shelf.loose):
            if missing.any():
                take(piece)
        rest = revisions[missing]
        for start in range(0, len(rest), TREES):
            shelf.loose.append(new_piece(project, rest[start : start + TREES]))
            take(shelf.loose[-1])
        is_behind = _release_loose(shelf) >= STORE_FROM and len(rest)
    if is_behind:
        build_later(project)
    return found


def _shelf(project: Project) -> _Shelf:
    scheme = project.scheme
    key = (
        project.pk,
        project.created,
        repr((scheme.heads, scheme.punctuation, scheme.conjunctions)),
    )
    with _shelves_lock:
        shelf = _shelves.setdefault(key, _Shelf())
        _shelves.move_to_end(key)
        while len(_shelves) > 1 and sum(one.size for one in _shelves.values()) > MAX_NODES:
            _shelves.popitem(last=False)
    return shelf


def _release_loose(shelf: _Shelf) -> int:
    """Forget the loose pieces that segments now cover. Returns how many trees the others have."""
    if shelf.loose and shelf.stored:
        stored = np.concatenate([piece.entries[:, 0] for piece in shelf.stored.values()])
        shelf.loose = [one for one in shelf.loose if not np.isin(one.entries[:, 0], stored).all()]
    return sum(len(piece.entries) for piece in shelf.loose)
