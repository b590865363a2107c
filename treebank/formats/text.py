"""Plain text: decoding it, and reading it by lines."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain

import webencodings

from treebank.formats.escapes import unescape
from treebank.syntax.errors import InputError
from treebank.syntax.tree import MAX_TOKENS

_BINARY = re.compile("[\0\ud800-\udfff]")
_LINE_END = re.compile(r"\r\n?|\n")
_PIECE, _LONGEST_PIECE = 20_000, 1_000_000  # characters
_MOST_LINES = 100_000
_SPACING = re.compile("[ \t]+")
_VISIBLE = re.compile(r"[^\s\u00ad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff]")


def decode(data: bytes, source: str = "") -> str:
    """The text of a file in UTF-8, or in UTF-16 with its byte-order mark."""
    try:
        text, _ = webencodings.decode(data, "utf-8", errors="strict")
    except UnicodeDecodeError as error:
        raise not_decodable(error, source) from error
    return checked(text, source)


def not_decodable(error: UnicodeDecodeError, source: str, first_line: int = 1) -> InputError:
    return InputError(
        f"this is not {error.encoding.upper()} text. It is a binary file, such as a Word or PDF"
        " document, or text in an older encoding, such as Windows-1252: save it as plain text in"
        " UTF-8 (“CSV UTF-8” in Excel)",
        source=source,
        line=error.object.count(b"\n", 0, error.start) + first_line,
    )


def checked(text: str, source: str = "") -> str:
    """Refuse what no database stores as text, and what holds no text at all."""
    refuse_binary(text, source)
    if not has_text(text):
        raise InputError("it is empty", source=source)
    return text


def has_text(text: str) -> bool:
    return any(char.isprintable() and not char.isspace() for char in text)


def refuse_binary(text: str, source: str = "", first_line: int = 1) -> None:
    if ("\0" in text or not text.isascii()) and (found := _BINARY.search(text)):
        raise InputError(
            f"this is binary data (it holds the code {ord(found[0]):04X}), not plain text, or else"
            " UTF-16 without its byte-order mark",
            source=source,
            line=text.count("\n", 0, found.start()) + first_line,
        )


def lines_of(text: str) -> list[str]:
    """Unlike `str.splitlines`, this breaks only where an editor would number a new line."""
    lines = _LINE_END.split(text)
    return lines if lines[-1] else lines[:-1]


def one_line(text: str) -> str:
    return " ".join(text.split())


def paragraphs(lines: Iterable[str]) -> Iterator[tuple[int, list[str]]]:
    """Each run of lines that are not blank, with the number of its first."""
    run: list[str] = []
    for number, line in enumerate(chain(lines, [""]), 1):
        blank = not line.strip()
        if run and blank:
            yield number - len(run), run
            run = []
        elif len(run) == _MOST_LINES:
            cause = f"there is no blank line to end a sentence in {_MOST_LINES:,} lines"
            raise InputError(cause, line=number)
        elif not blank:
            run.append(line)


def stretches_of(lines: Iterable[str]) -> Iterator[tuple[int, str]]:
    """A raw text in pieces that can be split into sentences apart, each with its first line.

    A piece ends at a blank line, or at any line once it is far longer than a paragraph can be.
    """
    piece: list[str] = []
    first, size = 1, 0
    for line in lines:
        piece.append(line)
        size += len(line) + 1
        if size > (_LONGEST_PIECE if line.strip() else _PIECE):
            yield first, "\n".join(piece)
            first, piece, size = first + len(piece), [], 0
    if piece:
        yield first, "\n".join(piece)


def split_tokens(line: str) -> list[str]:
    """Only spaces and tabs part tokens; `-LRB-` stands for a bracket."""
    tokens = (unescape(token) for token in _SPACING.split(line.strip()))
    return within_limit([token for token in tokens if token.strip()])


def within_limit(tokens: list[str]) -> list[str]:
    if len(tokens) > MAX_TOKENS:
        raise InputError(
            f"the sentence has {len(tokens):,} tokens, and the limit is {MAX_TOKENS:,}"
        )
    return tokens


def read_tokenised(text: str | Iterable[str], source: str = "") -> Iterator[list[str]]:
    """The tokens of each line of a text, or of each of some lines."""
    for number, line in enumerate(lines_of(text) if isinstance(text, str) else text, 1):
        try:
            yield split_tokens(line)
        except InputError as error:
            raise InputError(error.cause, source=source, line=number) from error


def offsets_in(text: str, tokens: Iterable[str]) -> list[tuple[int, int]] | None:
    """Where each token stands in a text. None unless they spell it, white space aside."""
    found, end = [], 0
    for token in tokens:
        start = text.find(token, end)
        if start < 0 or (start > end and _VISIBLE.search(text, end, start)):
            return None
        end = start + len(token)
        found.append((start, end))
    return None if _VISIBLE.search(text, end) else found
