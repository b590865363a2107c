import pytest

from annotation.models import Annotation
from parsing.models import ParserModel
from tests.trees import tree
from tests.web.helpers import MARKED
from treebank.formats.jsonl import from_data, to_data
from treebank.formats.ptb import write_tree

PLAIN = "(ROOT (S (NP (PRP She)) (VP (VBD opened) (NP (NN fiel))) (. .)))"
FLAT = "(ROOT (X (PRP She) (VBD opened) (NN fiel) (. .)))"


@pytest.fixture
def ask(cast, sentences):
    def post(question, brackets, text, **fields):
        body = {"tree": to_data(tree(brackets)), "corrected_text": text, **fields}
        return cast.primary.post(f"/api/sentences/{sentences[0].pk}/{question}/", body)

    return post


def test_typing_a_correction_proposes_marks_and_stores_nothing(ask):
    answer = ask("proposal", PLAIN, "She opened the file.").json()
    assert answer == {"tree": to_data(tree(MARKED)), "reparsed": False, "hints": []}
    assert not Annotation.objects.exists()


@pytest.mark.parametrize(("reparse", "top"), [(True, "(ROOT (S (NP"), (False, "(ROOT (X (PRP")])
def test_brackets_are_replaced_only_on_request(ask, reparse, top):
    answer = ask("proposal", FLAT, "She opened the file.", reparse=reparse).json()
    assert write_tree(from_data(answer["tree"])).startswith(top)


def test_an_imported_tree_is_never_replaced(ask, sentences):
    sentences[0].parses.create(parser="imported", tree=tree(FLAT))
    answer = ask("proposal", FLAT, "She opened the file.", reparse=True).json()
    assert (answer["reparsed"], answer["tree"]["children"][0]["label"]) == (False, "X")


def test_hints_count_code_points(ask):
    (hint,) = ask("proposal", PLAIN, "😀 She opened the fiel.").json()["hints"]
    assert (hint["start"], hint["end"], hint["suffix"]) == (17, 21, "S")
    assert "file" in hint["corrections"]


def test_advice_is_about_the_sentence_s_own_tokens(ask):
    advice = ask("advice", MARKED, "She opened a file.").json()
    likeliest = {(start, end): chains[0] for start, end, chains in advice["spans"]}
    assert len(likeliest) == 10
    assert likeliest[2, 3] == [["NP"], pytest.approx(1, abs=0.1)]
    assert [tags[0][0] for tags in advice["tags"]] == ["PRP", "VBD", "NN", "."]
    best = [[0, 4, ["S"]], [0, 1, ["NP"]], [1, 3, ["VP"]], [2, 3, ["NP"]]]
    assert advice["readings"][0]["brackets"] == best
    assert [problem["rule"] for problem in advice["problems"]] == ["text-mismatch"]


def test_without_a_parser_the_rest_still_works(ask, project):
    project.parsers.create(
        kind=ParserModel.Kind.NAMED, source="/gone", ready=True, activated="2100-01-01T00:00Z"
    )
    advice = ask("advice", PLAIN, "She opened fiel.").json()
    assert advice["spans"] == advice["tags"] == advice["readings"] == []
    assert len(advice["hints"]) == 1
    proposed = from_data(
        ask("proposal", PLAIN, "She opened the file.", reparse=True).json()["tree"]
    )
    assert [leaf.suffix for leaf in proposed.leaves()] == ["", "", "D", "S", ""]


@pytest.mark.parametrize(
    ("brackets", "text", "cause"),
    [("(ROOT (NN other))", "other", "changes the sentence"), (PLAIN, "a " * 1001, "1,001 tokens")],
)
def test_bad_questions_are_refused(ask, brackets, text, cause):
    response = ask("proposal", brackets, text)
    assert response.status_code == 400
    assert cause in response.json()["detail"]
