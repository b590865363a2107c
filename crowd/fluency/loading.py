"""Makes a study of corrections that exist already, as line-aligned files such as JFLEG's."""

from collections import defaultdict, deque
from collections.abc import Sequence

from django.core.files.uploadedfile import UploadedFile
from django.db import transaction
from django.utils import timezone

from crowd import pool, studies, taking_part
from crowd.fluency import making
from crowd.fluency.answers import check_correction
from crowd.fluency.measures import measure
from crowd.models import Judgement, Kind, State, Study, Verdict
from jobs.models import Job
from jobs.runner import Progress
from treebank.documents import MAX_BYTES, read_upload
from treebank.formats.text import lines_of, one_line
from treebank.models import Project
from treebank.syntax.errors import InputError
from treebank.syntax.recut import letters

MAX_FILES = 10
PER_STEP = 500


def load(
    project: Project,
    *,
    name: str,
    original: "UploadedFile[bytes]",
    references: Sequence["UploadedFile[bytes]"],
) -> Study:
    """Each file of references becomes an approved participant. A blank line is a skip."""
    if not 0 < len(references) <= MAX_FILES:
        raise InputError(f"give from 1 to {MAX_FILES} files of corrections")
    lines = _lines(original)
    while not lines[-1]:
        lines.pop()
    sentences = _match(project, lines, str(original.name))
    corrections = [_corrections(file, lines) for file in references]
    settings = making.defaults(project)
    settings.update(judgements_wanted=len(references), is_open=False)
    del settings["tests"]
    context = {key: settings.pop(key) for key in ("prompt_key", "neighbours")}
    items = list(making.items_for(project, [*sentences], settings["balance_by"], **context))
    places = [sentences[item.sentence_id or 0] for item in items]
    for item, place in zip(items, places, strict=True):
        item.text = lines[place]  # spaced as its corrections are
    with transaction.atomic():
        study = studies.create(project, items, kind=Kind.FLUENCY, name=name, **settings)
        for file, texts in zip(references, corrections, strict=True):
            participant = taking_part.enrol(
                study, group=str(file.name)[:200], verdict=Verdict.APPROVED, finished=timezone.now()
            )
            Judgement.objects.bulk_create(
                Judgement(
                    item=item,
                    participant=participant,
                    text=texts[place],
                    state=State.ANSWERED if texts[place] else State.SKIPPED,
                    counted=bool(texts[place]),
                )
                for item, place in zip(items, places, strict=True)
            )
        pool.settle(study, study.items.values_list("pk", flat=True))
        studies.measure_later(study)
    return study


def _lines(file: "UploadedFile[bytes]") -> list[str]:
    return [one_line(line) for line in lines_of(read_upload(file, MAX_BYTES))]


def _match(project: Project, lines: list[str], source: str) -> dict[int, int]:
    """The place of each sentence's line. A repeated line takes the sentence's next copy."""
    if sum(map(bool, lines)) > studies.MAX_ITEMS:
        raise InputError(f"a study holds {studies.MAX_ITEMS:,} sentences at most", source=source)
    copies: dict[str, deque[int]] = defaultdict(deque)
    for pk, text in project.sentences.values_list("pk", "text"):
        copies[letters(text)].append(pk)
    places = {}
    for place, line in enumerate(lines):
        if len(line.split()) > making.MAX_TOKENS:
            cause = f"an item has {making.MAX_TOKENS} words at most"
            raise InputError(cause, source=source, line=place + 1)
        if left := copies[letters(line)]:
            places[left.popleft()] = place
        elif line:
            cause = (
                "the project has no sentence for this line. First add the file on the Texts page,"
                " as a sentence a line"
            )
            raise InputError(cause, source=source, line=place + 1)
    return places


def _corrections(file: "UploadedFile[bytes]", originals: list[str]) -> list[str]:
    lines = _lines(file)
    if len(lines) < len(originals) or any(lines[len(originals) :]):
        cause = f"it has {len(lines):,} lines, and the original has {len(originals):,}"
        raise InputError(cause, source=str(file.name))
    for number, (original, line) in enumerate(zip(originals, lines, strict=False), 1):
        try:
            if line and not original:
                raise InputError("the original’s line is blank, so the files are out of step")
            if line:
                check_correction(original, line)
        except InputError as error:
            raise InputError(error.cause, source=str(file.name), line=number) from error
    return lines


def measure_some(job: Job) -> Progress:
    answers = Judgement.objects.filter(item__study=job.subject, state=State.ANSWERED)
    waiting = answers.filter(edits=None).values_list("pk", "item__text", "text")
    measured = {pk: measure(original, text) for pk, original, text in waiting[:PER_STEP]}
    with transaction.atomic():
        for pk, fields in measured.items():
            Judgement.objects.filter(pk=pk).update(**fields)
    return Progress(answers.exclude(edits=None).count(), answers.count())
