"""The gold that a parser may learn from."""

from annotation.exporting import Export
from jobs.models import Job
from parsing import parsers
from parsing.engine.seen import fingerprint
from treebank.models import Member, Project
from treebank.syntax import marks
from treebank.syntax.errors import InputError
from treebank.syntax.tree import Tree


def training_gold(project: Project) -> list[Tree]:
    """Gold in the original view, without overlap sentences that someone has yet to submit: a
    parser that had learnt one annotator's tree would pass it on to the others."""
    overlap = project.sentences.filter(in_overlap=True)
    blind: set[str] = set()
    for member in project.members.exclude(duty=Member.Duty.NONE):
        submitted = project.annotations.filter(annotator=member.user_id, submission__isnull=False)
        blind.update(
            fingerprint(one.tokens) for one in overlap.exclude(pk__in=submitted.values("sentence"))
        )
    views = (marks.original(row.tree) for row in Export(project).rows())
    return [tree for tree in views if tree and fingerprint(marks.tokens(tree)) not in blind]


def fine_tune(project: Project) -> Job:
    count = len(training_gold(project))
    if count < parsers.MIN_SENTENCES:
        raise InputError(
            f"fine-tuning needs {parsers.MIN_SENTENCES} gold sentences, and there are {count}. One"
            " in the overlap counts only when every annotator has submitted it"
        )
    return parsers.fine_tune(project, count)
