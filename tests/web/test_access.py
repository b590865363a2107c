from importlib import import_module
from pkgutil import iter_modules

import pytest
from django.urls import get_resolver, reverse
from rest_framework.test import APIClient

from tests.web import routes
from tests.web.helpers import MARKED, run_jobs, submit, url
from treebank import projects

AREAS = [import_module(f"{routes.__name__}.{one.name}") for one in iter_modules(routes.__path__)]
ROUTES = {name: methods for area in AREAS for name, methods in area.ROUTES.items()}
OPEN = {name for area in AREAS for name in getattr(area, "OPEN", ())}


def patterns(resolver):
    for one in resolver.url_patterns:
        yield from patterns(one) if hasattr(one, "url_patterns") else [one]


PATTERNS = {pattern.name: pattern for pattern in patterns(get_resolver())}
NESTED = [
    name
    for name, pattern in PATTERNS.items()
    if "project_id" in (keys := pattern.pattern.converters)
    and sum("_id" in key for key in keys) > 1
]


@pytest.fixture
def address(cast, project, sentences):
    submit(cast.primary, sentences[0], MARKED)

    def find(name, **changes):
        ids, keys = {}, PATTERNS[name].pattern.converters.keys()
        for area in sorted(AREAS, key=lambda area: name not in area.ROUTES):
            if hasattr(area, "ids") and keys - ids.keys():
                ids = area.ids(project, sentences) | ids
        return reverse(name, kwargs={key: (ids | changes)[key] for key in keys})

    return find


def test_every_route_is_listed():
    assert set(PATTERNS) == set(ROUTES) | OPEN


@pytest.mark.parametrize("name", [name for name in ROUTES if name.startswith("api-")])
def test_every_method_of_the_api_is_listed(name):
    view = PATTERNS[name].callback.view_class
    methods = {"get", "post", "put", "patch", "delete"}
    assert {method for method in methods if hasattr(view, method)} == set(ROUTES[name])


@pytest.mark.parametrize("name", ROUTES)
def test_who_gets_in(cast, address, name):
    path = address(name)
    for method, allowed in ROUTES[name].items():
        anonymous = getattr(APIClient(), method)(path)
        assert anonymous.status_code == 401 or anonymous.url.startswith("/login/")
        for person in sorted(routes.EVERYONE, key=lambda person: person in allowed):
            status = getattr(getattr(cast, person), method)(path).status_code
            assert (status not in (403, 404, 405)) == (person in allowed), (method, person, status)


@pytest.mark.parametrize("name", NESTED)
def test_leading_one_project_opens_nothing_in_another(cast, address, name):
    own = projects.create_project(lead=cast.outsider.user, name="Mine")
    path = address(name, project_id=own.pk)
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
