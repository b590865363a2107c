"""Applies a fix, and undoes it. Each step is one transaction, and goes on from the last."""

from collections import defaultdict

import numpy as np
from django.db import transaction
from django.db.models import Count, Max

from annotation import gold
from annotation.bulk import Entry, submit_many
from annotation.models import Annotation, Gold, Revision, Status
from jobs.models import Job
from jobs.queue import enqueue
from jobs.runner import Progress
from search.fixing import SENTENCE, STALE, current_trees, fixed, hits_of, lock, obstacles
from search.models import Change, Fix
from search.searching import load
from treebank.models import Member
from treebank.syntax.errors import InputError
from treebank.syntax.query.arrays import distinct

FIX = "fix"
AT_ONCE = 100  # hits: a larger fix is a job
SENTENCES_PER_STEP = 500
State, Outcome = Fix.State, Change.Outcome


@transaction.atomic
def apply(lead: Member, fix: Fix) -> None:
    lock(fix)
    if fix.state != State.PREVIEW:
        raise InputError("this fix has been applied already")
    if not fix.ticked_count:
        raise InputError("no hit is ticked")
    _start(lead, fix, State.APPLYING, "Fixing")


@transaction.atomic
def undo(lead: Member, fix: Fix) -> None:
    """This also stops a fix that is being applied."""
    lock(fix)
    if fix.state not in (State.APPLYING, State.APPLIED):
        raise InputError("only a fix that has been applied can be undone, and only once")
    _start(lead, fix, State.UNDOING, "Undoing")


def outcomes(fix: Fix) -> dict[str, int]:
    """How many sentences have each."""
    counts = fix.changes.order_by().values_list("outcome").annotate(Count("pk"))
    return dict.fromkeys(Outcome.values, 0) | dict(counts)


def advance_job(job: Job) -> Progress:
    return _advance(Fix.objects.get(pk=job.subject))


def _start(lead: Member, fix: Fix, state: str, doing: str) -> None:
    fix.state, fix.author = state, lead.user
    fix.save(update_fields=["state", "author"])
    Job.objects.filter(kind=FIX, subject=fix.pk).delete()
    if fix.ticked_count <= AT_ONCE:
        _advance(fix)
    else:
        enqueue(FIX, title=f"{doing}: {fix.summary}"[:300], scope=fix.project_id, subject=fix.pk)


@transaction.atomic
def _advance(fix: Fix) -> Progress:
    lock(fix)
    if fix.state not in (State.APPLYING, State.UNDOING):
        return Progress(1, 1)
    is_applying = fix.state == State.APPLYING
    done, total = _apply_some(fix) if is_applying else _undo_some(fix)
    if done >= total:
        fix.state = State.APPLIED if is_applying else State.UNDONE
        fix.save(update_fields=["state"])
        gold.score_later(fix.project)
    return Progress(done, total)


def _apply_some(fix: Fix) -> Progress:
    hits = np.delete(hits_of(fix), fix.unticked, axis=0)
    sentences = distinct(hits[:, SENTENCE])
    last = fix.changes.aggregate(last=Max("sentence", default=0))["last"]
    start = int(np.searchsorted(sentences, last, "right"))
    changes: list[Change] = []
    while not changes and start < len(sentences):  # a whole step's sentences may have been deleted
        batch = sentences[start : start + SENTENCES_PER_STEP]
        changes = _apply(fix, hits[np.isin(hits[:, SENTENCE], batch)].tolist())
        start += len(batch)
    return Progress(start, len(sentences))


def _apply(fix: Fix, hits: list[list[int]]) -> list[Change]:
    pairs, sentences = defaultdict(list), {hit[SENTENCE] for hit in hits}
    for pk, _, node, other in hits:
        pairs[pk].append((node, other))
    gold.lock_sentences(sentences)
    current, barred = current_trees(fix, sentences), obstacles(fix, sentences)
    changes, entries = [], []
    for pk, revision in load(list(pairs)).items():
        sentence = revision.annotation.sentence_id
        reason = barred.get(sentence, "" if current.get(sentence) == pk else STALE)
        try:
            if not reason:
                tree = fixed(revision, fix, pairs[pk], fix.project.scheme)
                entries.append(Entry(sentence, tree, revision.corrected_text))
        except InputError as error:
            reason = error.sentence
        outcome = Outcome.SKIPPED if reason else Outcome.CHANGED
        changes.append(
            Change(fix=fix, sentence_id=sentence, before_id=pk, outcome=outcome, reason=reason)
        )
    _write(fix, entries)
    written = current_trees(fix, [entry.sentence_id for entry in entries])
    for change in changes:
        change.after_id = written.get(change.sentence_id)
    return Change.objects.bulk_create(changes)


def _undo_some(fix: Fix) -> Progress:
    waiting = fix.changes.filter(outcome=Outcome.CHANGED).order_by("sentence_id")
    changes = list(waiting.select_related("before__annotation", "after")[:SENTENCES_PER_STEP])
    sentences = [change.sentence_id for change in changes]
    gold.lock_sentences(sentences)
    current, barred = current_trees(fix, sentences), obstacles(fix, sentences)
    # A later fix that has been undone leaves our tree, in a revision of its own.
    ours = Revision.objects.filter(origin=Revision.Origin.FIX).in_bulk(current.values())
    by_reason = defaultdict(list)
    for change in changes:
        now = ours.get(current.get(change.sentence_id, 0))
        is_same = now and change.after and now.tree == change.after.tree
        edited = "" if is_same else "It has been edited since."
        by_reason[barred.get(change.sentence_id, edited)].append(change)
    restored = by_reason[""]
    _write(fix, [Entry(c.sentence_id, c.before.tree, c.before.corrected_text) for c in restored])
    if not fix.whose:
        _hand_back(fix, restored)
    for reason, some in by_reason.items():
        rows = fix.changes.filter(pk__in=[change.pk for change in some])
        rows.update(outcome=Outcome.KEPT if reason else Outcome.UNDONE, reason=reason)
    counts = outcomes(fix)
    done = counts[Outcome.UNDONE] + counts[Outcome.KEPT]
    return Progress(done, done + counts[Outcome.CHANGED])


def _hand_back(fix: Fix, restored: list[Change]) -> None:
    """Gold that was an annotator's submission follows that annotator again."""
    unmoved, sentences = [], []
    for change in restored:
        work = change.before.annotation
        if work.annotator_id and work.submission_id == change.before_id:
            unmoved.append(change.sentence_id)
        elif work.annotator_id and not 0 < (work.submission_id or 0) < (change.after_id or 0):
            sentences.append(change.sentence_id)  # submitted again, or taken back, since the fix
    # A tree that two had agreed on stays gold after one of them has changed theirs.
    rows = Gold.objects.filter(sentence__in=unmoved).exclude(review=Gold.Review.CHANGED)
    sentences += rows.values_list("sentence", flat=True)
    adjudications = Annotation.objects.filter(sentence__in=sentences, annotator=None)
    adjudications.update(submission=None, status=Status.NEW)
    gold.settle(fix.project, sentences)


def _write(fix: Fix, entries: list[Entry]) -> None:
    submit_many(
        fix.project,
        entries,
        annotator_id=fix.annotator_id,
        author_id=fix.author_id,
        origin=Revision.Origin.FIX,
    )
