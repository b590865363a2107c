"""Opening a sentence, and saving work on it."""

from typing import Any

from django.db import transaction
from django.http import Http404

from annotation import work
from annotation.models import Annotation, Revision
from jobs.queue import enqueue
from parsing.models import Parse
from parsing.parsers import has_seen
from treebank.formats.jsonl import to_data
from treebank.formats.text import one_line
from treebank.models import Member, Sentence
from treebank.syntax.checks import Problem, check_draft, check_submission
from treebank.syntax.tree import Tree

SCORE = "score"  # the job that follows a submission
NEIGHBOURS = 2


class StaleError(Exception):
    """The save builds on a revision that is no longer the latest."""


class ChecksError(Exception):
    def __init__(self, problems: list[Problem]) -> None:
        super().__init__(" ".join(problem.message for problem in problems))
        self.problems = problems


def open_annotation(annotator: Member, sentence: Sentence) -> Annotation:
    """The annotator's own annotation. Opening it fixes the parse that it starts from."""
    own = sentence.annotations.filter(annotator_id=annotator.user_id)
    if found := own.first():
        return found
    parse = _starting_parse(sentence)
    if parse is None:
        raise Http404("This sentence has not been parsed yet.")
    if annotator.duty == Member.Duty.SECONDARY:  # no later draw may take it from them
        Sentence.objects.filter(pk=sentence.pk).update(in_overlap=True, overlap_fixed=True)
    defaults = {"project_id": sentence.project_id, "start": parse}
    return sentence.annotations.get_or_create(annotator_id=annotator.user_id, defaults=defaults)[0]


def _starting_parse(sentence: Sentence) -> Parse | None:
    """The same for all its annotators, and if possible by a model that has not learnt it."""
    if earlier := sentence.annotations.select_related("start").order_by("id").first():
        return earlier.start
    parses = sentence.parses.select_related("model").order_by("-model__activated")
    return min(parses, key=lambda parse: has_seen(parse.model, sentence.tokens), default=None)


def save(
    annotator: Member,
    sentence: Sentence,
    *,
    revision: int,
    tree: Tree,
    corrected_text: str,
    submit: bool,
) -> Annotation:
    """Add a revision on top of number `revision`, or raise and store nothing."""
    problems = check_draft(tree, corrected_text, sentence.tokens)
    if submit and not problems:
        problems = check_submission(tree, corrected_text, annotator.project.scheme)
    if problems:
        raise ChecksError(problems)
    annotation = open_annotation(annotator, sentence)
    with transaction.atomic():
        row = Annotation.objects.filter(pk=annotation.pk)
        # Of two saves on the same revision, only one can make this update.
        if row.filter(version=revision).update(version=revision + 1):
            new = annotation.revisions.create(
                number=revision + 1, tree=tree, corrected_text=corrected_text, submitted=submit
            )
            as_submitted = row.filter(
                submission__tree=tree, submission__corrected_text=corrected_text
            )
            row.update(status="submitted" if submit or as_submitted.exists() else "draft")
            if submit:
                row.update(submission=new)
                row.filter(first_submission=None).update(first_submission=new)
                title = f"Scoring sentence {sentence.number} of “{sentence.document.name}”"
                enqueue(
                    SCORE, title=title, scope=sentence.project_id, subject=sentence.pk, brief=True
                )
        elif not _is_repeat(_latest(annotation), revision, (tree, corrected_text, submit)):
            raise StaleError
        return row.get()


def _latest(annotation: Annotation) -> Revision | None:
    return annotation.revisions.order_by("number").last()


def _is_repeat(latest: Revision | None, base: int, content: tuple[Tree, str, bool]) -> bool:
    """Is this the latest save again, sent by a client that never got its answer?"""
    if latest is None or latest.number != base + 1:
        return False
    return (latest.tree, latest.corrected_text, latest.submitted) == content


def task(annotator: Member, sentence: Sentence, annotation: Annotation) -> dict[str, Any]:
    """All that the editor needs for one sentence."""
    latest = annotation.revisions.filter(number=annotation.version).first()
    window = (sentence.number - NEIGHBOURS, sentence.number + NEIGHBOURS)
    around = sentence.document.sentences.filter(number__range=window).values_list("number", "text")
    start = annotation.start.tree
    return {
        "sentence": {
            "id": sentence.pk,
            "number": sentence.number,
            "document": sentence.document.name,
            "text": one_line(sentence.text),
            "tokens": sentence.tokens,
            "spaces": [sentence.text[end : end + 1].isspace() for _, end in sentence.offsets],
        },
        "before": [one_line(text) for number, text in around if number < sentence.number],
        "after": [one_line(text) for number, text in around if number > sentence.number],
        "tree": to_data(latest.tree if latest else start),
        "start_tree": to_data(start),
        "corrected_text": latest.corrected_text if latest else one_line(sentence.text),
        "revision": annotation.version,
        "status": annotation.status,
        "progress": work.progress(annotator),
        "previous": work.previous_id(annotator, sentence),
        "next": work.next_id(annotator, sentence),
    }
