"""Submitted trees as files. Drafts and untouched parses are never exported."""

import shutil
import tempfile
import time
import zipfile
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from dataclasses import dataclass
from itertools import groupby
from typing import IO, NamedTuple

from django.db.models import QuerySet
from django.http import FileResponse
from django.utils.text import slugify

from annotation.gold import gold_candidates, undisputed
from annotation.models import Annotation
from treebank.formats.text import one_line
from treebank.formats.trees import WRITERS
from treebank.models import Project, User
from treebank.syntax import marks
from treebank.syntax.errors import InputError
from treebank.syntax.tree import Tree


class Row(NamedTuple):
    tree: Tree
    document: str
    sentence: int
    annotator: str
    text: str
    corrected_text: str


def _record(row: Row, view: str) -> str:
    fields = row._asdict()
    return WRITERS["jsonl"](marks.view(fields.pop("tree"), view), fields)


# Each file has a line for each sentence, so that they align.
FILES: dict[str, Callable[[Row, str], str]] = {
    "trees.ptb": lambda row, view: WRITERS["ptb"](marks.view(row.tree, view), {}),
    "original.txt": lambda row, view: row.text,
    "corrected.txt": lambda row, view: row.corrected_text,
    "annotations.jsonl": _record,
}


def contributors(project: Project) -> QuerySet[User]:
    """Those who have submitted something, whether or not they are still members."""
    submitted = project.annotations.exclude(submission=None)
    return User.objects.filter(pk__in=submitted.values("annotator")).order_by("username")


@dataclass(frozen=True)
class Export:
    project: Project
    annotator: str = ""  # a username, or nothing for gold
    view: str = "marked"
    shared_with: str = ""  # a username: only what both have submitted, as agreement compares it

    def summary(self) -> dict[str, int]:
        """How many sentences the files will have, and why the others are left out."""
        submitted, one_person = self._submitted()
        sentences = submitted.values("sentence").distinct().count()
        trees = sentences if one_person else sum(1 for _ in self.rows())
        total = self.project.sentence_count
        return {"trees": trees, "not_submitted": total - sentences, "disputed": sentences - trees}

    def rows(self) -> Iterator[Row]:
        submitted, _ = self._submitted()
        ordered = submitted.order_by(
            "sentence__document_id", "sentence__number", "first_submission_id"
        )
        revision = "first_submission" if self.shared_with else "submission"
        found = ordered.values_list(
            "sentence_id",
            f"{revision}__tree",
            "sentence__document__name",
            "sentence__number",
            "annotator__username",
            "sentence__text",
            f"{revision}__corrected_text",
        )
        for _, group in groupby(found.iterator(), key=lambda values: values[0]):
            rows = [
                Row(tree, name, number, who, one_line(text), one_line(correction))
                for _, tree, name, number, who, text, correction in group
            ]
            if undisputed([row.tree for row in rows]):
                yield rows[0]

    def download(self, file: str = "") -> FileResponse:
        """One of `FILES`, or a zip of all of them."""
        output = tempfile.TemporaryFile()  # noqa: SIM115 (the response closes it)
        if file:
            self._write({file: output})
        else:
            with ExitStack() as stack:
                parts: dict[str, IO[bytes]] = {
                    name: stack.enter_context(tempfile.TemporaryFile()) for name in FILES
                }
                self._write(parts)
                archive = stack.enter_context(zipfile.ZipFile(output, "w"))
                for name, part in parts.items():
                    part.seek(0)
                    entry = zipfile.ZipInfo(name, time.localtime()[:6])
                    entry.compress_type = zipfile.ZIP_DEFLATED
                    with archive.open(entry, "w", force_zip64=True) as member:
                        shutil.copyfileobj(part, member)
        output.seek(0)
        stem = slugify(f"{self.project.name} {self.annotator or 'gold'} {self.view}")
        return FileResponse(output, as_attachment=True, filename=f"{stem}.{file or 'zip'}")

    def _write(self, outputs: dict[str, IO[bytes]]) -> None:
        for row in self.rows():  # one pass, so that the files agree whatever is submitted meanwhile
            for name, output in outputs.items():
                output.write(FILES[name](row, self.view).encode() + b"\n")

    def _submitted(self) -> tuple[QuerySet[Annotation], bool]:
        """The annotations to choose from, and whether they are all one person's."""
        submitted = self.project.annotations.exclude(submission=None)
        if self.shared_with:
            other = submitted.filter(annotator__username=self.shared_with)
            submitted = submitted.filter(sentence__in=other.values("sentence"))
        if not self.annotator:
            primary_id = self.project.primary_id
            return gold_candidates(submitted, primary_id), primary_id is not None
        theirs = submitted.filter(annotator__username=self.annotator)
        if not theirs.exists():
            where = f"that “{self.shared_with}” has" if self.shared_with else "in this project"
            raise InputError(f"“{self.annotator}” has submitted nothing {where}")
        return theirs, True
