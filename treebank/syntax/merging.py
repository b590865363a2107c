"""When a correction shows that a sentence is really several."""

import re
from collections.abc import Sequence

from treebank.syntax.edits import Edit

_STOP = re.compile(r"[.!?…。！？]+")


def splits_sentence(edits: Sequence[Edit]) -> bool:
    """Does a mark end a sentence in the middle: by adding its stop, or the capital after one?"""
    stop, has_words = None, False
    for edit in edits:
        if _STOP.fullmatch(edit.form):
            stop = edit if has_words else None
        elif any(map(str.isalnum, edit.form)):
            capital = not edit.form[0].islower()
            if stop and stop.suffix and (capital or stop.form == "."):
                return True
            if stop and capital and edit.suffix == "C":
                return True
            stop, has_words = None, True
    return False
