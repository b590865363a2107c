"""A correction as a list of edits: read from a tree's marks, and revised to fit a new text."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from treebank.syntax.alignment import Link, align, bare
from treebank.syntax.marks import continues_group
from treebank.syntax.scheme import Scheme
from treebank.syntax.suffixes import Knows, are_morphemes, suffix_for
from treebank.syntax.tree import EMPTY_TAG, Tree

CHANGED = "changed"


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
    """Some of the old edits, and the new words that stand in their place. `kind` is CHANGED, or
    else what the edits are: "X" or "D" that stand by themselves, "marked" or "plain"."""

    edits: list[Edit]
    words: range
    kind: str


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
        if all(stretch.kind != CHANGED for stretch in stretches):
            return list(old)
        if list(self.source.words) == list(self.target.words):
            stretches = [_Stretch(list(old), range(len(self.target.words)), CHANGED)]
        edits: list[Edit] = []
        for stale, words, kind in self._widened(stretches):
            if kind != CHANGED:
                edits += stale
                continue
            start = edits[-1].end if edits else 0
            known = {(edit.start, edit.end, edit.form): edit for edit in stale}
            for edit in self._aligned(range(start, stale[-1].end if stale else start), words):
                same = known.pop((edit.start, edit.end, edit.form), edit)
                edits.append(same if bool(same.suffix) == bool(edit.suffix) else edit)
        return edits

    def _stretches(self, old: Sequence[Edit]) -> Iterator[_Stretch]:
        """A stretch for each link between the old corrected view and the target, and each X."""
        spoken = [at for at, edit in enumerate(old) if edit.form]
        links = self._links([old[at] for at in spoken], range(len(self.target.words)))
        done = word = 0

        def extras(end: int) -> list[_Stretch]:
            return [
                _Stretch([old[at]], range(word, word), self._kind(old, at))
                for at in range(done, end)
            ]

        for link, fits in links:
            start = spoken[link.start] if link.start < len(spoken) else len(old)
            yield from extras(start)
            done, word = spoken[link.end - 1] + 1 if link.start < link.end else start, link.last
            kind = self._kind(old, start) if fits else CHANGED
            yield _Stretch(list(old[start:done]), range(link.first, word), kind)
        yield from extras(len(old))

    def _kind(self, old: Sequence[Edit], at: int) -> str:
        """An X or D does not stand by itself beside its opposite, or as the rest of the uneven
        replacement before it."""
        edit, around = old[at], old[max(0, at - 1) : at + 2]
        if edit.suffix not in ("X", "D"):
            return "marked" if edit.suffix else "plain"
        before = around[0]
        own, others = (
            (bare(edit.form), bare("".join(self._written(before))))
            if edit.form
            else (bare(self._written(edit)[0]), bare(before.form))
        )
        is_rest = before.suffix == "I" or (before.suffix in ("S", "W") and own in others)
        is_paired = {"X", "D"} <= {other.suffix for other in around}
        return "marked" if is_rest or is_paired else edit.suffix

    def _widened(self, stretches: list[_Stretch]) -> list[_Stretch]:
        """Join the stretches that differ, and reopen the marks beside them that they may undo:
        deleting a word and typing another is a replacement, whichever comes first."""
        runs = _joined(stretches)
        return _joined(
            run._replace(kind=CHANGED)
            if any(self._undoes(other, run) for other in runs[max(0, at - 1) : at + 2])
            else run
            for at, run in enumerate(runs)
        )

    def _undoes(self, change: _Stretch, run: _Stretch) -> bool:
        if change.kind != CHANGED:
            return False
        typed = [self.target.words[at] for at in change.words]
        written = [word for edit in change.edits for word in self._written(edit)]
        return (
            (run.kind == "X" and len(typed) > len(written))
            or (run.kind == "D" and len(typed) < len(written))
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
        is_joined = len(written) > len(typed) == 1
        if is_joined and are_morphemes(written, typed[0], self.scheme, self.knows):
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


def _joined(stretches: Iterable[_Stretch]) -> list[_Stretch]:
    """Neighbours of one kind as one."""
    runs = (list(run) for _, run in groupby(stretches, lambda stretch: stretch.kind))
    return [
        _Stretch(
            [edit for stretch in run for edit in stretch.edits],
            range(run[0].words.start, run[-1].words.stop),
            run[0].kind,
        )
        for run in runs
    ]
