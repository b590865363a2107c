"""Codes that a participant may paste but nobody can see."""

import re

# Controls that are not white space, zero-width spaces, and overrides of the writing direction.
_UNSEEN = re.compile("[\0-\x08\x0e-\x1b\x7f-\x84\x86-\x9f\u200b\ufeff\u202a-\u202e\u2066-\u2069]")


def without_unseen(text: str, original: str = "") -> str:
    """They would count as edits, turn a lead's page round, or command the terminal that shows an
    export. Those that the original has stay."""
    return _UNSEEN.sub(lambda found: found[0] if found[0] in original else "", text)
