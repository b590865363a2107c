"""The stored counts against `treemend score`, and against counting afresh."""

import html
import json
import re
import subprocess
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from random import Random

import pytest
from django.db import connection

from annotation import bulk, deleting, gold
from exchange.importing.choices import ImportOptions
from jobs.models import Job
from scores import ledger, scoring, tasks
from scores.models import Block, GoldScore, Total
from scores.reading import Filter, Reader
from scores.reports import Report
from scores.tables import TABLES
from tests.site import TREEMEND
from tests.trees import tree
from tests.web.dashboards import rows, values
from tests.web.files import import_now
from tests.web.helpers import run_jobs
from treebank import documents, membership
from treebank.formats.sources import File
from treebank.syntax import bootstrap


def test_two_imported_parsers_agree_as_the_score_command_says(cast, project, corpora, monkeypatch):
    monkeypatch.setattr(tasks.correction, "model_of", lambda _: None)  # nothing needs parsing
    paths = [
        corpora / f"mctb/parser-output/mctb_forum.{one}" for one in ("inorder", "inorder_bert")
    ]
    for path, name in zip(paths, ("primary", "secondary"), strict=True):
        import_now(project, [File.at(path)], ImportOptions("annotation", name))
    Job.objects.filter(kind="import-parse").delete()
    run_jobs()
    printed = json.loads(subprocess.check_output([*TREEMEND, "score", *paths, "--json"]))
    printed["brackets"] = printed["f1"]
    for query in ({}, {"annotator": "secondary"}):  # from the totals, and from the blocks
        (pair,) = rows(cast.lead, project, "labelled", **query)
        assert pair["sentences"] == printed["sentences"] == 800
        assert len(pair["figures"]) == 6
        for key, figure in pair["figures"].items():
            assert figure["value"] == pytest.approx(printed[key]), key
        f1 = pair["figures"]["brackets"]
        assert [f1["low"], f1["high"]] == pytest.approx(printed["f1_interval"])
    page = cast.viewer.get(project.pages + "dashboard/agreement/").content.decode()
    links = re.findall(r'href="([^"]*shared_with[^"]*)"', page)
    assert [b"".join(cast.viewer.get(html.unescape(link))).count(b"\n") for link in links] == [
        800
    ] * 2
    labels = values(rows(cast.lead, project, "labels")).values()
    assert sum(row["gold"] for row in labels) == sum(one["gold"] for one in printed["by_sentence"])
    assert {
        row["sentences_per_hour"] for row in values(rows(cast.lead, project, "pace")).values()
    } == {None}


def random_tree(random, words):
    leaves = [
        f"({random.choice(['NN', 'VB'])}{random.choice(['', '', '', '_X', '_S'])} {word})"
        for word in words
    ]
    leaves = [leaf.replace(")", "→it)") if "_S" in leaf else leaf for leaf in leaves]
    cut = random.randrange(1, len(words))
    left, right = " ".join(leaves[:cut]), " ".join(leaves[cut:])
    return tree(f"(ROOT (S ({random.choice(['NP', 'PP'])} {left}) (VP {right})))")


def figures(project, wanted=Filter()):  # noqa: B008
    reader = Reader(project, wanted)
    return {key: list(Report(reader, key)) for key in TABLES}


def test_the_totals_always_equal_a_recount(cast, project, monkeypatch):
    monkeypatch.setattr(ledger, "BLOCK", 8)
    for module in (ledger, bootstrap):
        monkeypatch.setattr(module, "MANY", 10)
    monkeypatch.setattr(bootstrap, "_weights", cache(bootstrap._weights.__wrapped__))
    random = Random(0)
    membership.change_member(project.members.get(role="adjudicator"), duty="secondary")
    texts = [
        documents.NewText(name, " ".join(f"We saw {name} {'again ' * at}." for at in range(size)))
        for name, size in (("one", 9), ("two", 14), ("three", 3))
    ]
    first, second, third = documents.add_documents(project, texts)
    run_jobs()

    def annotate(*people):
        for person in people:
            some = random.sample(list(project.sentences.all()), project.sentence_count * 4 // 5)
            entries = [bulk.Entry(one.pk, random_tree(random, one.tokens), "") for one in some]
            bulk.submit_many(project, entries, annotator_id=person, author_id=None, origin="import")
        gold.score_later(project)

    def change_primary():
        membership.change_member(project.members.get(duty="primary"), duty="secondary")
        membership.change_member(project.members.get(user=cast.secondary.user), duty="primary")

    team = [client.user.pk for client in (cast.primary, cast.secondary, cast.adjudicator)]
    for change in (
        lambda: annotate(*team),
        lambda: annotate(*team[:2], None),
        change_primary,
        lambda: deleting.delete_document(second),
        lambda: deleting.delete_document(first),
    ):
        change()
        run_jobs()
        kept = figures(project)
        assert kept["labelled"][0].sentences and kept["correction"]
        assert kept == figures(project, Filter(since=project.created.date()))
        for model in (Block, Total, GoldScore):
            model.objects.all().delete()
        project.gold.update(scored=False)
        gold.score_later(project)
        run_jobs()
        assert kept == figures(project)
    deleting.delete_document(third)
    run_jobs()
    assert not (Block.objects.exists() or Total.objects.exists())


@pytest.mark.django_db(transaction=True)
def test_workers_who_count_at_the_same_moment_lose_nothing(cast, project):
    documents.add_documents(project, [documents.NewText("posts", "We saw it.\n\n" * 12)])
    run_jobs()
    random, sentences = Random(0), list(project.sentences.all())
    for client in (cast.primary, cast.secondary):
        entries = [bulk.Entry(one.pk, random_tree(random, one.tokens), "") for one in sentences]
        bulk.submit_many(
            project, entries, annotator_id=client.user.pk, author_id=None, origin="import"
        )

    def count(sentence):
        scoring.count(project, [sentence.pk])
        connection.close()

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(count, [one for one in sentences for _ in range(2)]))
    assert figures(project)["labelled"][0].sentences == 12
    assert figures(project) == figures(project, Filter(since=project.created.date()))
