"""Turns a sentence's submissions into the counts that the dashboard sums."""

from collections import Counter
from collections.abc import Iterator
from itertools import combinations

from django.db import transaction

from annotation.models import Annotation, Gold, Revision
from parsing import parsers
from scores.models import GoldScore, PairScore, SuffixCount, Tally
from treebank.models import Project
from treebank.syntax import marks
from treebank.syntax.parseval import Counts, Rules, score
from treebank.syntax.tree import Tree


def score_sentence(gold: Gold) -> None:
    """Replace the sentence's counts, unless it has changed meanwhile and so has another job."""
    sentence = gold.sentence
    tallies = list(_tallies(gold, sentence.project.primary_id))  # parses, so outside the lock
    with transaction.atomic():
        if Gold.objects.filter(pk=gold.pk, version=gold.version).update(scored=True):
            for model in (PairScore, GoldScore, SuffixCount):
                model.objects.filter(sentence=sentence).delete()
            for tally in tallies:
                tally.project, tally.sentence = sentence.project, sentence
                tally.save()


def _tallies(gold: Gold, primary_id: int | None) -> Iterator[Tally]:
    sentence = gold.sentence
    rules = Rules.of(sentence.project.scheme)
    found = sentence.annotations.exclude(first_submission=None).order_by("first_submission_id")
    found = found.select_related("start", "first_submission", "submission")
    submitted = sorted(found, key=lambda one: one.annotator_id != primary_id)  # reference first
    blind = [(one, one.first_submission) for one in submitted if one.first_submission]
    for (reference, first), (other, second) in combinations(blind, 2):
        for measure, counts in _agreement(reference, first, other, second, rules).items():
            yield PairScore(
                reference_id=reference.annotator_id,
                other_id=other.annotator_id,
                measure=measure,
                matched=counts.matched,
                gold=counts.gold,
                test=counts.test,
            )
    if gold.submission:
        tree = gold.submission.tree
        yield _corrected_against_original(sentence.project, gold.submission.annotation, tree, rules)
        for suffix, count in Counter(node.suffix for node in tree.nodes() if node.suffix).items():
            yield SuffixCount(suffix=suffix, count=count, tokens=len(sentence.offsets))


def _agreement(
    reference: Annotation, first: Revision, other: Annotation, second: Revision, rules: Rules
) -> dict[str, Counts]:
    ours, theirs = _original(first.tree), _original(second.tree)
    our_marks, their_marks = marks.placed_marks(first.tree), marks.placed_marks(second.tree)
    return {
        PairScore.Measure.BRACKETS: score(ours, theirs, rules),
        PairScore.Measure.MARKS: Counts(
            (our_marks & their_marks).total(), our_marks.total(), their_marks.total()
        ),
        PairScore.Measure.REFERENCE_START: score(ours, reference.start.tree, rules),
        PairScore.Measure.OTHER_START: score(theirs, other.start.tree, rules),
    }


def _corrected_against_original(
    project: Project, gold: Annotation, tree: Tree, rules: Rules
) -> GoldScore:
    model = parsers.in_use(project)
    model = model.base or model  # a fine-tuned model has learnt from this very gold
    parser = parsers.parser_of(model)
    original, corrected = _original(tree), marks.corrected(tree)
    tokens, corrected_tokens = marks.tokens(original), marks.tokens(corrected)
    same_model = hasattr(gold, "start") and gold.start.parser == parser.name
    parse = gold.start.tree if same_model else parser.parse(tokens).tree
    before, after = score(original, parse, rules), Counts()
    if corrected:
        reparse = parse if corrected_tokens == tokens else parser.parse(corrected_tokens).tree
        after = score(corrected, reparse, rules)
    return GoldScore(
        parser=parser.name,
        start=GoldScore.Start.ORIGINAL if same_model else GoldScore.Start.OTHER,
        tokens=len(tokens),
        changed=corrected_tokens != tokens,
        seen=parsers.has_seen(model, tokens) or parsers.has_seen(model, corrected_tokens),
        empty=corrected is None,
        original_matched=before.matched,
        original_gold=before.gold,
        original_test=before.test,
        corrected_matched=after.matched,
        corrected_gold=after.gold,
        corrected_test=after.test,
    )


def _original(tree: Tree) -> Tree:
    original = marks.original(tree)
    assert original, "every stored tree has its sentence's tokens"
    return original
