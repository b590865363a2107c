"""Stores a checked archive in a new project, a few hundred lines at a time."""

from collections.abc import Mapping
from typing import IO, Any

from django.db.models import Count, OuterRef, Subquery
from django.db.models.functions import Coalesce

from annotation.models import Annotation, Revision
from exchange import people
from exchange.archive import extras, layout
from exchange.archive.layout import OF_A_SENTENCE, Table
from exchange.models import Import
from parsing import parsers
from parsing.models import ParserModel
from treebank.documents import digest_of
from treebank.models import Document, DocumentText, Member, Project, Sentence, User

_BYTES = 600_000


class Portion:
    """The next lines of an archive. The caller's transaction makes `store` all or nothing."""

    def __init__(self, batch: Import, lines: IO[bytes]) -> None:
        self.batch, self.project = batch, batch.project
        self.lines = [layout.read(line) for line in lines.readlines(_BYTES)]
        self.users: dict[str, int] = {}

    def store(self) -> int:
        """Gives the number of sentences stored."""
        sentences, finished = [], []
        for line in self.lines:
            if isinstance(line, layout.SentenceLine):
                if self.batch.document_id:  # unless the lead has deleted it meanwhile
                    sentences.append((self.batch.document_id, line))
                continue
            finished.append(self.batch.document_id)
            self.batch.document = (
                self._document(line) if isinstance(line, layout.DocumentLine) else None
            )
            if isinstance(line, layout.Header):
                self._settings(line)
        self._sentences(sentences)
        counts = Sentence.objects.filter(document=OuterRef("pk")).order_by().values("document")
        count = Coalesce(Subquery(counts.annotate(n=Count("pk")).values("n")), 0)
        Document.objects.filter(pk__in=[pk for pk in finished if pk]).update(sentence_count=count)
        rows = [line for line in self.lines if isinstance(line, layout.Rows)]
        extras.store(self.project, rows, self.batch.stored + len(sentences))
        return len(sentences)

    def _user(self, name: str) -> int:
        """Names in an archive never lead to accounts. Whoever restores it may claim one name."""
        if name not in self.users:
            own = name == self.batch.options["own_name"] and self.batch.author_id
            self.users[name] = own or people.stand_in(name).pk
        return self.users[name]

    def _values(self, table: Table, row: Any, links: Mapping[Any, Any] = {}) -> dict[str, Any]:
        """A link to rows that `links` lacks is left empty."""
        values = {}
        for field in table.fields:
            value, to = getattr(row, field.name), field.related_model
            if to is User and value is not None:
                value = self._user(value)
            elif to and value is not None:
                value = links[to][value] if to in links else None
            values[field.attname] = value
        return values

    def _settings(self, header: Any) -> None:
        Project.objects.filter(pk=self.project.pk).update(
            **self._values(layout.PROJECT, header.project)
        )
        self.project.refresh_from_db()
        for member in header.members:
            values = self._values(layout.MEMBERS, member)
            if values["user_id"] == self.batch.author_id:
                values["role"] = Member.Role.LEAD
            self.project.members.update_or_create(user_id=values.pop("user_id"), defaults=values)

    def _document(self, line: Any) -> Document:
        values = self._values(layout.DOCUMENT, line.document)
        document = self.project.documents.create(digest=digest_of(line.text), **values)
        Document.objects.filter(pk=document.pk).update(created=values["created"])
        DocumentText.objects.create(document=document, text=line.text)
        return document

    def _sentences(self, found: list[tuple[int, Any]]) -> None:
        project = self.project.pk
        sentences = Sentence.objects.bulk_create(
            Sentence(
                project_id=project,
                document_id=document,
                **self._values(layout.SENTENCE, line.sentence),
            )
            for document, line in found
        )
        parser = parsers.current(self.project)
        by_a_parser = {True: parser.pk if parser else None, False: None}
        links: list[dict[Any, Any]] = [{ParserModel: by_a_parser} for _ in found]
        for name, table in OF_A_SENTENCE.items():
            implied = {field.attname for field in table.model._meta.concrete_fields}
            made = []
            for sentence, (_, line), own in zip(sentences, found, links, strict=True):
                place = {"project_id": project, "sentence_id": sentence.pk}
                place = {key: value for key, value in place.items() if key in implied}
                made.append(
                    [
                        table.model(**place, **self._values(table, row, own))
                        for row in getattr(line, name)
                    ]
                )
            table.model.objects.bulk_create(row for rows in made for row in rows)
            for rows, own in zip(made, links, strict=True):
                own[table.model] = [row.pk for row in rows]
        # An annotation names its submissions, which could only be stored after it.
        table = OF_A_SENTENCE["annotations"]
        Annotation.objects.bulk_create(
            (
                Annotation(
                    pk=pk,
                    project_id=project,
                    sentence_id=sentence.pk,
                    **self._values(table, row, own),
                )
                for sentence, (_, line), own in zip(sentences, found, links, strict=True)
                for pk, row in zip(own[Annotation], line.annotations, strict=True)
            ),
            update_conflicts=True,
            unique_fields=["id"],
            update_fields=[field.name for field in table.links(Revision)],
        )
