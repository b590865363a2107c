import pytest

from annotation import bulk
from annotation.models import Gold
from tests.trees import tree
from tests.web.helpers import MARKED, OTHER, submit
from treebank import membership
from treebank.formats.jsonl import to_data

THIRD = MARKED.replace("(NP (PRP She))", "(PRP She)")


def standing():
    gold = Gold.objects.get()
    return gold.submission and gold.submission.tree, gold.source, gold.review


def again(client, sentence, brackets):
    """Submit a tree with the corrected text of `MARKED`."""
    address = f"/api/sentences/{sentence.pk}/annotation/"
    body = client.get(address).json() | {"tree": to_data(tree(brackets)), "submit": True}
    assert client.put(address, body | {"corrected_text": "She opened the file."}).status_code == 200


@pytest.fixture
def dispute(cast, sentences):
    """The address at which to adjudicate two differing annotations."""
    submit(cast.primary, sentences[0], MARKED)
    submit(cast.secondary, sentences[0], OTHER)
    return f"/api/sentences/{sentences[0].pk}/adjudication/"


@pytest.fixture
def waiting(cast, project):
    return lambda: cast.adjudicator.get(project.api + "adjudication/").json()["count"]


def decide(client, address, task, rival):
    chosen = {key: task["rivals"][rival][key] for key in ("tree", "corrected_text")}
    return client.put(address, task | chosen | {"submit": True})


def test_identical_annotations_become_gold_by_themselves(cast, sentences, waiting):
    submit(cast.secondary, sentences[0], MARKED)
    assert standing() == (None, "", "")
    submit(cast.primary, sentences[0], MARKED)
    assert (standing(), waiting()) == ((tree(MARKED), "agreed", ""), 0)


def test_an_adjudication_replaces_the_primarys_tree(cast, dispute, waiting):
    assert (standing(), waiting()) == ((tree(MARKED), "primary", "disputed"), 1)
    task = cast.adjudicator.get(dispute).json()
    assert [rival["annotator"] for rival in task["rivals"]] == ["primary", "secondary"]
    assert decide(cast.adjudicator, dispute, task, 1).json()["progress"] == {"done": 1, "total": 1}
    assert (standing(), waiting()) == ((tree(OTHER), "adjudicated", ""), 0)


def test_without_a_primary_differing_annotations_have_no_gold(cast, project, sentences):
    cast.lead.patch(project.api, {"workflow": "queue", "overlap_share": 100})
    for client, brackets in (cast.primary, MARKED), (cast.secondary, OTHER):
        client.post(project.api + "next/")
        submit(client, sentences[0], brackets)
        expected = (tree(MARKED), "lone", "") if brackets == MARKED else (None, "", "disputed")
        assert standing() == expected


def test_gold_whose_inputs_change_is_flagged_and_kept(cast, sentences, dispute, waiting):
    decide(cast.adjudicator, dispute, cast.adjudicator.get(dispute).json(), 1)
    submit(cast.primary, sentences[0], MARKED)  # the same again changes nothing
    assert waiting() == 0
    again(cast.primary, sentences[0], THIRD)
    assert (standing(), waiting()) == ((tree(OTHER), "adjudicated", "changed"), 1)
    decide(cast.lead, dispute, cast.lead.get(dispute).json(), -1)
    assert standing() == (tree(OTHER), "adjudicated", "")


def test_agreed_gold_is_flagged_and_kept_too(cast, sentences):
    for client in cast.primary, cast.secondary:
        submit(client, sentences[0], MARKED)
    submit(cast.primary, sentences[0], OTHER)
    assert standing() == (tree(MARKED), "agreed", "changed")


def test_a_change_that_the_adjudicator_never_saw_is_flagged(cast, sentences, dispute):
    task = cast.adjudicator.get(dispute).json()
    again(cast.primary, sentences[0], THIRD)
    decide(cast.adjudicator, dispute, task, 1)
    assert standing() == (tree(OTHER), "adjudicated", "changed")


def test_two_adjudicators_never_overwrite_each_other(cast, dispute):
    tasks = [(client, client.get(dispute).json()) for client in (cast.lead, cast.adjudicator)]
    answers = [decide(client, dispute, task, n) for n, (client, task) in enumerate(tasks)]
    assert [answer.status_code for answer in answers] == [200, 409]


def test_a_bulk_fix_of_gold_settles_no_dispute(project, sentences, dispute):
    entry = bulk.Entry(sentences[0].pk, tree(THIRD), "She opened the file.")
    bulk.submit_many(project, [entry], annotator_id=None, author_id=None, origin="fix")
    assert standing() == (tree(THIRD), "adjudicated", "disputed")


def test_a_sentence_waits_for_all_its_blind_submissions(cast, project, dispute, waiting):
    third = membership.add_member(project, username="third", duty="secondary")
    tally = cast.viewer.get(project.api + "adjudication/tally/").json()
    assert (waiting(), tally["waiting"], tally["held"]) == (0, 0, 1)
    membership.remove_member(third)
    assert waiting() == 1


@pytest.mark.parametrize("workflow", ["primary", "queue"])
def test_gold_does_not_depend_on_who_submits_last(cast, project, sentences, workflow):
    membership.change_member(project.members.get(role="adjudicator"), duty="secondary")
    settings = {"workflow": workflow, "overlap_share": 100, "overlap_copies": 3}
    cast.lead.patch(project.api, settings)
    for client in cast.secondary, cast.adjudicator, cast.primary:
        client.post(project.api + "next/")
        submit(client, sentences[0], MARKED if client is cast.primary else OTHER)
    gold = (tree(MARKED), "primary") if workflow == "primary" else (None, "")
    assert standing() == (*gold, "disputed")


def test_one_submission_too_many_does_not_undo_agreed_gold(cast, project, sentences):
    membership.change_member(project.members.get(role="adjudicator"), duty="secondary")
    cast.lead.patch(project.api, {"workflow": "queue", "overlap_share": 100})
    for client in cast.primary, cast.secondary:
        client.post(project.api + "next/")
        submit(client, sentences[0], MARKED)
    cast.lead.post(f"/api/sentences/{sentences[0].pk}/assign/", {"to": "adjudicator"})
    submit(cast.adjudicator, sentences[0], OTHER)
    assert standing() == (tree(MARKED), "agreed", "changed")


@pytest.mark.parametrize(("brackets", "review"), [(MARKED, "changed"), (OTHER, "")])
def test_agreeing_against_gold_is_flagged_and_agreeing_with_it_is_not(
    cast, sentences, dispute, brackets, review
):
    decide(cast.adjudicator, dispute, cast.adjudicator.get(dispute).json(), 1)
    for client in cast.primary, cast.secondary:
        submit(client, sentences[0], brackets)
    assert standing() == (tree(OTHER), "adjudicated", review)


def test_restoring_an_adjudication_leaves_its_flag(cast, sentences, dispute):
    task = decide(cast.adjudicator, dispute, cast.adjudicator.get(dispute).json(), 1).json()
    again(cast.primary, sentences[0], THIRD)
    cast.lead.post(f"/api/annotations/{task['id']}/", {"action": "restore", "number": 1})
    assert standing() == (tree(OTHER), "adjudicated", "changed")
