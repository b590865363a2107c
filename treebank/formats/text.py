"""Plain text: decoding it, and reading it by lines."""

import re
from collections.abc import Iterator

import webencodings

from treebank.formats.ptb import unescape
from treebank.syntax.errors import InputError
from treebank.syntax.tree import MAX_TOKENS

_BINARY = re.compile("[\0\ud800-\udfff]")
_LINE_END = re.compile(r"\r\n?|\n")


def decode(data: bytes, source: str = "", *, may_be_blank: bool = False) -> str:
    """The text of a file in UTF-8, or in UTF-16 with its byte-order mark."""
    try:
        text, _ = webencodings.decode(data, "utf-8", errors="strict")
    except UnicodeDecodeError as error:
        raise InputError(
            "this is not UTF-8 text. It is a binary file, such as a Word or PDF document, or text"
            " in an older encoding: save it as plain text in UTF-8",
            source=source,
            line=error.object.count(b"\n", 0, error.start) + 1,
        ) from error
    return text if may_be_blank and not text.strip() else checked(text, source)


def checked(text: str, source: str = "") -> str:
    """Refuse what no database stores as text, and what holds no text at all."""
    if found := _BINARY.search(text):
        raise InputError(
            f"this is binary data (it holds the code {ord(found[0]):04X}), not plain text",
            source=source,
            line=text.count("\n", 0, found.start()) + 1,
        )
    if not any(char.isprintable() and not char.isspace() for char in text):
        raise InputError("it is empty", source=source)
    return text


def lines_of(text: str) -> list[str]:
    """Unlike `str.splitlines`, this breaks only where an editor would number a new line."""
    lines = _LINE_END.split(text)
    return lines if lines[-1] else lines[:-1]


def one_line(text: str) -> str:
    return " ".join(text.split())


def read_tokenised(text: str, source: str = "") -> Iterator[list[str]]:
    """The tokens of each line. Only spaces and tabs part them; `-LRB-` stands for a bracket."""
    for number, line in enumerate(lines_of(text), 1):
        tokens = [unescape(token) for token in re.split("[ \t]+", line.strip()) if token]
        if len(tokens) > MAX_TOKENS:
            cause = f"the sentence has {len(tokens):,} tokens, and the limit is {MAX_TOKENS:,}"
            raise InputError(cause, source=source, line=number)
        yield tokens
