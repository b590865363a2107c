"""Whatever a team and its lead do, in whatever order, gold and blindness keep their promises."""

from contextlib import suppress
from random import Random

import pytest

from annotation import claims, editing, notes, review, selection, work
from annotation.models import Gold, Status
from annotation.opening import open_adjudication, open_annotation, start_for
from annotation.recutting import sentences as boundaries
from tests.web.helpers import run_jobs
from treebank import membership, projects
from treebank.models import Member
from treebank.syntax import marks
from treebank.syntax.errors import InputError
from treebank.syntax.tree import Tree


def save(member, annotation, random):
    leaves = tuple(Tree("NN", (), token) for token in annotation.sentence.tokens)
    tree = Tree("ROOT", (Tree(random.choice(["NP", "FRAG"]), leaves),))
    fields = {"tree": tree, "corrected_text": annotation.sentence.text}
    editing.save(
        member, annotation, revision=annotation.version, submit=random.random() < 0.8, **fields
    )


def annotate(member, random):
    claims.claim(member)
    if own := list(work.assigned(member)):
        annotation = open_annotation(member, random.choice(own))
        if random.random() < 0.2:
            notes.add(member, annotation, kind="skip", text="No.")
        else:
            save(member, annotation, random)


def interfere(lead, member, random):
    project, name = lead.project, member.user.username
    sentence = random.choice(list(project.sentences.all()))
    deed = random.choice([*review.ACTIONS[3:], "lapse", "duty", "adjudicate", "split", "join"])
    if deed == "lapse":
        project.annotations.exclude(lease_until=None).update(lease_until=project.created)
    elif deed == "duty":
        membership.change_member(member, duty=random.choice(projects.duties_in(project)))
    elif deed == "split":
        boundaries.split(lead, sentence, seen=boundaries.version(sentence), after=1)
    elif deed == "join":
        boundaries.join(lead, sentence, seen=boundaries.version(sentence))
    elif deed == "adjudicate":
        if sentence.annotations.exclude(submission=None):
            save(lead, open_adjudication(sentence), random)
    elif some := list(sentence.annotations.order_by("pk")):
        review.act(lead, random.choice(some), action=deed, text="So.", to=name, number=1)


def check(project, team):
    for sentence in project.sentences.all():
        people = list(sentence.annotations.exclude(annotator=None))
        assert sentence.taken == sum(one.holds for one in people)
        assert marks.tokens(start_for(sentence).tree) == sentence.tokens
    for gold in project.gold.exclude(submission=None):
        assert not gold.sentence.retired
        assert marks.tokens(gold.submission.tree) == gold.sentence.tokens
        if gold.source in (Gold.Source.PRIMARY, Gold.Source.LONE):
            assert gold.submission.annotation.submission == gold.submission
    for member in filter(lambda one: one.annotates, team):
        own = work.own(member)
        done = own.exclude(submission=None, first_submission=None) | own.filter(
            status=Status.WITHDRAWN
        )
        seen = selection.visible_trees(member).exclude(sentence__in=done.values("sentence"))
        for sentence in (gold.sentence for gold in seen):
            assert sentence not in work.assigned(member)
            if project.has_queue:
                assert sentence.taken >= (project.overlap_copies if sentence.in_overlap else 1)


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("workflow", ["primary", "queue"])
def test_any_sequence(project, sentences, workflow, seed):
    random = Random(seed)
    membership.add_member(project, username="third", duty="secondary")
    for at, sentence in enumerate(sentences):
        project.sentences.filter(pk=sentence.pk).update(lot=at)
    projects.change_project(project, workflow=workflow, overlap_size=2, overlap_share=50)
    members = Member.objects.select_related("project", "user").order_by("pk")
    for _ in range(60):
        member = random.choice(list(members.filter(role="annotator")))
        with suppress(InputError):
            if random.random() < 0.6:
                annotate(member, random)
            else:
                interfere(members.get(role="lead"), member, random)
        run_jobs()
        check(project, members.filter(role="annotator"))
