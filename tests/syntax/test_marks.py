import pytest

from tests.trees import tree
from treebank.formats.ptb import write_tree
from treebank.syntax import marks
from treebank.syntax.checks import check_draft, check_submission
from treebank.syntax.errors import InputError
from treebank.syntax.scheme import shipped_scheme


@pytest.mark.parametrize(
    ("marked", "original", "corrected"),
    [
        ("(NP (DT_D the) (NN file))", "(NP (NN file))", "(NP (DT the) (NN file))"),
        ("(NP (DT a) (DT_X a) (NN b))", "(NP (DT a) (DT a) (NN b))", "(NP (DT a) (NN b))"),
        ("(NP (NN_S fiel→file))", "(NP (NN fiel))", "(NP (NN file))"),
        (
            "(NP (NN_B a→ab) (NN_B b) (NN_B c→cd) (NN_B d))",
            "(NP (NN a) (NN b) (NN c) (NN d))",
            "(NP (NN ab) (NN cd))",
        ),
        (
            "(S_M (S (VB go)) (S (VB run)))",
            "(S (S (VB go)) (S (VB run)))",
            "(S (S (VB go)) (S (VB run)))",
        ),
        ("(S (NP (PRP_D I)) (VP (VB go)))", "(S (VP (VB go)))", "(S (NP (PRP I)) (VP (VB go)))"),
        ("(NP (NP (NN a)) (PP (IN_X of)))", "(NP (NP (NN a)) (PP (IN of)))", "(NP (NN a))"),
        ("(NP (NP (NN_C a→A)))", "(NP (NP (NN a)))", "(NP (NP (NN A)))"),
        ("(VN (CLO-A_OBJ_W y→lui))", "(VN (CLO-A_OBJ y))", "(VN (CLO-A_OBJ lui))"),
    ],
)
def test_views(marked, original, corrected):
    assert write_tree(marks.original(tree(marked))) == original
    assert write_tree(marks.corrected(tree(marked))) == corrected


def test_a_sentence_that_is_all_extraneous_has_no_corrected_view():
    assert marks.corrected(tree("(ROOT (S (NP (-NONE- *)) (UH_X lol)))")) is None


def test_the_corrected_view_needs_corrected_forms():
    with pytest.raises(InputError, match=r"“fiel” is marked S.*--corrected"):
        marks.corrected(tree("(NP (NN_S fiel))"))


def test_marks_are_placed_by_source_tokens():
    marked = tree("(ROOT (S_M (DT_D a) (-NONE- *) (NN_S b) (DT_D c) (NN_X d)))")
    assert set(marks.placed_marks(marked)) == {("M", 0), ("D", 0), ("S", 0), ("D", 1), ("X", 1)}


@pytest.mark.parametrize(
    ("inside", "text", "rules"),
    [
        ("(NP-SBJ-1 (DT_D the) (NN_S fiel→file))", " the  fi le", []),
        ("(NP (UH_X lol))", "", []),
        ("(NQ (NN a))", "a", ["unknown-label"]),
        ("(NP-ZZZ (NN a))", "a", ["unknown-function"]),
        ("(NP (NP a))", "a", ["unknown-tag"]),
        ("(NP (NN_W a))", "b", ["no-correction"]),
        ("(NP (NN_W a→a))", "a", ["same-correction"]),
        ("(NP (NN_I a→b-U0020-c))", "b c", ["long-correction"]),
        ("(NP (NP (NN_B a→ab)) (NN_B b))", "ab", ["lone-piece", "lone-piece"]),
        ("(NP (NN_D a-U0020-b) (NN c))", "a b c", ["long-correction"]),
        ("(NP (NN_C a→B))", "B", ["not-capitals"]),
        ("(NP (NN_B a) (NN_B b))", "ab", ["no-correction"]),
        ("(NP (NN_B a→ab) (JJ_B b))", "ab", ["piece-tags"]),
        ("(NP (NN a) (-NONE-_X *))", "a", ["marked-empty"]),
        ("(NP (NN a))", "A", ["text-mismatch"]),
    ],
)
def test_submission_checks(inside, text, rules):
    problems = check_submission(tree(f"(ROOT {inside})"), text, shipped_scheme("en"))
    assert [problem.rule for problem in problems] == rules


def test_a_mismatch_says_where():
    marked = tree("(ROOT (NP (DT the) (JJ big) (JJ old) (NN fiel) (. .)))")
    (problem,) = check_submission(marked, "the big old file.", shipped_scheme("en"))
    assert (
        problem.message == "The marks give “old fiel .” where the corrected text has “old file.”."
    )


def test_french_multiword_labels_are_known():
    marked = tree("(ROOT (SENT (ADV+ (P à) (ADV peu) (ADV près)) (VN (CLO-A_OBJ y))))")
    assert check_submission(marked, "à peu près y", shipped_scheme("fr")) == []


@pytest.mark.parametrize("tokens", [["a"], ["a", "B"], ["a", "b", "c"]])
def test_a_draft_must_keep_the_tokens(tokens):
    marked = tree("(ROOT (NP (NN a) (DT_D x) (NN_X b)))")
    assert check_draft(marked, "", ["a", "b"]) == []
    assert [problem.rule for problem in check_draft(marked, "", tokens)] == ["tokens-changed"]
