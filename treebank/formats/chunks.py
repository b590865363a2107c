"""CoNLL-2000 chunks. A chunk is a minimal phrase: one with no other phrase inside it."""

from treebank.formats.escapes import unspaced
from treebank.syntax.tree import EMPTY_TAG, WRAPPERS, Tree, category


def chunk_tags(tree: Tree) -> list[tuple[Tree, str]]:
    """Each leaf but the empty elements, with its tag: `B-NP`, `I-NP` or `O`."""
    if tree.word is not None:
        return [] if tree.label == EMPTY_TAG else [(tree, "O")]
    tagged: list[tuple[Tree, str]] = []
    minimal = tree.label not in WRAPPERS
    for child in tree.children:
        if child.word is None:
            inner = chunk_tags(child)
            minimal = minimal and not inner
            tagged += inner
        elif child.label != EMPTY_TAG:
            tagged.append((child, "O"))
    if not minimal:
        return tagged
    name = category(tree.label)
    return [(leaf, f"{'I' if at else 'B'}-{name}") for at, (leaf, _) in enumerate(tagged)]


def write_sentence(tree: Tree) -> str:
    return "".join(
        f"{unspaced(str(word))} {category(label)}{'_' * bool(suffix)}{suffix} {chunk}\n"
        for (label, _, word, suffix, _), chunk in chunk_tags(tree)
    )
