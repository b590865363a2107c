"""Submitted trees as files. Drafts and untouched parses are never exported."""

import shutil
import tempfile
import time
import zipfile
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from dataclasses import dataclass
from typing import IO, NamedTuple

from django.http import FileResponse
from django.utils.text import slugify

from annotation import selection
from treebank.formats.text import one_line
from treebank.formats.trees import WRITERS
from treebank.models import Member
from treebank.syntax import marks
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


@dataclass(frozen=True)
class Export:
    member: Member
    annotator: str = ""  # a username, or nothing for gold
    view: str = "marked"
    shared_with: str = ""  # a username: only what both have submitted, as agreement compares it

    def summary(self) -> dict[str, int]:
        """How many sentences the files will have, and why the others are left out."""
        project = self.member.project
        trees, ungold = self._trees().count(), project.gold.filter(submission=None, review__gt="")
        disputed = 0 if self.annotator else ungold.count()
        missing = project.sentence_count - trees - disputed
        return {"trees": trees, "not_submitted": missing, "disputed": disputed}

    def rows(self) -> Iterator[Row]:
        revision = "first_submission" if self.shared_with and self.annotator else "submission"
        found = (
            self._trees()
            .order_by("sentence__document_id", "sentence__number")
            .values_list(
                f"{revision}__tree",
                "sentence__document__name",
                "sentence__number",
                f"{revision}__author__username",
                "sentence__text",
                f"{revision}__corrected_text",
            )
        )
        for tree, name, number, who, text, correction in found.iterator():
            yield Row(tree, name, number, who, one_line(text), one_line(correction))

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
        stem = slugify(f"{self.member.project.name} {self.annotator or 'gold'} {self.view}")
        return FileResponse(output, as_attachment=True, filename=f"{stem}.{file or 'zip'}")

    def _write(self, outputs: dict[str, IO[bytes]]) -> None:
        for row in self.rows():  # one pass, so that the files agree whatever is submitted meanwhile
            for name, output in outputs.items():
                output.write(FILES[name](row, self.view).encode() + b"\n")

    def _trees(self) -> selection.Trees:
        trees = selection.visible_trees(self.member, self.annotator)
        if self.shared_with:
            other = selection.visible_trees(self.member, self.shared_with)
            return trees.filter(sentence__in=other.values_list("sentence", flat=True))
        return trees
