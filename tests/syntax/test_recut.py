from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.trees import phrases, tree
from treebank.syntax import marks
from treebank.syntax.checks import check_submission
from treebank.syntax.errors import InputError
from treebank.syntax.recut import join, retokenise, split, split_text
from treebank.syntax.scheme import shipped_scheme
from treebank.syntax.tree import ROOT, Tree, rewrite

words = st.text("abA.", min_size=1, max_size=3)


@st.composite
def marked_leaves(draw):
    word, suffix = draw(words), draw(st.sampled_from(["", "", "", *"DXSWIB", "empty"]))
    if suffix == "empty":
        return Tree("-NONE-", word="*")
    if suffix == "B":
        pieces = Tree("NN", (), word, "B", draw(words)), Tree("NN", (), draw(words), "B")
        return Tree("pieces", pieces)
    correction = draw(words.filter(word.__ne__)) if suffix in marks.SUBSTITUTIONS else None
    return Tree("NN", (), word, suffix, correction)


def whole(top, merged):
    (top,) = rewrite(top, lambda node: node.children if node.label == "pieces" else [node])
    return Tree(ROOT, (top._replace(suffix="M" * merged),))


tops = phrases(st.recursive(marked_leaves(), phrases, max_leaves=8))
trees = st.builds(whole, tops, st.booleans()).filter(marks.tokens)


def meant(one):
    return " ".join(marks.tokens(marks.corrected(one)))


def faults(one, corrected_text):
    found = check_submission(one, corrected_text, shipped_scheme("en"))
    return [problem for problem in found if not problem.rule.startswith("unknown-")]


@given(trees, st.data())
def test_any_tokens_give_a_tree_that_can_be_submitted_with_the_same_correction(before, data):
    text = "".join(marks.tokens(before))
    cuts = data.draw(st.sets(st.integers(0, len(text)))) | {0, len(text)}
    tokens = [text[a:b] for a, b in pairwise(sorted(cuts))]
    after = retokenise(before, tokens)
    assert marks.tokens(after) == tokens
    assert faults(after, meant(before)) == []
    assert after.words().count("*") == before.words().count("*")
    assert retokenise(before, marks.tokens(before)) == before


@given(trees.filter(lambda one: len(marks.tokens(one)) > 1), st.data())
def test_halves_can_be_submitted_and_so_can_their_join(before, data):
    tokens = marks.tokens(before)
    count = data.draw(st.integers(1, len(tokens) - 1))
    halves = split(before, count)
    assert [marks.tokens(half) for half in halves] == [tokens[:count], tokens[count:]]
    for half, text in zip(halves, split_text(meant(before), *halves), strict=True):
        assert faults(half, text) == []
    assert marks.tokens(join(*halves)) == tokens
    assert faults(join(*halves), meant(before)) == []


@pytest.mark.parametrize(
    "before, tokens, after",
    [
        ("(NP (NN e) (HYPH -) (NNS mails))", "e-mails", "(NP (NNS e-mails))"),
        ("(NP (NP (NN wi)) (ADJP (JJ fi)))", "wifi", "(NP (NN wifi))"),
        ("(NP (DT a) (NN_S fiel.→file.))", "a fiel .", "(NP (DT a) (NN_S fiel→file) (NN .))"),
        ("(NP (NN_C e→E) (NN mail))", "email", "(NP (NN_C email→Email))"),
        ("(S (PRP_S alot→a) (NP (NN_D lot)))", "a lot", "(S (PRP a) (NP (NN lot)))"),
        ("(NP (NN_B log→login) (NN_B in))", "login", "(NP (NN login))"),
        ("(NP (NN_B lo→login) (NN_B gin))", "log in", "(NP (NN_B log→login) (NN_B in))"),
        ("(NP (DT a) (NN_X bc))", "a b c", "(NP (DT a) (NN_X b) (NN_X c))"),
        ("(NP (NN_S fiel) (NN s))", "fiels", "(NP (NN_S fiels))"),
    ],
)
def test_retokenising(before, tokens, after):
    assert retokenise(tree(f"(ROOT {before})"), tokens.split()) == tree(f"(ROOT {after})")


def test_merged_sentences_come_apart_as_they_were_gathered():
    merged = tree(
        "(ROOT (S_M (S (NP (PRP I)) (VP (VBD ran))) (._D .) (SQ (MD can) (PRP_I u→you))))"
    )
    halves = split(merged, 2)
    assert halves == (
        tree("(ROOT (S (NP (PRP I)) (VP (VBD ran)) (._D .)))"),
        tree("(ROOT (SQ (MD can) (PRP_I u→you)))"),
    )
    assert split_text("I ran. can you", *halves) == ("I ran.", "can you")
    assert split_text("I ran far. can you", *halves) == ("I ran far.", "can you")


def test_other_characters_are_refused():
    with pytest.raises(InputError, match="must spell"):
        retokenise(tree("(ROOT (NN ab))"), ["a", "c"])
