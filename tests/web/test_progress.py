"""What is left, the pace, and the expected finish."""

from datetime import timedelta

import pytest
from django.utils import timezone

from annotation import bulk, gold, work
from annotation.models import Annotation, Revision
from tests.web.dashboards import rows, values
from tests.web.helpers import run_jobs, url
from treebank import documents, membership, projects

TODAY = timezone.now()


@pytest.fixture
def hundred(project):
    documents.add_documents(
        project, [documents.NewText("posts", "\n\n".join(["Yes indeed"] * 100))]
    )
    run_jobs()
    projects.change_project(project, overlap_size=40, overlap_share=40)


def annotate(project, client, sentences, *, days, origin="edit"):
    """Submit the sentences in equal parts on each of the last days, in a minute each."""
    entries = [bulk.Entry(one.pk, one.parses.get().tree, "") for one in sentences]
    bulk.submit_many(project, entries, annotator_id=client.user.pk, author_id=None, origin="import")
    own = Annotation.objects.filter(annotator=client.user, sentence__in=sentences)
    own.update(seconds=60, actions=3)
    for at, one in enumerate(own):
        one.revisions.update(origin=origin, created=TODAY - timedelta(at % days))
    gold.score_later(project)


def progress(cast, project):
    run_jobs()
    return cast.viewer.get(project.api + "dashboard/").json()["progress"]


def days_left(found):
    dates = (found["finish"][key] for key in ("expected", "earliest", "latest"))
    return [day and (TODAY.date().fromisoformat(day) - TODAY.date()).days for day in dates]


def overlap(project, inside=True):
    return list(project.sentences.filter(in_overlap=inside))


def test_with_a_primary_the_slowest_decides(cast, project, hundred):
    annotate(project, cast.primary, overlap(project), days=4)
    found = progress(cast, project)
    assert days_left(found) == [None] * 3 and "needs secondary" in found["finish"]["basis"]
    annotate(project, cast.secondary, overlap(project)[:8], days=4)
    found = progress(cast, project)
    assert (found["submitted"], found["left"], days_left(found)) == (48, 60 + 32, [16] * 3)
    assert "last 4 days" in found["finish"]["basis"]
    assert values(rows(cast.viewer, project, "pace"))["primary"] == {
        "sentences_per_hour": 60,
        "tokens_per_hour": 120,
        "actions": 3,
        "hours": pytest.approx(40 / 60),
        "timed": 40,
    }
    assert [row["sentences"] for row in rows(cast.viewer, project, "activity")] == [
        pytest.approx(12, abs=2)
    ] * 4


@pytest.mark.parametrize("size", [40, 70])
def test_what_is_left_is_what_the_annotators_see(cast, project, hundred, size):
    projects.change_project(project, overlap_size=size)
    annotate(project, cast.secondary, overlap(project)[:5] + overlap(project, False)[:7], days=1)
    for client in (cast.primary, cast.secondary):
        skip = client.post(url(overlap(project)[9]) + "notes/", {"kind": "skip", "text": "Spam"})
        assert skip.status_code < 300
    run_jobs()
    found = values(rows(cast.viewer, project, "annotators"))
    assert (found["primary"]["left"], found["secondary"]["left"]) == (99, size - 6)
    theirs = work.progress(project.members.get(duty="secondary"))
    assert found["secondary"]["left"] == theirs["total"] - theirs["done"]


def test_in_a_queue_paces_add_up_within_the_caps(cast, project, hundred):
    projects.change_project(project, workflow="queue")
    annotate(project, cast.primary, overlap(project), days=4)
    annotate(project, cast.secondary, overlap(project), days=4)
    assert cast.primary.post(project.api + "next/").json()["next"]  # in hand, and so still to do
    found = progress(cast, project)
    assert (found["left"], days_left(found)) == (60, [3] * 3)
    membership.change_member(project.members.get(user=cast.secondary.user), cap=50)
    assert days_left(progress(cast, project)) == [5] * 3
    membership.change_member(project.members.get(user=cast.primary.user), cap=60)
    assert "cannot take 30" in progress(cast, project)["finish"]["basis"]


def test_one_person_cannot_make_both_copies(cast, project, hundred):
    projects.change_project(project, workflow="queue", overlap_share=100)
    annotate(project, cast.primary, overlap(project)[:80], days=4)
    annotate(project, cast.secondary, overlap(project)[:20], days=4)
    found = progress(cast, project)
    assert (found["left"], days_left(found)) == (100, [16] * 3)


def test_imports_and_one_day_are_too_little_to_go_on(cast, project, hundred):
    annotate(project, cast.primary, overlap(project), days=4, origin="import")
    annotate(project, cast.secondary, overlap(project)[:20], days=1)
    found = progress(cast, project)
    assert days_left(found) == [None] * 3 and "there are 20 on 1" in found["finish"]["basis"]
    assert values(rows(cast.viewer, project, "pace"))["primary"]["sentences_per_hour"] is None


def test_an_uneven_pace_widens_the_interval(cast, project, hundred):
    membership.change_member(project.members.get(duty="secondary"), duty="none")
    annotate(project, cast.primary, overlap(project), days=1)
    some = Revision.objects.values("pk")[:4]
    Revision.objects.filter(pk__in=some).update(created=TODAY - timedelta(3))
    expected, earliest, latest = days_left(progress(cast, project))
    assert earliest < expected == 6 and latest is None
