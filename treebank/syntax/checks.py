"""Named checks on an annotation."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest
from os.path import commonprefix
from typing import NamedTuple

from treebank.syntax import marks
from treebank.syntax.scheme import Scheme
from treebank.syntax.tree import EMPTY_TAG, MAX_TOKENS, ROOT, Tree

MAX_ADDED = 100_000  # characters


class Problem(NamedTuple):
    rule: str
    message: str
    leaf: int | None = None  # counted among all leaves, from 0


def check_draft(tree: Tree, corrected_text: str, tokens: Sequence[str]) -> list[Problem]:
    """What even a draft must meet: it is a tree over this sentence."""
    if len(tree.leaves()) > 2 * MAX_TOKENS or len(tree.nodes()) > 10 * MAX_TOKENS:
        limits = f"{2 * MAX_TOKENS:,} leaves or {10 * MAX_TOKENS:,} nodes"
        return [Problem("too-large", f"The tree is past the limit of {limits}.")]
    typed = len(corrected_text) + sum(
        len(leaf.correction or str(leaf.word)) for leaf in tree.leaves()
    )
    if typed > 4 * sum(map(len, tokens)) + MAX_ADDED:
        return [Problem("too-large", "The correction is far longer than the sentence.")]
    if tree.label != ROOT or tree.suffix or not all(node.label for node in tree.nodes()):
        return [Problem("unlabelled", "The top node must be ROOT, and each node needs a label.")]
    for number, (found, wanted) in enumerate(zip_longest(marks.tokens(tree), tokens), 1):
        if found != wanted:
            has, should = (f"“{word}”" if word else "nothing" for word in (found, wanted))
            message = (
                f"The tree changes the sentence’s tokens: as token {number} it has {has}, where the"
                f" sentence has {should}. Mark an error with a suffix instead."
            )
            return [Problem("tokens-changed", message)]
    return []


def check_submission(tree: Tree, corrected_text: str, scheme: Scheme) -> list[Problem]:
    """What a finished annotation must meet besides."""
    problems = [*_unknown_labels(tree, scheme), *_misplaced_merge(tree)]
    faulty_marks = [*_corrections(tree), *_broken_tokens(tree)]
    return problems + (faulty_marks or list(_spelling_out(tree, corrected_text)))


def _unknown_labels(tree: Tree, scheme: Scheme) -> Iterator[Problem]:
    leaf = 0
    for node in tree.nodes()[1:]:
        if node.word is None:
            if not scheme.knows_label(node.label):
                yield Problem("unknown-label", f"“{node.label}” is not a phrase label.", leaf)
            continue
        if node.label != EMPTY_TAG and not scheme.knows_tag(node.label):
            yield Problem(
                "unknown-tag", f"“{node.label}”, on “{node.word}”, is not a POS tag.", leaf
            )
        leaf += 1


def _misplaced_merge(tree: Tree) -> Iterator[Problem]:
    top = tree.children[0] if len(tree.children) == 1 else None
    if any(node.suffix == "M" and node is not top for node in tree.nodes()):
        yield Problem("misplaced-merge", "M belongs on the one phrase that covers the sentence.")


def _corrections(tree: Tree) -> Iterator[Problem]:
    for at, leaf in enumerate(tree.leaves()):
        named = f"“{leaf.word}” is marked {leaf.suffix}"
        if leaf.suffix and leaf.label == EMPTY_TAG:
            yield Problem("marked-empty", f"{named}, but an empty element takes no mark.", at)
        elif any(map(str.isspace, str(leaf.word) if leaf.suffix == "D" else leaf.correction or "")):
            advice = "Give the first, and insert the others as missing tokens (D)."
            yield Problem("long-correction", f"{named} with several words. {advice}", at)
        elif leaf.suffix in marks.SUBSTITUTIONS and not leaf.correction:
            yield Problem("no-correction", f"{named} but has no corrected form.", at)
        elif leaf.suffix in marks.SUBSTITUTIONS and leaf.correction == leaf.word:
            yield Problem("same-correction", f"{named} but its correction is the same.", at)
        elif leaf.suffix == "C" and str(leaf.correction).casefold() != str(leaf.word).casefold():
            yield Problem("not-capitals", f"{named}, but more than its capitals change.", at)


def _broken_tokens(tree: Tree) -> Iterator[Problem]:
    places = {id(leaf): at for at, leaf in enumerate(tree.leaves())}
    for phrase in tree.nodes():
        groups: list[list[Tree]] = []
        for before, child in zip((None, *phrase.children), phrase.children, strict=False):
            if marks.continues_group(child, before):
                groups[-1].append(child)
            elif child.suffix == "B":
                groups.append([child])
        for first, *others in groups:
            named, at = f"“{first.word}” is marked B", places[id(first)]
            if not others:
                yield Problem("lone-piece", f"{named}, but no other piece stands beside it.", at)
            elif not first.correction:
                yield Problem("no-correction", f"{named} but has no corrected form.", at)
            elif any(piece.label != first.label for piece in others):
                yield Problem("piece-tags", f"{named}: its pieces need the same POS tag.", at)


def _spelling_out(tree: Tree, corrected_text: str) -> Iterator[Problem]:
    sides = [marks.tokens(marks.corrected(tree)), corrected_text.split()]
    spelled = ["".join("".join(words).split()) for words in sides]
    if spelled[0] != spelled[1]:
        same = len(commonprefix(spelled))  # noqa: RUF071
        by_marks, typed = (_words_around(words, same) for words in sides)
        message = f"The marks give “{by_marks}” where the corrected text has “{typed}”."
        yield Problem("text-mismatch", message)


def _words_around(words: Sequence[str], characters: int) -> str:
    at = 0
    while at < len(words) - 1 and characters >= len(words[at]):
        characters -= len(words[at])
        at += 1
    return " ".join(words[max(0, at - 1) : at + 2])
