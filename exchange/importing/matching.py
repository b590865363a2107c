"""Finds the project's own sentences among those of a file, and what work they already have."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Collection, Iterable
from functools import cached_property
from typing import NamedTuple

from annotation.models import Annotation, Gold, Status
from exchange.importing.choices import GOLD, START
from exchange.importing.staged import Attached
from parsing.models import Parse
from treebank.models import Project, Sentence
from treebank.syntax.tree import Tree

_TELLING = 5  # so many of one document's sentences, if they are most of it, are no coincidence


def key_of(text: str) -> int:
    """The same for all tokenisations of a sentence, within one process."""
    return hash("".join(text.split()))


class Index:
    """The project's sentences by their words. Each is handed out once."""

    def __init__(self, project: Project) -> None:
        self.project = project
        self.ids: list[int] = []
        self.documents: list[int] = []
        self.sizes = Counter[int]()  # of the documents
        self.last = -1

    @cached_property
    def places(self) -> dict[int, list[int]]:
        found: dict[int, list[int]] = {}
        whole = self.project.sentences.filter(
            document__in=self.project.documents.filter(sentence_count__isnull=False)
        )
        for pk, document, text in whole.values_list("pk", "document", "text").iterator():
            found.setdefault(key_of(text), []).append(len(self.ids))
            self.ids.append(pk)
            self.documents.append(document)
            self.sizes[document] += 1
        return found

    def recognises(self, keys: Iterable[int]) -> bool:
        """Are most of these here, or most of one document among them? If not, it is chance: two
        texts may well both say “Thanks!”."""
        total, found, met = 0, 0, set()
        for key in keys:
            total += 1
            if self.places.get(key):
                found += 1
                met.add(key)
        by_document = Counter(self.documents[at] for key in met for at in self.places[key])
        return 2 * found > total or any(
            count >= _TELLING and 2 * count > self.sizes[pk] for pk, count in by_document.items()
        )

    def take(self, key: int) -> int | None:
        """Of several sentences with the same words, the next after the last one taken."""
        if not (free := self.places.get(key)):
            return None
        self.last = free.pop(bisect_right(free, self.last) % len(free))
        return self.ids[self.last]


class Holder(NamedTuple):
    """What stands where an imported tree would go."""

    pk: int | None = None  # of the revision or the parse
    tree: Tree | None = None
    corrected_text: str | None = None
    in_hand: bool = False  # someone has saved work that they have not submitted


def holders(ids: Collection[int], trees_as: str, annotator_id: int | None) -> dict[int, Holder]:
    if trees_as == START:
        parses = Parse.objects.filter(sentence__in=ids, model=None)
        rows = parses.values_list("sentence", "pk", "tree", "corrected_text")
        return {row[0]: Holder(*row[1:]) for row in rows}
    if trees_as != GOLD and annotator_id is None:
        return {}
    own = Annotation.objects.filter(sentence__in=ids, annotator=annotator_id)
    submitted = (Gold.objects.filter(sentence__in=ids) if trees_as == GOLD else own).values_list(
        "sentence", "submission", "submission__tree", "submission__corrected_text"
    )
    found = {row[0]: Holder(*row[1:]) for row in submitted if row[1]}
    drafts = own.filter(version__gt=0).exclude(status__in=(Status.NEW, Status.SUBMITTED))
    return found | {pk: Holder(in_hand=True) for pk in drafts.values_list("sentence", flat=True)}


def surroundings(
    records: Collection[Attached], trees_as: str, annotator_id: int | None
) -> list[tuple[Attached, list[str] | None, Holder]]:
    """Each record with the tokens that its sentence now has, and with what is in its place."""
    ids = [record.sentence_id for record in records]
    rows = Sentence.objects.filter(pk__in=ids).order_by().values_list("pk", "text", "offsets")
    tokens = {pk: [text[start:end] for start, end in offsets] for pk, text, offsets in rows}
    trees = [record.sentence_id for record in records if record.work.tree]
    held = holders(trees, trees_as, annotator_id) | holders({*ids} - {*trees}, START, None)
    return [
        (one, tokens.get(one.sentence_id), held.get(one.sentence_id, Holder())) for one in records
    ]
