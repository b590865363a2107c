import json
import re

import pytest

TWO = "(ROOT (S (NP (NN a)) (VP (VB b))))\n(ROOT (NP (NN c) (: -) (NN d)))\n"


def sentence_rows(report):
    return [
        row for line in report.splitlines() if len(row := line.split()) == 12 and row[0].isdigit()
    ]


def summary(report):
    return re.findall(r"^(\w.*?) *= +([\d.]+)$", report, re.MULTILINE)


@pytest.mark.parametrize(
    ("gold", "test", "parameters", "theirs"),
    [
        (
            "evalb/sample/sample.gld",
            "evalb/sample/sample.tst",
            "sample/sample.prm",
            "evalb/sample/sample.rsl",
        ),
        ("evalb/bug/bug.gld", "evalb/bug/bug.tst", "new.prm", "evalb/bug/bug.rsl-new"),
        *(
            ("mctb/forum.cleaned.txt", path, parameters, path + ".rsl")
            for path in (
                "mctb/parser-output/mctb_forum.inorder",
                "mctb/parser-output/mctb_forum.inorder_bert",
            )
            for parameters in ("COLLINS.prm", None)
        ),
    ],
)
def test_reports_match_evalb_sentence_by_sentence(
    treemend, corpora, gold, test, parameters, theirs
):
    options = ["--params", corpora / "evalb" / parameters] if parameters else []
    ours = treemend("score", corpora / gold, corpora / test, *options).output
    expected = (corpora / theirs).read_text()
    assert sentence_rows(ours) == sentence_rows(expected) != []
    assert [line for line in summary(ours) if line in summary(expected)] == summary(expected)


def test_disagreement_on_punctuation_is_scored_unless_evalb_is_asked_for(treemend):
    files = {"g": TWO, "t": TWO.replace("(NP (NN c) (: -)", "(VP (NN c) (HYPH -)")}
    ours = json.loads(treemend("score", "g", "t", "--json", **files).output)
    assert (ours["f1"], ours["sentences"]) == (75, 2)
    evalb = json.loads(
        treemend("score", "g", "t", "--json", "--params", "p", p="DELETE_LABEL :").output
    )
    assert (evalb["f1"], evalb["sentences"], evalb["errors"]) == (100, 1, 1)


def test_what_cannot_be_scored_is_named(treemend):
    report = treemend(
        "score", "g", "t", g=TWO * 2, t=TWO.replace("NN a", "NN z") + "\n" + TWO.split("\n")[1]
    ).output
    assert "Not scored: sentence 1: the words differ: “a” against “z”" in report
    assert "Not scored: sentence 3: there is no test tree" in report


def test_layout_and_marks_make_no_difference(treemend):
    marked = "\ufeff( (S_M (NP (DT_D the)\r\n (NN_S a))\r\n (VP (VB b))))\r\n\r\n"
    marked += "(NP (NN c) (: -) (NN d))"
    result = json.loads(treemend("score", "g", "t", "--json", g=marked, t=TWO).output)
    assert (result["f1"], result["precision"], result["recall"], result["sentences"]) == (
        100,
        100,
        100,
        2,
    )


@pytest.mark.parametrize(
    ("test", "message"),
    [
        (TWO * 2, "g has 2 trees, but t has 4"),
        (TWO[:-3], "t, line 2: the tree that starts here lacks"),
        ("(X y)\n(X z)", "no sentence can be scored"),
        ("", "t: it is empty"),
    ],
)
def test_bad_input_prints_no_score(treemend, test, message):
    output, error = treemend("score", "g", "t", g=TWO, t=test)
    assert output == ""
    assert message in error


@pytest.mark.parametrize("test", ["(A (X a))\n\n(A (X c))\n", "(A (X a))\n(A (X b))\n\n"])
def test_a_blank_line_is_a_sentence_without_a_tree(treemend, test):
    gold = "(A (X a))\n(A (X b))\n(A (X c))\n"
    result = json.loads(treemend("score", "g", "t", "--json", g=gold, t=test).output)
    assert (result["sentences"], result["skipped"]) == (2, 1)
