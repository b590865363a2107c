"""Checks a participant's correction."""

import re
import unicodedata
from typing import Any

from crowd.fluency.measures import measure
from crowd.models import Item
from crowd.unseen import without_unseen
from treebank.formats.text import has_text, one_line
from treebank.syntax.errors import InputError
from treebank.syntax.tree import MAX_TOKENS

_WORD = re.compile(r"\w+")
_PIECE = re.compile(r"\w+|\S")  # no tokeniser cuts finer


def corrected(item: Item, text: str, fine: bool, confidence: int | None) -> dict[str, Any]:
    """The fields of its judgement. An item that is marked fine has its own text."""
    text = one_line(without_unseen(text, item.text)) or (item.text if fine else "")
    check_correction(item.text, text)
    if fine and text != item.text:
        raise InputError("you changed the text, and also ticked “No correction needed”")
    if not fine and text == item.text:
        raise InputError("change the text, or tick “No correction needed”")
    if not confidence:
        raise InputError("say how sure you are")
    passed = is_accepted(item, text) if item.is_test else None
    return {"text": text, "confidence": confidence, "passed": passed} | measure(item.text, text)


def check_correction(original: str, text: str) -> None:
    if not has_text(text):
        raise InputError("the correction is empty")
    if len(text) > (longest := 2 * len(original) + 200):
        raise InputError(f"the correction is longer than the limit of {longest:,} characters")
    if len(_PIECE.findall(text)) > MAX_TOKENS:
        raise InputError(f"the correction has more than {MAX_TOKENS:,} words and signs")


def is_accepted(item: Item, text: str) -> bool:
    """Capitals and punctuation count only where they are all that the test is about."""
    return any(
        text == answer or _words(text) == _words(answer) != _words(item.text)
        for answer in item.accepted
    )


def _words(text: str) -> list[str]:
    return _WORD.findall(unicodedata.normalize("NFC", text.casefold()))
