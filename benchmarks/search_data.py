"""Puts trees straight into a project, for the search benchmark and tests."""

from itertools import accumulate

from annotation.bulk import Entry, submit_many
from treebank import metadata
from treebank.models import Sentence
from treebank.syntax import marks


def add_trees(project, trees, annotators=(None,), name="trees", **about):
    """A document whose trees these users have submitted. None stands for imported gold."""
    metadata.register(project, about)
    document = project.documents.create(
        name=name, digest=name, metadata=about, sentence_count=len(trees)
    )
    sentences = Sentence.objects.bulk_create(
        Sentence(project=project, document=document, number=number, **_text(tree))
        for number, tree in enumerate(trees, 1)
    )
    entries = [
        Entry(sentence.pk, tree, " ".join(marks.tokens(marks.corrected(tree))))
        for sentence, tree in zip(sentences, trees, strict=True)
    ]
    for who in annotators:
        submit_many(project, entries, annotator_id=who and who.pk, author_id=None, origin="import")
    return sentences


def _text(tree):
    tokens = marks.tokens(tree)
    starts = accumulate((len(token) + 1 for token in tokens), initial=0)
    offsets = [(start, start + len(token)) for start, token in zip(starts, tokens, strict=False)]
    return {"text": " ".join(tokens), "offsets": offsets, "start": 0, "sureness": 1}
