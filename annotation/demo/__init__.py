"""The demo project: invented forum posts, with model-labelled trees from simulated annotators."""

from functools import partial
from pathlib import Path
from random import Random

from django.db import transaction

from annotation import editing
from annotation.models import Annotation
from annotation.opening import open_adjudication, open_annotation
from jobs.models import Job
from jobs.queue import enqueue
from parsing.engine.tokenising import tokens_of
from treebank import documents, projects
from treebank.formats import trees
from treebank.models import Member, Project, User
from treebank.syntax import marks
from treebank.syntax.tree import Tree, rewrite

SIMULATE = "simulate"
# Brackets are not allowed in usernames, so no person can have these.
ANNOTATORS = ("Ada (simulated)", "Ben (simulated)")


def _source(name: str) -> trees.Source:
    return trees.Source(name, (Path(__file__).parent / name).read_text("utf-8"))


@transaction.atomic
def create_demo(lead: User | None) -> Project:
    """Make the project. Jobs then parse and annotate it. Its lead is left some of each job."""
    project = projects.create_project(
        lead=lead,
        name="Demo: a support forum",
        is_demo=True,
        workflow=Project.Workflow.QUEUE,
        overlap_share=100,
    )
    project.members.update(duty=Member.Duty.SHARED)
    for name in ANNOTATORS:
        user, _ = User.objects.get_or_create(
            username=name, defaults={"is_active": False, "password": "!"}
        )
        project.members.create(user=user, duty=Member.Duty.SHARED)
    names = {"posts.txt": "Invented forum posts", "unannotated.txt": "More posts, for you"}
    documents.add_documents(
        project, [documents.NewText(name, _source(file).text) for file, name in names.items()]
    )
    enqueue(SIMULATE, title="Simulating two annotators", scope=project.pk, subject=project.pk)
    return project


def simulate(project: Project) -> bool:
    """Submit the simulated annotations. False while the text is still being parsed."""
    if Job.objects.filter(scope=project.pk, kind=documents.IMPORT, state__in=Job.OPEN).exists():
        return False
    corrected = _source("corrected.txt")
    corrections = trees.Corrections(corrected, partial(tokens_of, scheme=project.scheme))
    found = [
        tree
        for record in trees.read(_source("trees.ptb"), corrections=corrections)
        for tree in record.trees
    ]
    prepared = {
        tuple(marks.tokens(tree)): (tree, text)
        for tree, text in zip(found, corrected.text.splitlines(), strict=True)
    }
    random = Random(0)
    ada, ben = project.members.filter(user__username__in=ANNOTATORS).order_by("id")
    for sentence in project.sentences.filter(sureness__isnull=False):
        if tuple(sentence.tokens) in prepared:
            tree, text = prepared[tuple(sentence.tokens)]
            other = _second_opinion(tree, random)
            _submit(ada, open_annotation(ada, sentence), tree, text)
            _submit(ben, open_annotation(ben, sentence), other, text)
            if other != tree and sentence.number % 3:  # the rest are left for the lead
                _submit(ada, open_adjudication(sentence), tree, text)
    return True


def _submit(member: Member, annotation: Annotation, tree: Tree, text: str) -> None:
    editing.save(member, annotation, revision=0, tree=tree, corrected_text=text, submit=True)


def _second_opinion(tree: Tree, random: Random) -> Tree:
    """Now and then: a PP attached lower, a bracket fewer, another label, or S taken for W."""

    def rule(node: Tree) -> tuple[Tree, ...]:
        chance = random.random()
        if node.suffix == "S" and chance < 0.25:
            return (node._replace(suffix="W"),)
        if node.label == "VP" and [one.label for one in node.children[-2:]] == ["NP", "PP"]:
            lower = (*node.children[:-2], Tree("NP", node.children[-2:]))
            return (node._replace(children=lower),)
        if node.label in ("NP", "PP", "ADJP") and not node.suffix and chance < 0.12:
            return node.children
        return (node._replace(label="ADJP") if node.label == "ADVP" and chance < 0.4 else node,)

    return rewrite(tree, rule)[0]
