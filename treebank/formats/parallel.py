"""Recovers the corrected forms of a marked tree from its line of corrected text."""

from collections.abc import Sequence
from difflib import SequenceMatcher
from itertools import accumulate

from treebank.syntax.errors import InputError
from treebank.syntax.marks import SUBSTITUTIONS, corrected
from treebank.syntax.tree import EMPTY_TAG, Tree, rewrite

_LONGEST = 100  # characters by which a corrected form may outgrow its word


def lacks_forms(tree: Tree) -> bool:
    """Has it marks without their corrected forms, as a tree from a bracket file may?"""
    try:
        corrected(tree)
    except InputError:
        return True
    return False


def with_corrections(tree: Tree, corrected_text: str, corrected_tokens: Sequence[str]) -> Tree:
    """Share out the text among the leaves, so that the corrected view spells it.

    Unmarked and D leaves take their own spelling. Where that leaves a choice, as with two marked
    leaves and no space between their corrections, forms that end where the tokeniser's
    `corrected_tokens` do win, and then those most like the originals.
    """
    text = "".join(corrected_text.split())
    piece_at = [number for number, piece in enumerate(corrected_text.split()) for _ in piece]
    token_ends = set(accumulate(map(len, corrected_tokens)))
    leaves = tree.leaves()
    follows_piece = {
        id(leaf)
        for node in tree.nodes()
        for before, leaf in zip(node.children, node.children[1:], strict=False)
        if before.suffix == leaf.suffix == "B"
    }
    # best[k] maps a place in the text to the cheapest way for the first k leaves to reach it.
    best: list[dict[int, tuple[float, dict[int, str]]]] = [{} for _ in range(len(leaves) + 1)]
    best[0][0] = 0.0, {}
    for at, leaf in enumerate(leaves):
        for place, (cost, forms) in best[at].items():
            options: list[tuple[int, int, float, dict[int, str]]] = []
            if leaf.suffix == "X" or leaf.label == EMPTY_TAG:
                options.append((at + 1, place, cost, forms))
            elif leaf.suffix in ("", "D"):
                spelling = "".join(str(leaf.word).split())
                if text.startswith(spelling, place):
                    options.append((at + 1, place + len(spelling), cost, forms))
            elif place < len(text):
                for after in _group_ends(leaves, at, follows_piece):
                    written = "".join(str(piece.word) for piece in leaves[at:after])
                    for end in range(
                        place + 1, min(len(text), place + len(written) + _LONGEST) + 1
                    ):
                        form, spaces = text[place:end], piece_at[end - 1] - piece_at[place]
                        # Only a word that is being joined up may still have its space in the text.
                        if spaces > after - at or (
                            spaces and leaf.suffix != "B" and not form.startswith(written)
                        ):
                            break
                        price = (
                            _unlikeness(written, form, leaf.suffix)
                            + (end not in token_ends)
                            + 2 * spaces
                        )
                        options.append((after, end, cost + price, forms | {id(leaf): form}))
            for after, end, total, chosen in options:
                if end not in best[after] or total < best[after][end][0]:
                    best[after][end] = total, chosen
    if len(text) not in best[-1]:
        raise InputError("the corrected text does not fit the tree’s words and marks")
    forms = best[-1][len(text)][1]
    return rewrite(tree, lambda node: [node._replace(correction=forms.get(id(node)))])[0]


def _group_ends(leaves: list[Tree], start: int, follows_piece: set[int]) -> range:
    """Where the leaves that share one corrected form may end. A run of B may be several tokens."""
    end = start + 1
    if leaves[start].suffix not in SUBSTITUTIONS:
        while end < len(leaves) and id(leaves[end]) in follows_piece:
            end += 1
    return range(min(start + 2, end), end + 1)


def _unlikeness(written: str, form: str, suffix: str) -> float:
    if form == written and suffix != "B":
        return 10
    distance = 1 - SequenceMatcher(None, written.casefold(), form.casefold()).ratio()
    return distance * (10 if suffix == "C" else 1)
