from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.db import connection

from annotation import editing
from annotation.models import Annotation, Revision
from annotation.opening import open_annotation
from tests.trees import tree
from tests.web.helpers import MARKED, OTHER, save, submit, url
from treebank.formats.jsonl import to_data


def test_a_new_sentence_comes_with_its_parse_text_and_neighbours(cast, sentences):
    task = cast.primary.get(url(sentences[1])).json()
    assert (task["before"], task["corrected_text"], task["after"]) == (
        ["She opened fiel."],
        "It works now.",
        ["lol"],
    )
    assert task["sentence"]["spaces"] == [True, True, False, False]
    assert task["tree"] == to_data(sentences[1].parses.get().tree)
    assert (task["previous"], task["next"], task["status"]) == (
        sentences[0].pk,
        sentences[2].pk,
        "new",
    )


def test_saves_append_revisions(cast, sentences):
    save(cast.primary, sentences[0], OTHER, corrected_text="half typ")
    assert submit(cast.primary, sentences[0], MARKED)["progress"] == {"done": 1, "total": 3}
    stored = Revision.objects.order_by("number").values_list("number", "tree", "submitted")
    assert list(stored) == [(1, tree(OTHER), False), (2, tree(MARKED), True)]


def test_the_queue_goes_round_and_ends(cast, sentences):
    assert submit(cast.primary, sentences[1])["next"] == sentences[2].pk
    assert submit(cast.primary, sentences[2])["next"] == sentences[0].pk
    assert submit(cast.primary, sentences[0])["next"] is None


@pytest.mark.parametrize("revision", [0, 5])
def test_a_stale_save_is_refused_with_the_current_version(cast, sentences, revision):
    save(cast.primary, sentences[0], MARKED)
    response = save(cast.primary, sentences[0], OTHER, revision=revision)
    assert response.status_code == 409
    assert response.json()["current"]["tree"] == to_data(tree(MARKED))
    assert Revision.objects.count() == 1


def test_repeating_a_save_is_harmless(cast, sentences):
    statuses = [save(cast.primary, sentences[0], MARKED, revision=0).status_code for _ in range(2)]
    assert (statuses, Revision.objects.count()) == ([200, 200], 1)


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"tree": to_data(tree(MARKED.replace("fiel", "file")))}, "token 3 it has “file”"),
        ({"tree": "(ROOT (S"}, "must be an object"),
        ({"tree": to_data(tree(MARKED).children[0])}, "must be ROOT"),
        (
            {"corrected_text": "She opened a file.", "submit": True},
            "the corrected text has “opened a file.”",
        ),
    ],
)
def test_a_bad_save_names_its_cause_and_stores_nothing(cast, sentences, fields, message):
    response = save(cast.primary, sentences[0], MARKED, **fields)
    assert response.status_code == 400
    assert message in response.json()["detail"]
    assert not Revision.objects.exists()


def test_endless_nesting_is_refused(cast, sentences):
    response = cast.primary.put(url(sentences[0]), "[" * 100_000, content_type="application/json")
    assert response.status_code == 400


@pytest.mark.django_db(transaction=True)
def test_of_saves_at_the_same_moment_one_wins(project, sentences):
    member, start = project.members.get(duty="primary"), Barrier(4)
    open_annotation(member, sentences[0])

    def attempt(text):
        start.wait()
        try:
            editing.save(
                member,
                Annotation.objects.get(),
                revision=0,
                tree=tree(MARKED),
                corrected_text=text,
                submit=False,
            )
            return text
        except editing.StaleError:
            return ""
        finally:
            connection.close()

    with ThreadPoolExecutor(4) as pool:
        winners = "".join(pool.map(attempt, "abcd"))
    assert winners == Revision.objects.get().corrected_text


def test_a_tab_left_open_by_someone_else_cannot_save(cast, sentences):
    cast.secondary.credentials(HTTP_X_TREEMEND_USER=str(cast.primary.user.pk))
    body = {"revision": 0, "tree": to_data(tree(MARKED)), "corrected_text": ""}
    assert cast.secondary.put(url(sentences[0]), body).status_code == 403
    assert not Revision.objects.exists()


def test_undoing_back_to_the_submission_is_no_draft(cast, sentences):
    submit(cast.primary, sentences[0], MARKED)
    statuses = [save(cast.primary, sentences[0], one).json()["status"] for one in (OTHER, MARKED)]
    assert statuses == ["draft", "submitted"]
