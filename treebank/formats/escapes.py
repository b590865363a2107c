"""Spelling the characters that a format cannot hold in a word, as the Penn Treebank does."""

import re
from collections.abc import Callable
from functools import partial

_ESCAPED = re.compile(r"-(LRB|RRB|U[0-9A-F]{4})-")
_NAMES = {"(": "LRB", ")": "RRB"}
_NAMED = {name: char for char, name in _NAMES.items()}
CONTROLS = r"\x01-\x1f\ufffe\uffff"
_RESTORED = re.compile(rf"[-()|\s{CONTROLS}]")


def escaper(unsafe: str) -> Callable[[str], str]:
    """A function that escapes the characters of a class, and hyphens that would start an escape.

    >>> escaper(r"()\\s")(":)"), escaper(r"\\s")("10\\u00a0000")
    (':-RRB-', '10-U00A0-000')
    """
    found = re.compile(rf"[{unsafe}]|-(?=(?:LRB|RRB|U[0-9A-F]{{4}})[-{unsafe}])")
    return partial(found.sub, lambda char: f"-{_NAMES.get(char[0], f'U{ord(char[0]):04X}')}-")


unspaced = escaper(r"\s")


def unescape(word: str) -> str:
    return _ESCAPED.sub(_character, word) if "-" in word else word


def _character(escaped: re.Match[str]) -> str:
    char = _NAMED.get(escaped[1]) or chr(int(escaped[1][1:], 16))
    return char if _RESTORED.match(char) else escaped[0]
