"""The records that a check writes, a line each, and from which an import is stored."""

import msgspec

from treebank.syntax.tree import Tree


class Work(msgspec.Struct, array_like=True):
    """A sentence's tree, or without one, the correction from which the parser is to make it."""

    tree: Tree | None
    corrected_text: str
    tokenized: bool = False  # white space alone parts the correction's tokens


class NewDocument(msgspec.Struct, array_like=True, tag="document"):
    """Its sentences follow it."""

    file: str
    name: str
    digest: str
    metadata: dict[str, str]
    text: str


class NewSentence(msgspec.Struct, array_like=True, tag="sentence"):
    number: int
    start: int
    text: str
    offsets: list[tuple[int, int]]
    metadata: dict[str, str]
    work: Work | None


class EndOfDocument(msgspec.Struct, array_like=True, tag="end"):
    sentences: int


class Attached(msgspec.Struct, array_like=True, tag="attached"):
    """Work on a sentence that the project has."""

    file: str
    line: int
    sentence_id: int
    tokens: list[str]
    work: Work
    seen: int | None = None  # the id of the revision or parse that the check found in its place


Record = NewDocument | NewSentence | EndOfDocument | Attached
read = msgspec.json.Decoder(Record).decode


def line(record: Record) -> bytes:
    return msgspec.json.encode(record) + b"\n"
