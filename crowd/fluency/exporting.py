"""Corrections as parallel text with several references, and as M2."""

import io
import zipfile
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from crowd import pool
from crowd.models import Confidence, Item, Judgement, Study, Verdict
from parsing.engine.marking import find_edits
from treebank.formats import m2
from treebank.formats.table import csv_lines
from treebank.syntax.edits import Edit
from treebank.syntax.scheme import Scheme


class Reference(NamedTuple):
    text: str
    weight: float


Corrected = tuple[Item, list[Reference]]


def corrections(
    study: Study,
    *,
    min_confidence: int | None = None,
    approved_only: bool = False,
    max_skips: int | None = None,
) -> list[Corrected]:
    """The items that have any, in the order of the texts, with references by participant."""
    items = pool.real_items(study).select_related("sentence__document")
    if max_skips is not None:
        items = items.filter(skips__lte=max_skips)
    answers = Judgement.objects.filter(item__in=items, counted=True)
    if min_confidence:
        answers = answers.filter(confidence__gte=min_confidence)
    if approved_only:
        answers = answers.filter(participant__verdict=Verdict.APPROVED)
    by_id = {item.pk: item for item in items}
    rows = answers.order_by("item", "participant").values_list("item", "text", "confidence")
    return [
        (by_id[item], [Reference(text, _weight(confidence)) for _, text, confidence in group])
        for item, group in groupby(rows, lambda row: row[0])
        if item in by_id
    ]


def _weight(confidence: int | None) -> float:
    return round((confidence or Confidence.VERY) / Confidence.VERY, 2)


def parallel_zip(found: list[Corrected], *, weighted: bool) -> bytes:
    """An item that lacks a reference repeats its first, as scorers would count a blank line."""
    width = max(len(references) for _, references in found)
    padded = [refs + [Reference(refs[0].text, 0)] * (width - len(refs)) for _, refs in found]
    files = {"source.txt": [item.text for item, _ in found]}
    files |= {f"ref{n}.txt": [refs[n].text for refs in padded] for n in range(width)}
    if weighted:
        files["weights.tsv"] = ["\t".join(f"{one.weight:g}" for one in refs) for refs in padded]
    output = io.BytesIO()
    with zipfile.ZipFile(output, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, lines in files.items():
            archive.writestr(name, "".join(f"{line}\n" for line in lines))
        archive.writestr("lines.csv", "".join(csv_lines(_index(found))))
    return output.getvalue()


def _index(found: list[Corrected]) -> Iterator[list[object]]:
    yield ["line", "item", "text", "sentence", "level", "references", "skips"]
    for line, (item, references) in enumerate(found, 1):
        assert item.sentence
        place = [item.sentence.document.name, item.sentence.number]
        yield [line, item.pk, *place, item.level, len(references), item.skips]


def m2_entries(found: list[Corrected], scheme: Scheme, *, weighted: bool) -> Iterator[str]:
    """An annotator for each reference. Its weight stands in the comment field."""
    for item, references in found:
        edits = {text: _edits(item, text, scheme) for text in {one.text for one in references}}
        annotators = [
            (edits[text], f"weight={weight:g}" if weighted else "") for text, weight in references
        ]
        yield m2.write_entry(item.tokens, annotators) + "\n"


def _edits(item: Item, text: str, scheme: Scheme) -> list[Edit]:
    return [] if text == item.text else find_edits(item.tokens, text, scheme, text=item.text)
