"""Checks an evaluator's rating."""

from typing import Any

from crowd.unseen import without_unseen
from treebank.syntax.errors import InputError

MAX_COMMENT = 2000


def rated(rating: str, comment: str) -> dict[str, Any]:
    """The fields of its judgement."""
    if not rating:
        raise InputError("choose acceptable, doubtful or unacceptable")
    if len(comment) > MAX_COMMENT:
        raise InputError(f"the comment is longer than the limit of {MAX_COMMENT:,} characters")
    return {"rating": rating, "comment": without_unseen(comment)}
