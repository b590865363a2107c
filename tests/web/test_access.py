import pytest
from django.urls import reverse
from rest_framework.test import APIClient

from jobs.models import Job
from tests.web.helpers import MARKED, run_jobs, submit, url
from treebank import projects
from treemend.urls import urlpatterns

EVERYONE = {"lead", "primary", "secondary", "outsider"}
MEMBERS, ANNOTATORS, LEAD = EVERYONE - {"outsider"}, {"primary", "secondary"}, {"lead"}
OPEN = {"health", "setup", "join", "login", "logout", "api-token"}
ROUTES = {
    "home": {"get": EVERYONE},
    "password_change": {"get": EVERYONE},
    "demo": {"post": LEAD},
    "new_project": {"get": LEAD, "post": LEAD},
    "dashboard": {"get": MEMBERS},  # an annotator is sent on to their sentences
    "texts": {"get": LEAD, "post": LEAD},
    "delete_text": {"get": LEAD, "post": LEAD},
    "steer_job": {"post": LEAD},
    "team": {"get": LEAD, "post": LEAD},
    "change_member": {"post": LEAD},
    "settings": {"get": LEAD, "post": LEAD},
    "work": {"get": MEMBERS},
    "parser": {"get": LEAD, "post": LEAD},
    "api-parsers": {"get": LEAD, "post": LEAD},
    "api-use-parser": {"post": LEAD},
    "export": {"get": LEAD},
    "editor": {"get": ANNOTATORS},
    "api-demo": {"post": LEAD},
    "api-projects": {"get": EVERYONE, "post": LEAD},
    "api-project": {"get": MEMBERS, "patch": LEAD},
    "api-members": {"get": LEAD, "post": LEAD},
    "api-member": {"patch": LEAD, "delete": LEAD},
    "api-documents": {"get": LEAD, "post": LEAD},
    "api-document": {"get": LEAD, "delete": LEAD},
    "api-jobs": {"get": LEAD},
    "api-job": {"get": LEAD, "post": LEAD},
    "api-sentences": {"get": MEMBERS},
    "api-next": {"get": MEMBERS},
    "api-dashboard": {"get": LEAD},
    "api-export": {"get": LEAD},
    "api-export-summary": {"get": LEAD},
    "api-annotation": {"get": ANNOTATORS, "put": ANNOTATORS},
}
PATTERNS = {pattern.name: pattern for pattern in urlpatterns}


def address(name, project, sentences, **changes):
    ids = {
        "project_id": project.pk,
        "sentence_id": sentences[0].pk,
        "document_id": sentences[0].document_id,
        "member_id": project.members.get(duty="secondary").pk,
        "model_id": project.parsers.get().pk,
        "job_id": Job.objects.earliest("id").pk,
    } | changes
    return reverse(name, kwargs={key: ids[key] for key in PATTERNS[name].pattern.converters})


def test_every_route_is_listed():
    assert set(PATTERNS) == set(ROUTES) | OPEN


@pytest.mark.parametrize("name", ROUTES)
def test_who_gets_in(cast, project, sentences, name):
    path = address(name, project, sentences)
    for method, allowed in ROUTES[name].items():
        anonymous = getattr(APIClient(), method)(path)
        assert anonymous.status_code == 401 or anonymous.url.startswith("/login/")
        for person in sorted(EVERYONE, key=lambda person: person in allowed):
            status = getattr(getattr(cast, person), method)(path).status_code
            assert (status not in (403, 404, 405)) == (person in allowed), (method, person, status)


@pytest.mark.parametrize(
    "name",
    [
        "delete_text",
        "steer_job",
        "change_member",
        "api-member",
        "api-document",
        "api-job",
        "api-use-parser",
    ],
)
def test_leading_one_project_opens_nothing_in_another(cast, project, sentences, name):
    own = projects.create_project(lead=cast.outsider.user, name="Mine")
    path = address(name, project, sentences, project_id=own.pk)
    assert {getattr(cast.outsider, method)(path).status_code for method in ROUTES[name]} == {404}


def test_an_annotator_sees_no_trace_of_another(cast, project, sentences):
    paths = [url(sentences[0]), project.api, project.api + "sentences/", project.api + "next/"]
    before = [cast.primary.get(path).json() for path in paths]
    submit(cast.secondary, sentences[0], MARKED)
    run_jobs()
    assert [cast.primary.get(path).json() for path in paths] == before
    assert cast.primary.get(project.pages).url == project.pages + "work/"


def test_a_secondary_gets_only_the_overlap(cast, project, sentences):
    cast.lead.patch(project.api, {"overlap_size": 1})
    assert sorted(cast.secondary.get(url(one)).status_code for one in sentences) == [200, 404, 404]


def test_users_text_stays_text(cast, project):
    attack = "</script><img src=x>"
    cast.lead.patch(project.api, {"name": attack})
    cast.lead.post(project.api + "documents/", {"name": attack, "text": attack})
    run_jobs()
    editor = f"/sentences/{project.sentences.first().pk}/"
    for client, path in [
        (cast.lead, project.pages + "texts/"),
        (cast.primary, project.pages + "work/"),
        (cast.primary, editor),
    ]:
        page = client.get(path).content.decode()
        assert "src=x" in page and "<img src=x" not in page
