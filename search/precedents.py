"""How gold has bracketed the words that an annotator has selected."""

from typing import Any

from annotation import selection
from annotation.blindness import blind
from search import index
from search.ids import ids
from treebank.formats.text import one_line
from treebank.models import Member, Sentence
from treebank.syntax.errors import InputError
from treebank.syntax.query.words import precedents

MOST = 8


def open_trees(member: Member, whose: str = selection.GOLD) -> selection.Trees:
    """Those that the member may see, less any sentence that is blind for someone."""
    return selection.visible_trees(member, whose).filter(~blind(member.project, "sentence__"))


def for_selection(member: Member, sentence: Sentence, start: int, end: int) -> list[dict[str, Any]]:
    if not start < end <= len(sentence.offsets):
        raise InputError(f"select some of the sentence’s {len(sentence.offsets)} tokens")
    parts = index.parts(member.project, ids(open_trees(member)), "original")
    forests = [(part.forest, part.chosen & (part.sentences != sentence.pk)) for part in parts]
    found = precedents(sentence.tokens[start:end], forests)[:MOST]
    examples = [int(parts[part].sentences[tree]) for _, _, (part, tree) in found]
    texts = dict(Sentence.objects.filter(pk__in=examples).values_list("pk", "text"))
    return [
        {"brackets": one.brackets, "count": one.times, "example": one_line(texts.get(pk, ""))}
        for one, pk in zip(found, examples, strict=True)
    ]
