"""A corpus from files of trees."""

from collections.abc import Iterable, Iterator
from typing import Any

from analysis.core.corpus import Corpus, Document, Item
from treebank.formats import trees
from treebank.formats.jsonl import pack
from treebank.formats.sources import Readable
from treebank.syntax import marks
from treebank.syntax.scheme import Scheme


def read_corpus(
    sources: Iterable[Readable], scheme: Scheme, corrections: trees.Corrections | None = None
) -> Corpus:
    """Each file is a document, unless its JSON Lines records name theirs. A scheme without tags
    takes those of the trees."""
    items = list(_items(sources, corrections))
    return Corpus(items, scheme if scheme.tags else scheme.covering([one.tree for one in items]))


def _items(sources: Iterable[Readable], corrections: trees.Corrections | None) -> Iterator[Item]:
    documents: dict[str, Document] = {}
    number = 0
    for source in sources:
        for record in trees.read(source, corrections=corrections):
            fields = record.fields
            name = str(fields.get("document") or source.name)
            document = documents.setdefault(name, Document(len(documents) + 1, name))
            metadata = _metadata(fields.get("document_metadata"), fields.get("metadata"))
            for tree in record.trees:
                if tokens := marks.tokens(tree):
                    number += 1
                    text = str(fields.get("text") or " ".join(tokens))
                    corrected = str(fields.get("corrected_text") or "")
                    automatic = fields.get("automatic") is True
                    yield Item(number, document, metadata, text, corrected, pack(tree), automatic)


def _metadata(*fields: Any) -> dict[str, str]:
    return {k: str(v) for one in fields if isinstance(one, dict) for k, v in one.items()}
