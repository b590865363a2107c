from dataclasses import replace

import pytest

from tests.trees import tree
from treebank.syntax import marks
from treebank.syntax.checks import check_all, check_submission
from treebank.syntax.scheme import shipped_scheme

EN = shipped_scheme("en")


def problems(inside, scheme=EN, check=check_all):
    marked = tree(f"(ROOT {inside})")
    return check(marked, " ".join(marks.tokens(marks.corrected(marked))), scheme)


@pytest.mark.parametrize(
    ("inside", "expected"),
    [
        ("(S (NP-SBJ-1 (NN a)) (VP (VBN b) (NP (-NONE- *-1))))", []),
        ("(VP (VP (VB a) (NP=1 (NN b))) (CC and) (VP (VB c) (NP=1 (NN d))))", []),
        ("(S (VP (VB a)) (PP (UH_X b)))", []),
        ("(S (NP (NN a)) (VP (NN b)))", [("no-head", "warning", 4)]),
        ("(NP (NP (NN a)))", [("repeated-label", "warning", 1)]),
        ("(NP (NN a)) (. .)", [("loose-top", "warning", 0)]),
        ("(NP-1 (NN a))", [("lone-index", "warning", 1)]),
        ("(NP (NN a) (-NONE- *T*-2))", [("lone-index", "warning", 3)]),
        ("(NP (NN a) (-NONE- *Q*))", [("unknown-empty-element", "error", 3)]),
        ("(VP (NN-ZZ a))", [("unknown-function", "error", 2), ("no-head", "warning", 1)]),
    ],
)
def test_each_problem_names_its_rule_and_node(inside, expected):
    assert [(found.rule, found.severity, found.node) for found in problems(inside)] == expected


def test_french_has_no_empty_elements_and_a_multiword_expression_can_be_a_head():
    french = shipped_scheme("fr")
    (found,) = problems("(PP (P+ (P à) (NC côté)) (NP (-NONE- *)))", french)
    assert found.rule == "unknown-empty-element"


def test_a_scheme_learns_a_treebank_s_empty_elements():
    inside = "(NP (NN a) (-NONE- *Q*))"
    assert problems(inside, EN.covering([tree(inside)])) == []


def test_a_key_outlasts_edits_elsewhere():
    (before,) = problems("(S (NN a) (VP (NN b)))")
    (after,) = problems("(S (NP (DT_D the) (NN a)) (VP (NN b)))")
    assert before.node != after.node
    assert before.key == after.key


def test_a_scheme_sets_severities_but_cannot_let_faulty_marks_through():
    inside = "(VP (ZZ a) (NN_W b→b))"
    lenient = replace(EN, checks={"unknown-tag": "off", "same-correction": "off"})
    strict = replace(EN, checks={"unknown-tag": "warning", "no-head": "error"})
    assert [found.rule for found in problems(inside, lenient)] == ["same-correction", "no-head"]
    errors = problems(inside, strict, check_submission)
    assert [found.rule for found in errors] == ["no-head", "same-correction"]


@pytest.mark.parametrize(
    ("inside", "label"), [("(NP (NC_M a)) (PONCT .)", "SENT"), ("(NP (NN_M a)) (. .)", "S")]
)
def test_a_stray_m_gathers_the_sentence_under_its_language_s_label(inside, label):
    (top,) = tree(f"(ROOT {inside})").children
    assert (top.label, top.suffix) == (label, "M")
