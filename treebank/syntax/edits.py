"""A correction as a list of edits: read from a tree's marks, and revised to fit a new text."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from treebank.syntax.alignment import Link, align
from treebank.syntax.marks import continues_group
from treebank.syntax.scheme import Scheme
from treebank.syntax.suffixes import Knows, are_morphemes, suffix_for
from treebank.syntax.tree import EMPTY_TAG, Tree


class Edit(NamedTuple):
    """The tokens `start:end` read as `form`. A D has no token, an X no form, and a token that
    stays has no suffix. `leaf` is the place of its first leaf, if a tree already has the edit."""

    start: int
    end: int
    suffix: str
    form: str
    leaf: int | None = None


class Tokens(NamedTuple):
    """`glued` has the places of the words that follow another without a space, if that is known."""

    words: Sequence[str]
    glued: frozenset[int] | None = None

    @classmethod
    def within(cls, text: str, words: Sequence[str]) -> "Tokens":
        glued, end = set(), 0
        for at, word in enumerate(words):
            start = text.find(word, end)
            if start < 0:
                return cls(words)
            if start == end:
                glued.add(at)
            end = start + len(word)
        return cls(words, frozenset(glued))


def unchanged(tokens: Sequence[str], start: int = 0) -> list[Edit]:
    return [Edit(at, at + 1, "", token) for at, token in enumerate(tokens, start)]


def edits_of(tree: Tree) -> list[Edit]:
    """What a tree's marks say. A mark that still lacks its correction reads as written."""
    edits: list[Edit] = []
    position = 0
    for at, (leaf, before) in enumerate(_with_sisters(tree, None)):
        if leaf.label == EMPTY_TAG:
            continue
        start, word = position, str(leaf.word)
        position += leaf.suffix != "D"
        if before and before.label != EMPTY_TAG and continues_group(leaf, before):
            edits[-1] = edits[-1]._replace(end=position)
        else:
            form = "" if leaf.suffix == "X" else leaf.correction or word
            edits.append(Edit(start, position, leaf.suffix, form, at))
    return edits


def _with_sisters(node: Tree, before: Tree | None) -> Iterator[tuple[Tree, Tree | None]]:
    if node.word is not None:
        yield node, before
    for child, sister in zip(node.children, (None, *node.children), strict=False):
        yield from _with_sisters(child, sister)


def forms_of(edits: Sequence[Edit]) -> list[str]:
    """The tokens of the corrected view."""
    return [edit.form for edit in edits if edit.form]


class _Stretch(NamedTuple):
    """Some of the old edits, the new words that stand in their place, and whether the two fit."""

    edits: list[Edit]
    words: range
    fits: bool


@dataclass
class Reviser:
    """Finds the edits that turn `source` into `target`."""

    source: Tokens
    target: Tokens
    scheme: Scheme
    knows: Knows | None = None

    def afresh(self) -> list[Edit]:
        return self._aligned(range(len(self.source.words)), range(len(self.target.words)))

    def revise(self, old: Sequence[Edit]) -> list[Edit]:
        """Keep the old edits that the target still spells, and align only the rest."""
        stretches = list(self._stretches(old))
        if all(stretch.fits for stretch in stretches):
            return list(old)
        typed_away = list(self.source.words) == list(self.target.words)
        if typed_away:
            stretches = [_Stretch(list(old), range(len(self.target.words)), False)]
        known = {edit[:2] + edit[3:4]: edit for edit in old if not (typed_away and edit.suffix)}
        edits: list[Edit] = []
        for stale, words, fits in self._widened(stretches):
            if fits:
                edits += stale
                continue
            start = edits[-1].end if edits else 0
            tokens = range(start, stale[-1].end if stale else start)
            for edit in self._aligned(tokens, words):
                same = known.get((edit.start, edit.end, edit.form))
                if same in stale:
                    stale.remove(same)
                    edit = same
                edits.append(edit)
        return edits

    def _stretches(self, old: Sequence[Edit]) -> Iterator[_Stretch]:
        """A stretch for each link between the old corrected view and the target, and each X."""
        spoken = [at for at, edit in enumerate(old) if edit.form]
        done = word = 0
        everything = range(len(self.target.words))
        for link, fits in self._links([old[at] for at in spoken], everything):
            start = spoken[link.start] if link.start < link.end else done
            yield from (_Stretch([edit], range(word, word), True) for edit in old[done:start])
            done = spoken[link.end - 1] + 1 if link.start < link.end else done
            word = link.last
            yield _Stretch(list(old[start:done]), range(link.first, word), fits)
        yield from (_Stretch([edit], range(word, word), True) for edit in old[done:])

    def _widened(self, stretches: list[_Stretch]) -> Iterator[_Stretch]:
        """Join the stretches that differ, and reopen the marks beside them that they may undo:
        deleting a word and typing another is a replacement, whichever comes first."""
        runs = [_joined(list(run)) for _, run in groupby(stretches, _kind)]
        reopened = [
            run._replace(fits=False)
            if any(self._undoes(other, run) for other in runs[max(0, at - 1) : at + 2])
            else run
            for at, run in enumerate(runs)
        ]
        return (_joined(list(run)) for _, run in groupby(reopened, lambda run: run.fits))

    def _undoes(self, change: _Stretch, run: _Stretch) -> bool:
        if change.fits or _kind(run) != "marked":
            return False
        typed = [self.target.words[at] for at in change.words]
        written = [word for edit in change.edits for word in self._written(edit)]
        surplus = len(typed) - len(written)
        return (
            (surplus != 0 and {edit.suffix for edit in run.edits} == {"DX"[surplus > 0]})
            or any(e.suffix == "X" and self._written(e)[0] in typed for e in run.edits)
            or any(e.suffix == "D" and e.form in written for e in run.edits)
        )

    def _written(self, edit: Edit) -> Sequence[str]:
        return self.source.words[edit.start : edit.end]

    def _links(self, edits: Sequence[Edit], words: range) -> Iterator[tuple[Link, bool]]:
        """Align some edits' forms with some of the target, and say which links change nothing."""
        forms, typed = forms_of(edits), self.target.words[words.start : words.stop]

        def fits(link: Link) -> bool:
            left, right = forms[link.start : link.end], typed[link.first : link.last]
            if left == list(right):
                return True
            cuts = range(words.start + link.first + 1, words.start + link.last)
            return (
                "".join("".join(left).split()) == "".join(right)
                and all(self._may_touch(*edits[at : at + 2]) for at in range(*link[:2])[:-1])
                and (
                    (self.target.glued or frozenset()).issuperset(cuts)
                    or len(" ".join(left).split()) > len(left)  # a token with a space of its own
                )
            )

        return ((link, fits(link)) for link in align(forms, typed, fits))

    def _may_touch(self, left: Edit, right: Edit) -> bool:
        """May two tokens stay apart, though the tokeniser would now take them as one?"""
        as_written = not left.suffix and not right.suffix and left.end == right.start
        if as_written and self.source.glued is not None:
            return right.start in self.source.glued
        return not (left.form[-1] + right.form[0]).isalnum()

    def _aligned(self, tokens: range, words: range) -> list[Edit]:
        plain = unchanged(self.source.words[tokens.start : tokens.stop], tokens.start)
        edits: list[Edit] = []
        for link, fits in self._links(plain, words):
            typed = self.target.words[words.start + link.first : words.start + link.last]
            start, end = tokens.start + link.start, tokens.start + link.end
            edits += plain[link.start : link.end] if fits else self._marked(start, end, typed)
        return edits

    def _marked(self, start: int, end: int, typed: Sequence[str]) -> list[Edit]:
        """In an uneven replacement the first token takes the substitution."""
        written = self.source.words[start:end]
        if len(written) > len(typed) == 1 and are_morphemes(written, self.scheme, self.knows):
            return [Edit(start, end, "B", typed[0])]
        pairs = min(len(written), len(typed))
        edits = [
            Edit(start + at, start + at + 1, self._suffix(written[at:], typed[at:]), typed[at])
            for at in range(pairs)
        ]
        extra = [Edit(at, at + 1, "X", "") for at in range(start + pairs, end)]
        return edits + extra + [Edit(end, end, "D", word) for word in typed[pairs:]]

    def _suffix(self, written: Sequence[str], typed: Sequence[str]) -> str:
        if written[0] == typed[0]:
            return ""
        if len(written) > 1:  # the space is in the wrong place
            return "S"
        return suffix_for(written[0], typed, self.scheme, self.knows)


def _kind(stretch: _Stretch) -> str:
    if not stretch.fits:
        return "changed"
    return "marked" if any(edit.suffix for edit in stretch.edits) else "plain"


def _joined(run: list[_Stretch]) -> _Stretch:
    edits = [edit for stretch in run for edit in stretch.edits]
    return _Stretch(edits, range(run[0].words.start, run[-1].words.stop), run[0].fits)
