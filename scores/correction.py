"""Corrected against original: one model parses both texts of a gold sentence."""

import zlib
from collections import defaultdict
from collections.abc import Collection, Mapping
from typing import NamedTuple

from django.db import transaction
from django.db.models import QuerySet

from annotation.models import Gold, Revision, Start
from parsing import parsers
from parsing.models import Parse, ParserModel
from scores import ledger
from scores.facts import Fact, day_of
from scores.models import GoldScore
from scores.series import CORRECTION
from treebank.models import Project
from treebank.syntax import marks
from treebank.syntax.agreement import Comparison, Reading
from treebank.syntax.parseval import Rules

GROUPS = {
    "all": "All gold sentences",
    "changed": "Those that the correction changes",
    "original": "Started from this model on the original",
    "corrected": "Started from this model on the correction",
    "other": "Started from another source, or a mix",
}
LEFT_OUT = {
    "empty": "Every token is extraneous",
    "seen": "The parser was trained on it",
    "unknown": "Its marks came without corrected forms",
}


class _Case(NamedTuple):
    sentence: int
    document: int
    revision: Revision
    reading: Reading


def model_of(project: Project) -> ParserModel | None:
    """Never a fine-tuned model, which has learnt from this very gold."""
    model = parsers.current(project)
    return model and (model.base or model)


def pending(project: Project) -> QuerySet[GoldScore]:
    return GoldScore.objects.filter(project=project, parser="")


def renew(project: Project, submissions: Mapping[int, int | None]) -> list[int]:
    """Take note of these sentences' gold revisions. Returns those whose counts no longer hold."""
    model = model_of(project)
    rules = zlib.crc32(Rules.of(project.scheme).describe().encode())
    wanted = {pk: f"{one} {model.pk} {rules}" for pk, one in submissions.items() if one and model}
    held = dict(GoldScore.objects.filter(pk__in=submissions).values_list("pk", "basis"))
    stale = [pk for pk in held if held[pk] != wanted.get(pk)]
    GoldScore.objects.filter(pk__in=stale).delete()
    GoldScore.objects.bulk_create(
        GoldScore(sentence_id=pk, project=project, basis=basis)
        for pk, basis in wanted.items()
        if held.get(pk) != basis
    )
    return stale


def score(project: Project, sentence_ids: Collection[int]) -> None:
    """Parse and count those of the sentences that are pending."""
    rows = pending(project).filter(pk__in=sentence_ids)
    bases = dict(rows.values_list("pk", "basis"))
    if not bases or not (model := model_of(project)):
        return
    name = parsers.parser_of(model).name
    facts = _facts(project, model, name, _cases(bases))
    with transaction.atomic():
        ledger.lock(project)
        done = [pk for pk, basis in rows.values_list("pk", "basis") if bases.get(pk) == basis]
        ledger.replace(project, {CORRECTION: {pk: facts.get(pk, []) for pk in done}})
        rows.filter(pk__in=done).update(parser=name)


def _cases(bases: Mapping[int, str]) -> list[_Case]:
    documents = dict(Gold.objects.filter(pk__in=bases).values_list("pk", "sentence__document"))
    ids = [basis.split()[0] for basis in bases.values()]
    return [
        _Case(pk, documents[pk], revision, Reading(revision.tree))
        for revision in Revision.objects.filter(pk__in=ids).select_related("annotation")
        if (pk := revision.annotation.sentence_id) in documents
    ]


def _facts(
    project: Project, model: ParserModel, parser: str, cases: list[_Case]
) -> dict[int, list[Fact]]:
    reasons = {case.sentence: _reason_to_leave_out(case.reading, model) for case in cases}
    parses = _parses(model, [case for case in cases if not reasons[case.sentence]])
    starts = starts_of([case.revision.pk for case in cases], parser)
    rules, found = Rules.of(project.scheme), {}
    for pk, document, revision, reading in cases:
        groups, counts = [reasons[pk]], [0] * len(CORRECTION.columns)
        if not reasons[pk] and (corrected := marks.corrected(reading.tree)):
            counts = [
                count
                for view in (reading, Reading(corrected))
                for count in Comparison(view, parses[tuple(view.tokens)], rules).counts[:3]
            ]
            changed = ["changed"] * (reading.corrected_tokens != reading.tokens)
            groups = [
                "all",
                *changed,
                starts.get(pk, "other"),
                *{suffix for suffix, _ in reading.marks},
            ]
        day = day_of(revision.created)
        found[pk] = [Fact(pk, document, day, 0, 0, group, counts) for group in groups]
    return found


def _reason_to_leave_out(reading: Reading, model: ParserModel) -> str:
    if not reading.corrected_tokens:
        return "unknown" if reading.corrected_tokens is None else "empty"
    texts = (reading.tokens, reading.corrected_tokens)
    return "seen" if any(parsers.has_seen(model, tokens) for tokens in texts) else ""


def _parses(model: ParserModel, cases: list[_Case]) -> dict[tuple[str, ...], Reading]:
    """The model's parse of each original and corrected text. Most originals have one already."""
    parser, ids = parsers.parser_of(model), [case.sentence for case in cases]
    # An archive's parses, or those of an earlier release, are filed under this model too.
    stored = Parse.objects.filter(sentence__in=ids, model=model, parser=parser.name)
    found = {tuple(one.tokens): one for one in map(Reading, stored.values_list("tree", flat=True))}
    texts = {
        tuple(tokens or ())
        for case in cases
        for tokens in (case.reading.tokens, case.reading.corrected_tokens)
    }
    missing = [*texts - found.keys()]
    parsed = zip(missing, parser.parse_all(missing), strict=True)
    return found | {tokens: Reading(parse.tree) for tokens, parse in parsed if parse}


def starts_of(revisions: Collection[int], parser: str) -> dict[int, str]:
    """By sentence, which of the last three `GROUPS` each of these gold revisions is in.

    An adjudication leans as its annotators do, if they all started alike.
    """
    golds = Revision.objects.filter(pk__in=revisions).values_list(
        "annotation__sentence", "annotation", "annotation__annotator", "origin"
    )
    rows = Start.objects.filter(
        annotation__sentence__in=[gold[0] for gold in golds], annotation__submission__isnull=False
    ).values_list("annotation__sentence", "annotation", "parser", "corrected_parser")
    kinds: dict[int, dict[int, str]] = defaultdict(dict)
    for sentence, annotation, on_original, on_correction in rows:
        kind = "corrected" if on_correction else "original"
        kinds[sentence][annotation] = kind if (on_correction or on_original) == parser else "other"
    found = {}
    for sentence, annotation, annotator, origin in golds:
        leanings = {*kinds[sentence].values()}
        if annotator or origin == Revision.Origin.IMPORT:
            leanings = {kinds[sentence].get(annotation, "other")}
        found[sentence] = leanings.pop() if len(leanings) == 1 else "other"
    return found
