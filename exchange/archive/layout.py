"""What an archive holds. The shape of each row follows from its model's fields."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from typing import Annotated, Any, Literal

import msgspec
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models

from annotation.models import Annotation, Gold, Note, Revision, Start
from parsing.models import Parse, ParserModel
from treebank.fields import TreeField
from treebank.models import Document, DocumentText, Member, Project, Sentence, User
from treebank.syntax.tree import Tree

FORMAT, VERSION = "treemend-project", 1
Field = Any  # of a model

# Neither these models nor these fields travel, for the reason given.
LEFT_OUT = {
    "parsing.ParserModel": "weights are not data: train again from the gold",
    "parsing.TrainingFile": "belongs to a parser",
    "exchange.Import": "the log of this site's imports",
    "exchange.Fault": "belongs to an import",
    "scores": "derived",
    "treebank.Project.is_demo": "would open the project to the other site's administrators",
    "treebank.Document.deleting": "such a document is left out",
    "treebank.Document.digest": "derived",
    "treebank.Document.sentence_count": "derived",
    "annotation.Gold.scored": "derived",
}
_PLACE = Annotated[int, msgspec.Meta(ge=0, le=2**31 - 1)]
_METADATA = dict[Annotated[str, msgspec.Meta(min_length=1, max_length=100)], str]
_JSON: dict[str, Any] = {
    "scheme_data": dict[str, Any],
    "metadata_keys": list[str],
    "metadata": _METADATA,
    "offsets": Annotated[list[tuple[_PLACE, _PLACE]], msgspec.Meta(min_length=1)],
    "dismissed": list[str],
    "inputs": list[str],
}
# A person is given by name, a row of the same sentence by its place, and a parser by whether
# there was one. Links to the project, the document and the sentence follow from the line.
_LINKS: dict[type[models.Model], Any] = {
    User: str,
    Annotation: _PLACE,
    Revision: _PLACE,
    ParserModel: bool,
}
IMPLIED = (Project, Document, Sentence)
_PLAIN: dict[type[Any], Any] = {
    TreeField: Tree,
    models.BooleanField: bool,
    models.FloatField: float,
    models.DateTimeField: Annotated[datetime, msgspec.Meta(tz=True)],
    models.TextField: str,
}


def _type_of(field: Field) -> Any:
    """None for a field that no archive can hold yet."""
    if field.is_relation:
        return _LINKS.get(field.related_model)
    if isinstance(field, models.JSONField):
        return _JSON.get(field.name)
    if isinstance(field, models.CharField):
        if field.choices:
            return Literal[tuple([value for value, _ in field.flatchoices] + [""] * field.blank)]
        return Annotated[str, msgspec.Meta(max_length=field.max_length)]
    if isinstance(field, models.IntegerField):
        lows = [one.limit_value for one in field.validators if isinstance(one, MinValueValidator)]
        highs = [one.limit_value for one in field.validators if isinstance(one, MaxValueValidator)]
        widest = 2**15 if isinstance(field, models.SmallIntegerField) else 2**31  # on PostgreSQL
        return Annotated[int, msgspec.Meta(ge=max([-widest, *lows]), le=min([widest - 1, *highs]))]
    return _PLAIN.get(type(field))


@dataclass(frozen=True)
class Table:
    model: Any
    sentence: str = "sentence"  # the path from a row to its sentence

    @cached_property
    def fields(self) -> list[Field]:
        return [
            field
            for field in self.model._meta.concrete_fields
            if not field.auto_created and _type_of(field) and str(field) not in LEFT_OUT
        ]

    @cached_property
    def shape(self) -> Any:
        specs = [
            (field.name, _type_of(field) | None if field.null else _type_of(field))
            for field in self.fields
        ]
        return msgspec.defstruct(self.model.__name__, specs, forbid_unknown_fields=True)

    def links(self, to: type[models.Model]) -> Iterator[Field]:
        return (field for field in self.fields if field.related_model is to)


PROJECT, MEMBERS, DOCUMENT, SENTENCE = map(Table, (Project, Member, Document, Sentence))
OF_A_SENTENCE = {
    "parses": Table(Parse),
    "annotations": Table(Annotation),
    "starts": Table(Start, "annotation__sentence"),
    "revisions": Table(Revision, "annotation__sentence"),
    "notes": Table(Note, "annotation__sentence"),
    "gold": Table(Gold),
}
TABLES = [PROJECT, MEMBERS, DOCUMENT, Table(DocumentText), SENTENCE, *OF_A_SENTENCE.values()]


def _line(tag: str, **parts: Any) -> Any:
    specs = list(parts.items())
    return msgspec.defstruct(
        tag.title(), specs, tag=tag, tag_field="line", forbid_unknown_fields=True
    )


def _list_of(table: Table) -> Any:
    return list[table.shape]  # type: ignore[name-defined]


Header = _line(
    FORMAT, version=int, people=list[str], project=PROJECT.shape, members=_list_of(MEMBERS)
)
DocumentLine = _line("document", document=DOCUMENT.shape, text=str)
SentenceLine = _line(
    "sentence",
    sentence=SENTENCE.shape,
    **{name: _list_of(table) for name, table in OF_A_SENTENCE.items()},
)
End = _line("end", documents=int, sentences=int)
read = msgspec.json.Decoder(Header | DocumentLine | SentenceLine | End).decode
