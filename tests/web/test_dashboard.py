"""What the dashboards say, on a few sentences."""

import csv
import html
import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from annotation import bulk, gold
from annotation.models import Revision, Start
from jobs.runner import run_step
from parsing.engine.loading import load_parser
from scores import correction, scoring
from scores.tables import PAGES, TABLES
from tests.trees import tree
from tests.web.dashboards import rows, values
from tests.web.helpers import MARKED, OTHER, run_jobs, save, submit
from tests.web.test_recutting import correct
from treebank import membership, metadata, projects
from treebank.syntax import marks
from treebank.syntax.parseval import Rules, score

PLAIN = "(ROOT (S (NP (PRP It)) (VP (VBZ works) (ADVP (RB now))) (. .)))"
ODD = "(ROOT (S (NP (PRP It)) (VP (VBZ works)) (ADVP (RB_X now)) (. .)))"


def put(project, sentence, brackets, by=None):
    """Import a tree as someone's annotation, or as gold."""
    entry = bulk.Entry(sentence.pk, tree(brackets), "")
    author = by and by.user.pk
    bulk.submit_many(project, [entry], annotator_id=author, author_id=None, origin="import")
    gold.score_later(project)


@pytest.fixture
def table(cast, project):
    def fetch(name, **query):
        run_jobs()
        return rows(cast.viewer, project, name, **query)

    return fetch


@pytest.fixture
def annotated(cast, project, sentences):
    """They differ on the first sentence, and agree on the second."""
    sentences[0].parses.update(tree=marks.original(tree(MARKED)))
    submit(cast.secondary, sentences[0], OTHER)
    submit(cast.primary, sentences[0], MARKED)
    for client in (cast.primary, cast.secondary):
        save(client, sentences[1], PLAIN, corrected_text="It works now.", submit=True, seconds=36)
    run_jobs()


def counted(table):
    return {x: row["count"] for x, row in values(table("suffixes")).items() if row["count"]}


def test_no_shared_sentence_reads_no_overlap(cast, project, sentences, table):
    submit(cast.primary, sentences[0])
    submit(cast.secondary, sentences[1])
    save(cast.secondary, sentences[0])
    (pair,) = table("agreement")
    assert (pair["sentences"], set(pair["figures"].values())) == (0, {None})
    assert "no overlap" in cast.lead.get(project.pages).content.decode()
    assert b"no overlap,0,,," in b"".join(cast.lead.get(project.api + "dashboard/labelled/csv/"))


def test_agreement_uses_first_submissions_and_gold_the_latest(cast, sentences, annotated, table):
    (pair,) = table("agreement")
    assert (pair["name"], pair["note"]) == ("primary and secondary", "reference: primary")
    # Of eight brackets each, one VP differs.
    assert pair["figures"]["brackets"] == {"value": 87.5, "low": 75, "high": 100}
    assert pair["figures"]["marks"] == {"value": pytest.approx(200 / 3), "low": None, "high": None}
    starts = values(table("against-start"))
    for who, name in (("first", "primary"), ("second", "secondary")):
        assert pair["figures"][f"{who}_start"]["value"] == starts[name]["brackets"]
    assert starts["primary"]["brackets"] > starts["secondary"]["brackets"]
    assert counted(table) == {"D": 1, "S": 1}
    submit(cast.primary, sentences[0], OTHER)
    assert (table("agreement"), counted(table)) == ([pair], {"S": 1})


def test_agreement_explains_itself(annotated, table):
    assert values(table("labelled"))["primary and secondary"] == {
        "brackets": 87.5,
        "precision": 87.5,
        "recall": 87.5,
        "exact_match": 50,
        "average_crossing": 0,
        "tagging_accuracy": 100,
    }
    assert {x: row["brackets"] for x, row in values(table("labels")).items()} == {
        "NP": 100, "S": 100, "VP": 50, "ADVP": 100
    }  # fmt: skip
    assert [row["name"] for row in table("label-confusions")][:3] == [
        "(none) → VP", "VP → (none)", "NP → NP"
    ]  # fmt: skip
    assert list(values(table("suffix-confusions"))) == ["D → (none)", "S → S"]
    assert [(row["name"], row["sentences"]) for row in table("lengths")] == [("1–5", 2)]
    # By chance, 2 − 2/8 of the eight tokens would differ, and one of the ten gaps.
    assert values(table("kappa"))["primary and secondary"] == {
        "kappa": pytest.approx(1 - 1 / 2.75),
        "identical_corrections": 0,
        "changed": 1,
        "identical_texts": 50,
    }
    by_suffix = {x: row["kappa"] for x, row in values(table("suffix-agreement")).items()}
    assert by_suffix == dict.fromkeys("XWCBIM") | {"D": 0, "S": 1}


def test_nobody_is_scored_against_their_own_unopposed_tree(project, sentences, annotated, table):
    assert [row["sentences"] for row in table("against-gold")] == [1, 2]
    put(project, sentences[0], OTHER)
    found = values(table("against-gold"))
    assert (found["primary"]["brackets"], found["secondary"]["brackets"]) == (87.5, 100)


def test_work_that_is_sent_back_keeps_its_agreement(cast, sentences, annotated, table):
    before = table("labelled")
    work = sentences[0].annotations.get(annotator=cast.secondary.user)
    cast.lead.post(f"/api/annotations/{work.pk}/", {"action": "return", "text": "Look again"})
    assert table("labelled") == before
    assert values(table("annotators"))["secondary"] == {
        "done": 33,
        "submitted": 1,
        "tokens": 4,
        "left": 2,
    }


def test_other_tokens_are_scored_and_other_text_is_named(cast, project, sentences, table):
    put(project, sentences[1], PLAIN, cast.primary)
    put(project, sentences[1], PLAIN.replace("(RB now)", "(RB no) (RB w)"), cast.secondary)
    put(project, sentences[2], "(ROOT (INTJ (UH lol)))", cast.primary)
    put(project, sentences[2], "(ROOT (INTJ (UH lol) (UH yes)))", cast.secondary)
    (pair,) = table("agreement")
    assert (pair["sentences"], pair["figures"]["brackets"]["value"]) == (1, 100)
    assert pair["figures"]["first_start"] is None
    assert {row["cell"]: row["sentences"] for row in table("unscored")} == {"pair": 1, "gold": 1}
    (hit,) = table("unscored/sentences", cell="pair")
    assert hit["text"] == "lol"


def test_corrected_against_original(cast, project, sentences, table):
    put(project, sentences[0], MARKED.replace("→file", ""))
    save(cast.primary, sentences[1], ODD, corrected_text="It works.", submit=True)
    submit(cast.primary, sentences[2], "(ROOT (INTJ (UH_X lol)))")
    original, corrected = (
        score(view, load_parser("en").parse(view.words()).tree, Rules.of(project.scheme)).f1
        for view in (marks.original(tree(ODD)), marks.corrected(tree(ODD)))
    )
    assert original < corrected
    found = table("correction") + table("correction-suffixes")
    assert [row["cell"] for row in found] == ["all", "changed", "original", "X"]
    for row in values(found).values():
        assert [*row.values()] == pytest.approx([original, corrected, corrected - original])
    assert {row["cell"]: row["sentences"] for row in table("left-out")} == {
        "empty": 1,
        "unknown": 1,
    }


def test_gold_is_split_by_the_tree_that_it_started_from(cast, project, sentences, table):
    submit(cast.primary, sentences[0], MARKED)
    start = Start.objects.get()
    Start.objects.update(corrected_tree=tree(MARKED), corrected_parser=start.parser)
    put(project, sentences[1], ODD)
    starts = {row["cell"]: row["sentences"] for row in table("correction")[2:]}
    assert starts == {"corrected": 1, "other": 1}
    assert values(table("against-start"))["primary"]["untouched"] == 100


def test_another_parsers_tree_is_not_taken_for_the_models(cast, sentences, table):
    flat = "(ROOT (FRAG (PRP It) (VBZ works) (RB now) (. .)))"
    sentences[1].parses.update(parser="from an archive", tree=tree(flat))
    save(cast.primary, sentences[1], PLAIN, corrected_text="It works now.", submit=True)
    assert values(table("correction"))["All gold sentences"]["original"] == 100


def test_counting_never_waits_for_the_parser(cast, project, sentences, monkeypatch):
    put(project, sentences[1], ODD)
    while not correction.pending(project).exists() or project.gold.filter(scored=False).exists():
        run_step()
    run_step()  # which queues the parsing
    monkeypatch.setattr(correction, "_parses", lambda *_: pytest.fail("parsed too early"))
    put(project, sentences[0], MARKED, cast.primary)
    put(project, sentences[0], OTHER, cast.secondary)
    while not rows(cast.lead, project, "agreement")[0]["sentences"]:
        assert run_step()
    monkeypatch.undo()
    run_jobs()
    assert rows(cast.lead, project, "correction")[0]["sentences"] == 2


def test_a_project_without_a_parser_gets_the_other_figures(cast, project, sentences, table):
    type(project).objects.update(language="und")
    project.parsers.update(activated=None)
    put(project, sentences[0], MARKED, cast.primary)
    put(project, sentences[0], OTHER, cast.secondary)
    assert (table("agreement")[0]["sentences"], table("correction")) == (1, [])
    assert counted(table) == {"D": 1, "S": 1}
    assert not projects.job_status(project)["jobs"]


def test_gold_and_the_reference_follow_a_change_of_primary(cast, project, annotated, table):
    first, second = (
        f"{project.api}members/{project.members.get(duty=duty).pk}/"
        for duty in ("primary", "secondary")
    )
    cast.lead.patch(first, {"duty": "none"})
    assert (counted(table), table("agreement")[0]["note"]) == ({}, "reference: the earlier tree")
    cast.lead.patch(second, {"duty": "primary"})
    assert (counted(table), table("agreement")[0]["note"]) == ({"S": 1}, "reference: secondary")


def test_a_submission_during_scoring_is_not_overwritten(cast, sentences, table, monkeypatch):
    submit(cast.primary, sentences[0], MARKED)
    facts_of = scoring.facts_of

    def interrupted(*arguments):
        stale = list(facts_of(*arguments))
        monkeypatch.undo()
        submit(cast.primary, sentences[0], OTHER)
        run_jobs()
        return stale

    monkeypatch.setattr(scoring, "facts_of", interrupted)
    assert counted(table) == {"S": 1}


def test_filters(cast, project, sentences, annotated, table):
    def shared(**query):
        return table("labelled", **query)[0]["sentences"]

    document = sentences[0].document
    metadata.describe(document, metadata={"level": "A"})
    project.sentences.filter(pk=sentences[0].pk).update(metadata={"level": "B"})
    Revision.objects.filter(annotation__sentence=sentences[0]).update(created="2020-02-29 12:00Z")
    submit(cast.primary, sentences[0], MARKED)
    assert shared(document=document.pk, annotator="secondary", other="primary") == 2
    assert (shared(since="2020-02-29", until="2020-02-29"), shared(since="2020-03-01")) == (1, 1)
    assert [shared(key="level", value=value) for value in ("A", "B", "C", "")] == [1, 1, 0, 0]
    assert table("labelled", annotator="viewer") == table("suffixes", annotator="viewer") == []
    groups = values(table("agreement-groups", by="level"))
    assert {name: row["brackets"] for name, row in groups.items()} == {"A": 100, "B": 75}
    assert [row["name"] for row in table("correction-groups")] == ["posts"]
    assert table("history")[-1]["name"] == "2020-02"
    progress = cast.lead.get(project.api + "dashboard/?key=level&value=A").json()["progress"]
    assert [progress[key] for key in ("sentences", "submitted", "left", "gold")] == [2, 2, 2, 1]


@pytest.mark.parametrize(
    "query",
    ["document=99999", "document=x", "annotator=outsider", "since=May", "key=no", "by=%00"],
)
def test_a_bad_filter_is_refused(cast, project, query):
    assert cast.lead.get(f"{project.api}dashboard/labels/csv/?{query}").status_code == 400
    page = cast.lead.get(f"{project.pages}dashboard/labels/?{query}", follow=True)
    assert 'class="notice error"' in page.content.decode()


def test_every_number_leads_to_its_sentences(cast, project, sentences, annotated):
    links = set()
    for topic in PAGES:
        page = cast.viewer.get(project.pages + f"dashboard/{topic}/" * bool(topic))
        links.update(re.findall(r'href="([^"]*/sentences/\?[^"]*)"', page.content.decode()))
    assert {link.split("/")[4] for link in links} == TABLES.keys() - {"unscored", "left-out"}
    for link in map(html.unescape, links):
        listed = re.findall(r"/sentences/(\d+)/work/", cast.viewer.get(link).content.decode())
        assert listed or "measure=count" in link or "measure=actions" in link, link


def test_sentences_come_worst_first(sentences, annotated, table):
    cell = table("labelled")[0]["cell"]
    hits = table("labelled/sentences", cell=cell, measure="brackets")
    assert [(hit["sentence"], hit["value"]) for hit in hits] == [
        (sentences[0].pk, 75),
        (sentences[1].pk, 100),
    ]
    assert len(table("suffixes/sentences", cell="D", measure="count")) == 1


def test_a_lead_who_annotates_is_not_shown_what_they_have_to_do(
    cast, project, sentences, annotated
):
    membership.change_member(project.members.get(role="lead"), duty="secondary")
    submit(cast.lead, sentences[1])
    run_jobs()
    found = cast.lead.get(project.api + "dashboard/labels/sentences/?cell=NP").json()
    assert (found["count"], found["results"][0]["sentence"]) == (1, sentences[1].pk)
    for path in (
        project.api + "dashboard/labels/sentences/csv/",
        project.pages + "dashboard/labels/sentences/",
    ):
        content = b"".join(cast.lead.get(path, {"cell": "NP"}))
        assert b"It works" in content and b"fiel" not in content


def test_the_csv_has_the_figures_with_their_settings(cast, project, sentences, annotated):
    metadata.describe(sentences[0].document, name="=1+1<b>")
    response = cast.viewer.get(project.api + "dashboard/agreement-groups/csv/?annotator=primary")
    (row,) = csv.DictReader(b"".join(response).decode("utf-8-sig").splitlines())
    assert [row[key] for key in ("Text", "sentences", "brackets", "brackets_low")] == [
        "'=1+1<b>", "2", "87.5", "75.0"
    ]  # fmt: skip
    assert "PRT counts as ADVP" in row["settings"] and "the work of primary" in row["settings"]
    assert b"<b>" not in cast.viewer.get(project.pages + "dashboard/groups/").content


@pytest.mark.parametrize("workflow", ["primary", "queue"])
def test_the_number_of_queries_does_not_grow(cast, project, sentences, workflow):
    projects.change_project(project, workflow=workflow)
    pages = [project.pages + f"dashboard/{topic}/" * bool(topic) for topic in PAGES]
    counts = []
    for sentence in sentences:
        for client in (cast.primary, cast.secondary):
            entry = bulk.Entry(sentence.pk, sentence.parses.get().tree, "")
            bulk.submit_many(
                project, [entry], annotator_id=client.user.pk, author_id=None, origin="import"
            )
        gold.score_later(project)
        run_jobs()
        with CaptureQueriesContext(connection) as queries:
            for page in pages:
                cast.lead.get(page)
                cast.lead.get(page, {"annotator": "primary", "since": "2020-01-01"})
        counts.append(len(queries))
        membership.add_member(
            project, username=f"new{sentence.pk}", duty=projects.duties_in(project)[-2]
        )
    assert counts == [counts[0]] * 3


@pytest.mark.parametrize("action", ["tokens", "split", "join"])
def test_new_boundaries_leave_agreement_as_it_was(cast, sentences, annotated, table, action):
    names = ("agreement", "labelled", "lengths", "tag-confusions", "kappa", "against-start")
    before = [table(name) for name in names]
    assert correct(cast, sentences[0], action).status_code == 200
    assert [table(name) for name in names] == before
