from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from parsing.engine.training import english, french
from parsing.engine.training.conventions import to_penn
from parsing.engine.training.noise import add_noise
from tests.trees import plain_trees, tree
from treebank.formats.ptb import write_tree


@pytest.mark.parametrize(
    ("masc", "ours"),
    [
        (
            "(S (CODE <p>) (NP-SBJ (-NONE- *)) (VP (VB go) (EDITED (VB g))) (SU /))",
            "(S (VP (VB go)))",
        ),
        (
            "(NP (CODE <bracket>) (CD 9$$11) (POS RSQUOs) (CODE <$$bracket>))",
            "(NP (-LRB- [) (CD 9/11) (POS 's) (-RRB- ]))",
        ),
        ('(S (" ") (REF (NP (UH O_K))) (, --) (" "))', "(S (`` \") (NP (UH OK)) (: --) ('' \"))"),
        (
            "(NP (NP (NN a) (CODE -LRB-)) (PRN (NN b)) (CODE -RRB-))",
            "(NP (NP (NN a)) (PRN (-LRB- -LRB-) (NN b) (-RRB- -RRB-)))",
        ),
        ("(UCP (S (VB go)) (NP (NN now)))", "(S (S (VB go)) (NP (NN now)))"),
        ("(ADJP (ADJP (JJ sure)) (PP (IN of)))", "(ADJP (JJ sure) (PP (IN of)))"),
        ("(ADJP (ADJP (JJR more)) (PP (IN than)))", "(ADJP (ADJP (JJR more)) (PP (IN than)))"),
        (
            "(NP (QP (NNS lots) (IN of)) (NN time))",
            "(NP (NP (NNS lots)) (PP (IN of) (NP (NN time))))",
        ),
        ("(NP (NP (NN fact)) (SBAR (IN that)))", "(NP (NN fact) (SBAR (IN that)))"),
        ("(VP (CONJP (CC and) (RB then)) (VB go))", "(VP (CC and) (ADVP (RB then)) (VB go))"),
    ],
)
def test_masc_is_cleaned(masc, ours):
    assert (
        write_tree(to_penn(english.gather_brackets(english.clean(tree(masc))))) == f"(ROOT {ours})"
    )


def test_french_units_become_subtrees():
    units = tree("(SENT (ADV au_moins) (DET 19_000) (ADV aujourd'_hui))")
    split = french.split_units(units, {"au": "P+D", "moins": "ADV"})
    assert (
        write_tree(split)
        == "(SENT (ADV+ (P+D au) (ADV moins)) (DET+ (DET 19) (DET 000)) (ADV aujourd'hui))"
    )


@given(plain_trees, st.integers(0, 1000))
def test_noise_changes_words_and_not_phrases(some, seed):
    noisy = add_noise(some, Random(seed), emoticon_tag="NFP", link_tag="ADD")
    phrases = [[node.label for node in one.nodes() if node.children] for one in (some, noisy)]
    assert phrases[0] == phrases[1] and all(noisy.words())


def test_held_out_documents_share_no_sentence_with_training(corpora):
    parts = {
        name: {tuple(one.words()) for one in trees} for name, trees in english.masc(corpora).items()
    }
    assert len(parts["dev"]) > 500 and len(parts["test"]) > 500
    assert not parts["train"] & (parts["dev"] | parts["test"])
