"""Trees for tests: by hand, and generated."""

from hypothesis import strategies as st

from treebank.formats.ptb import parse_tree
from treebank.syntax.tree import ROOT, Tree, rewrite


def tree(brackets):
    """A tree from brackets in which a leaf can hold its correction: `(NN_S fiel→file)`."""

    def split(node):
        word, _, correction = (node.word or "").partition("→")
        return [node._replace(word=word, correction=correction) if correction else node]

    return rewrite(parse_tree(brackets), split)[0]


AWKWARD = [
    ":)",
    "(",
    "C:\\",
    "a_b",
    "10\u00a0000",
    "-LRB-",
    "-U00A0-",
    "x-LRB(",
    "-",
    "👍🏽",
    "{",
    "_S",
]
words = st.sampled_from(AWKWARD) | st.text("ab-()\\LRB_é", min_size=1, max_size=6)
leaves = st.builds(
    lambda tag, word: Tree(tag, word=word),
    st.sampled_from(["NN", "DT", "CLO-A_OBJ", "-LRB-", "."]),
    words,
)


def phrases(children):
    labels = st.sampled_from(["S", "NP", "NP-SBJ-1", "PP-DE_OBJ", "ADVP", "PRT"])
    return st.builds(
        lambda *parts: Tree(*parts), labels, st.lists(children, min_size=1, max_size=3).map(tuple)
    )


plain_trees = phrases(st.recursive(leaves, phrases, max_leaves=8)).map(
    lambda top: Tree(ROOT, (top,))
)


def toy_treebank(clause="CL", phrase="GN", noun="N"):
    """Sixty-four sentences of a made-up language, a tree a line."""
    names = ["bo", "ki", "mu", "ra", "zo", "fe", "lu", "pi"]
    return [
        f"(ROOT ({clause} ({phrase} ({noun} {one})) (V sees)"
        f" ({phrase} (D a) ({noun} {other})) (PU .)))"
        for one in names
        for other in names
    ]
