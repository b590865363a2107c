import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from parsing.engine.loading import load_parser
from scores import scoring
from tests.trees import tree
from tests.web.helpers import MARKED, OTHER, run_jobs, save, submit
from treebank.syntax import marks
from treebank.syntax.parseval import Rules, score


@pytest.fixture
def figures(cast, project):
    def fetch():
        run_jobs()
        assert cast.lead.get(project.pages).status_code == 200
        return cast.lead.get(project.api + "dashboard/").json()

    return fetch


def counted(figures):
    return {row["suffix"]: row["count"] for row in figures["suffixes"] if row["count"]}


def test_no_shared_sentence_reads_no_overlap(cast, project, sentences, figures):
    submit(cast.primary, sentences[0])
    submit(cast.secondary, sentences[1])
    save(cast.secondary, sentences[0])
    (pair,) = figures()["agreement"]
    assert (pair["sentences"], pair["brackets"]) == (0, None)
    assert "no overlap" in cast.lead.get(project.pages).content.decode()


def test_agreement_uses_first_submissions_and_gold_the_latest(cast, sentences, figures):
    sentences[0].parses.update(tree=marks.original(tree(MARKED)))
    submit(cast.secondary, sentences[0], OTHER)
    submit(cast.primary, sentences[0], MARKED)
    first = figures()
    (pair,) = first["agreement"]
    assert (pair["reference"], pair["other"], pair["sentences"]) == ("primary", "secondary", 1)
    assert pair["brackets"]["value"] == 75  # of four brackets each, the VP differs
    assert pair["marks"]["value"] == pytest.approx(200 / 3)
    assert (pair["reference_start"]["value"], pair["other_start"]["value"]) == (100, 75)
    assert counted(first) == {"D": 1, "S": 1}
    submit(cast.primary, sentences[0], OTHER)
    assert (figures()["agreement"], counted(figures())) == ([pair], {"S": 1})


def test_corrected_against_original(cast, project, sentences, figures):
    odd = "(ROOT (S (NP (PRP It)) (VP (VBZ works)) (ADVP (RB_X now)) (. .)))"
    save(cast.primary, sentences[1], odd, corrected_text="It works.", submit=True)
    submit(cast.primary, sentences[2], "(ROOT (INTJ (UH_X lol)))")
    original, corrected = (
        score(view, load_parser("en").parse(view.words()).tree, Rules.of(project.scheme)).f1
        for view in (marks.original(tree(odd)), marks.corrected(tree(odd)))
    )
    result = figures()["correction"]
    assert original < corrected and result["empty"] == 1
    assert [(group["group"], group["sentences"]) for group in result["groups"]] == [
        ("all", 1),
        ("changed", 1),
        ("original", 1),
    ]
    values = [result["groups"][0][key]["value"] for key in ("original", "corrected", "difference")]
    assert values == pytest.approx([original, corrected, corrected - original])


def test_gold_follows_a_change_of_primary(cast, project, sentences, figures):
    submit(cast.primary, sentences[0], MARKED)
    submit(cast.secondary, sentences[0], OTHER)
    submit(cast.secondary, sentences[1])
    assert figures()["progress"]["gold"] == 1
    first, second = (
        f"{project.api}members/{project.members.get(duty=duty).pk}/"
        for duty in ("primary", "secondary")
    )
    cast.lead.delete(first)
    assert (figures()["progress"]["gold"], counted(figures())) == (1, {})  # the lone submission
    cast.lead.patch(second, {"duty": "primary"})
    assert (figures()["progress"]["gold"], counted(figures())) == (2, {"S": 1})
    assert figures()["agreement"][0]["brackets"]["value"] == 75


def test_a_submission_during_scoring_is_not_overwritten(cast, sentences, figures, monkeypatch):
    submit(cast.primary, sentences[0], MARKED)
    tallies = scoring._tallies

    def interrupted(*arguments, **options):
        stale = list(tallies(*arguments, **options))
        monkeypatch.undo()
        submit(cast.primary, sentences[0], OTHER)
        run_jobs()
        return stale

    monkeypatch.setattr(scoring, "_tallies", interrupted)
    assert counted(figures()) == {"S": 1}


def test_the_number_of_queries_does_not_grow(cast, project, sentences):
    counts = []
    for sentence in sentences:
        submit(cast.primary, sentence)
        submit(cast.secondary, sentence)
        run_jobs()
        with CaptureQueriesContext(connection) as queries:
            cast.lead.get(project.pages)
        counts.append(len(queries))
    assert counts == [counts[0]] * 3
