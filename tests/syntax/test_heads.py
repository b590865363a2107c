import pytest

from treebank.syntax.heads import head_index
from treebank.syntax.scheme import shipped_scheme


@pytest.mark.parametrize(
    ("language", "label", "children", "head"),
    [
        ("en", "S-TPC-1", "NP-SBJ ADVP VP .", 2),
        ("en", "VP", "VB NP MD", 2),  # the order of the categories counts, not of the children
        ("en", "NP", "NP , NP", 0),
        ("en", "NP", "DT NN POS", 2),
        ("en", "NP", "DT NNS NML", 2),
        ("en", "NP", "NN , CC NN", 0),
        ("en", "FRAG", "NP PP .", 1),
        ("en", "INTJ", "`` UH UH", 1),
        ("fr", "VN", "CLS V ADV VPP", 3),
        ("fr", "PP-MOD", "ADV P+ NP", 1),
        ("und", "A", "B C", 0),
    ],
)
def test_the_scheme_names_the_head(language, label, children, head):
    assert head_index(label, children.split(), shipped_scheme(language)) == head
