"""Turns one file's sentences into records: new documents, or work on sentences already here."""

import shutil
import tempfile
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import zip_longest
from typing import IO

from exchange.importing import staged
from exchange.importing.choices import ANNOTATION, GOLD, START, ImportOptions
from exchange.importing.matching import Holder, Index, key_of, surroundings
from exchange.importing.sentences import Prepared
from treebank.documents import digest_of
from treebank.formats.passages import Passage
from treebank.formats.sources import OnFault
from treebank.syntax.errors import InputError

MAX_DOCUMENT = 5_000_000  # characters; a longer text goes on in another part
_BATCH = 500


@dataclass
class Stage:
    """Takes the sentences of one file in order, and writes their records to `output`."""

    file: str
    output: IO[bytes]
    options: ImportOptions
    annotator_id: int | None
    index: Index
    attaching: bool
    name_with: Callable[[str], str | None]  # of the document that already has this digest
    on_fault: OnFault
    counts: Counter[str] = field(default_factory=Counter)
    digests: dict[str, str] = field(default_factory=dict)
    _document: "_Document | None" = None
    _attached: list[staged.Attached] = field(default_factory=list)

    def add(self, passage: Passage, prepared: Prepared) -> None:
        work, repeated = prepared.work, False
        if (work or self.attaching) and not passage.raw and self.index.places:
            key = key_of(prepared.text)
            if self.attaching and (pk := self.index.take(key)):
                return self._attach(passage, prepared, pk)
            repeated = key in self.index.places
        document = self._document
        if document and document.opening.document != passage.document:
            self._close_document()
        elif document and document.size + len(prepared.text) > MAX_DOCUMENT:
            self._close_document()
            self._document = _Document(passage, document.part + 1)
        self._document = self._document or _Document(passage)
        self._document.add(passage, prepared)
        self._document.counts["repeated"] += repeated
        return None

    def finish(self) -> None:
        self._close_document()
        self._settle_attached()

    def abandon(self) -> None:
        if self._document:
            self._document.spool.close()

    def _close_document(self) -> None:
        document, self._document = self._document, None
        if document is None:
            return
        with document.spool as spool:
            if not (count := document.counts["sentences"]):
                return
            opening, text = document.opening, "".join(document.texts)
            part = f", part {document.part}" if document.part > 1 else ""
            name = (opening.document or self.file.removesuffix(".gz"))[: 200 - len(part)] + part
            digest = digest_of(text)
            if same := self.digests.get(digest) or self.name_with(digest):
                cause = f"the text of “{name}” is already here, as “{same}”"
                self.on_fault(InputError(cause, source=self.file, line=opening.line))
                return
            self.digests[digest] = name
            metadata = {**self.options.common_metadata(), **opening.document_metadata}
            self.output.write(
                staged.line(staged.NewDocument(self.file, name, digest, metadata, text))
            )
            spool.seek(0)
            shutil.copyfileobj(spool, self.output)
            self.output.write(staged.line(staged.EndOfDocument(count)))
            self.counts.update(document.counts, documents=1)

    def _attach(self, passage: Passage, prepared: Prepared, pk: int) -> None:
        if prepared.work is None:
            self.counts["unchanged"] += 1
            return
        self.counts["without_forms"] += prepared.without_forms
        self._attached.append(
            staged.Attached(self.file, passage.line, pk, prepared.tokens(), prepared.work)
        )
        if len(self._attached) == _BATCH:
            self._settle_attached()

    def _settle_attached(self) -> None:
        waiting, self._attached = self._attached, []
        for record, tokens, holder in surroundings(
            waiting, self.options.trees_as, self.annotator_id
        ):
            work = record.work
            if work.tree is None and not work.tokenized:
                record.tokens = tokens or []  # a corrected text fits any tokenisation
            if holder.pk and (
                work.tree == holder.tree
                if work.tree
                else work.corrected_text == holder.corrected_text
            ):
                self.counts["unchanged"] += 1
            elif cause := self._obstacle(record, tokens or [], holder):
                self.on_fault(InputError(cause, source=self.file, line=record.line))
            else:
                record.seen = holder.pk
                self.output.write(staged.line(record))
                self.counts.update({_kind_of(work): 1, "attached": 1, "replaced": bool(holder.pk)})

    def _obstacle(self, record: staged.Attached, tokens: list[str], holder: Holder) -> str:
        if tokens != record.tokens:
            here, there = next(
                pair for pair in zip_longest(tokens, record.tokens) if pair[0] != pair[1]
            )
            return f"this sentence is here with other tokens: “{here}” where the file has “{there}”"
        name = self.options.annotator
        if holder.in_hand:
            who = f"“{name}”" if name else "an adjudicator"
            return f"{who} has work on this sentence that is not submitted"
        if holder.pk and not self.options.replace:
            other = {START: "imported parse", GOLD: "gold tree", ANNOTATION: f"tree by “{name}”"}
            kind = other[self.options.trees_as if record.work.tree else START]
            return f"this sentence has a different {kind}, which stays unless you choose to replace"
        return ""


def _kind_of(work: staged.Work) -> str:
    return "trees" if work.tree else "corrections"


class _Document:
    """A document in the making. Only its text is held in memory."""

    def __init__(self, opening: Passage, part: int = 1) -> None:
        self.opening, self.part = opening, part
        self.texts: list[str] = []
        self.size = 0
        self.counts: Counter[str] = Counter()
        self.spool = tempfile.SpooledTemporaryFile(1 << 20)  # noqa: SIM115 (`Stage` closes it)

    def add(self, passage: Passage, prepared: Prepared) -> None:
        text, counts = prepared.text, self.counts
        # The stretches of one text follow each other directly; a table's texts are paragraphs.
        gap = "\n\n" if passage.raw and not passage.continues else "\n"
        self.texts.append(gap + text if self.texts else text)
        self.size += len(self.texts[-1])
        for offsets in prepared.sentences:
            counts["sentences"] += 1
            counts["tokens"] += len(offsets)
            first = offsets[0][0]
            sentence = staged.NewSentence(
                counts["sentences"],
                self.size - len(text) + first,
                text[first : offsets[-1][1]],
                [(start - first, end - first) for start, end in offsets] if first else offsets,
                dict(passage.metadata),
                prepared.work,
            )
            self.spool.write(staged.line(sentence))
        if prepared.work:
            counts[_kind_of(prepared.work)] += 1
            counts["without_forms"] += prepared.without_forms
