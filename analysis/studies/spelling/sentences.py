"""A sentence as the spelling study sees it: its labels, its misspellings and its respellings."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from rapidfuzz.distance import OSA

from analysis.core.corpus import Item
from treebank.formats.chunks import chunk_tags
from treebank.syntax.alignment import MAX_PIECES, initials, likeness
from treebank.syntax.edits import Edit, edits_of
from treebank.syntax.marks import SUBSTITUTIONS
from treebank.syntax.tree import Tree, category

OUTSIDE = "O"  # of any chunk
SCOPES = {
    "misspellings": "S, B, and W that is nearly the right word",
    "non-words": "S and B",
    "all": "S, B, W, C and I",
}
Words = tuple[str, ...]


class Labelled(NamedTuple):
    words: Words
    tags: Sequence[str]
    chunks: Sequence[str]  # none, if the tree has no phrases

    @classmethod
    def of(cls, tree: Tree) -> "Labelled":
        leaves, chunks = zip(*chunk_tags(tree), strict=True)
        words, tags = tuple(one.word for one in leaves), [category(one.label) for one in leaves]
        return cls(words, tags, chunks if {*chunks} != {OUTSIDE} else ())


class Change(NamedTuple):
    """The tokens `start:end` should be `words`. Only an annotator's has a suffix."""

    start: int
    end: int
    words: Words
    suffix: str = ""


class Sentence(NamedTuple):
    id: int
    written: Labelled
    slips: Sequence[Change]  # the misspellings
    corrected: Labelled  # free of every error, for training

    @classmethod
    def of(cls, item: Item, scope: str) -> "Sentence":
        written = Labelled.of(item.original)
        replacements = _replacements(edits_of(item.tree), written.words)
        slips = [one for one in replacements if _counts(one, written.words, scope)]
        tags = [*written.tags]
        for start, end, *_ in slips:  # an X piece has a tag of its own, which means nothing
            tags[start:end] = [tags[start]] * (end - start)
        return cls(item.id, written._replace(tags=tags), slips, Labelled.of(item.corrected))


def _replacements(edits: Sequence[Edit], tokens: Words) -> Iterator[Change]:
    """Each substitution, with the X or D leaves after it that belong to the same slip."""
    for at, (start, end, suffix, form, _) in enumerate(edits):
        if suffix in SUBSTITUTIONS or suffix == "B":
            rest = edits[at + 1 : at + MAX_PIECES]
            extra = takewhile(lambda edit: edit.suffix == "X", rest)
            missing = takewhile(lambda edit: edit.suffix == "D", rest)
            words = (*form.split(), *(edit.form for edit in missing))
            own = len(form.split())
            readings = [
                *(Change(start, end, words[:n], suffix) for n in range(own, len(words) + 1)),
                *(Change(start, edit.end, words[:own], suffix) for edit in extra),
            ]
            if suffix == "I" and (count := initials(tokens[start], words)):
                yield Change(start, end, words[:count], suffix)
            else:
                yield min(readings, key=lambda one: OSA.distance(*_letters(one, tokens)))


def _letters(change: Change, tokens: Words) -> tuple[str, str]:
    return "".join(tokens[change.start : change.end]).lower(), "".join(change.words).lower()


def _counts(change: Change, tokens: Words, scope: str) -> bool:
    """W also marks grammar and word choice: `form` for `from` counts, `in` for `on` not."""
    if scope == "all" or change.suffix in ("S", "B"):
        return True
    written, meant = _letters(change, tokens)
    near = any(map(str.isalpha, meant)) and likeness(written, meant) > 0.5
    return scope == "misspellings" and change.suffix == "W" and near


class Respelt(NamedTuple):
    """`places` has, for each token as written, the place of the first word that it became."""

    words: Words
    places: Sequence[int]

    @classmethod
    def of(cls, tokens: Words, changes: Iterable[Change]) -> "Respelt":
        words: list[str] = []
        places: list[int] = []
        by_start = {change.start: change for change in changes}
        while (at := len(places)) < len(tokens):
            change = by_start.get(at) or Change(at, at + 1, (tokens[at],))
            places += [len(words)] * (change.end - at)
            words += change.words
        return cls(tuple(words), places)

    def tags_as_written(self, tags: Sequence[str]) -> list[str]:
        return [tags[place] for place in self.places]

    def chunks_as_written(self, chunks: Sequence[str]) -> list[str]:
        """A token continues a chunk if the token before it is in the same one."""
        starts: list[int] = []
        for at, label in enumerate(chunks):
            continues = at and label.startswith("I-") and label[2:] == chunks[at - 1][2:]
            starts.append(starts[-1] if continues else at)
        labels, before = [], None
        for place in self.places:
            name, sign = chunks[place][2:], "I" if starts[place] == before else "B"
            labels.append(f"{sign}-{name}" if name else OUTSIDE)
            before = starts[place]
        return labels
