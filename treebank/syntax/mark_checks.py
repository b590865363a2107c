"""Checks on error marks, without which the corrected view could not be made."""

from collections.abc import Iterator, Sequence
from os.path import commonprefix
from unicodedata import normalize

from treebank.syntax import marks
from treebank.syntax.problems import Problem, Spot
from treebank.syntax.tree import EMPTY_TAG, Tree


def misplaced_merge(spots: Sequence[Spot]) -> Iterator[Problem]:
    on_top = len(spots[0].node.children) == 1
    for spot in spots:
        if spot.node.suffix == "M" and not (on_top and spot.number == 1):
            message = "M belongs on the one phrase that covers the sentence."
            yield spot.problem("misplaced-merge", message)


def corrections(spots: Sequence[Spot]) -> Iterator[Problem]:
    for spot in spots:
        leaf = spot.node
        if leaf.word is None or not leaf.suffix:
            continue
        named = f"“{leaf.word}” is marked {leaf.suffix}"
        if leaf.label == EMPTY_TAG:
            yield spot.problem("marked-empty", f"{named}, but an empty element takes no mark.")
        elif any(map(str.isspace, leaf.word if leaf.suffix == "D" else leaf.correction or "")):
            advice = "Give the first, and insert the others as missing tokens (D)."
            yield spot.problem("long-correction", f"{named} with several words. {advice}")
        elif leaf.suffix in marks.SUBSTITUTIONS and not leaf.correction:
            yield spot.problem("no-correction", f"{named} but has no corrected form.")
        elif leaf.suffix in marks.SUBSTITUTIONS and leaf.correction == leaf.word:
            yield spot.problem("same-correction", f"{named} but its correction is the same.")
        elif leaf.suffix == "C" and str(leaf.correction).casefold() != leaf.word.casefold():
            yield spot.problem("not-capitals", f"{named}, but more than its capitals change.")


def broken_tokens(spots: Sequence[Spot]) -> Iterator[Problem]:
    groups: list[list[Spot]] = []
    for spot in spots:
        if marks.continues_group(spot.node, spot.sister):
            groups[-1].append(spot)
        elif spot.node.suffix == "B":
            groups.append([spot])
    for first, *others in groups:
        named = f"“{first.node.word}” is marked B"
        if not others:
            yield first.problem("lone-piece", f"{named}, but no other piece stands beside it.")
        elif not first.node.correction:
            yield first.problem("no-correction", f"{named} but has no corrected form.")
        elif any(piece.node.label != first.node.label for piece in others):
            yield first.problem("piece-tags", f"{named}: its pieces need the same POS tag.")


def spelling_out(tree: Tree, corrected_text: str) -> Iterator[Problem]:
    sides = [marks.tokens(marks.corrected(tree)), corrected_text.split()]
    spelled = [normalize("NFC", "".join("".join(words).split())) for words in sides]
    if spelled[0] != spelled[1]:
        same = len(commonprefix(spelled))  # noqa: RUF071
        by_marks, typed = (_words_around(words, same) for words in sides)
        message = f"The marks give “{by_marks}” where the corrected text has “{typed}”."
        yield Problem("text-mismatch", message, key="text-mismatch")


def _words_around(words: Sequence[str], characters: int) -> str:
    at = 0
    while at < len(words) - 1 and characters >= len(words[at]):
        characters -= len(words[at])
        at += 1
    return " ".join(words[max(0, at - 1) : at + 2])
