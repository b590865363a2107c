"""Lost passwords, throttling, API tokens and the administration of accounts."""

import re
from datetime import timedelta

import pytest
from axes.models import AccessAttempt
from django.db.models import F
from django.test import Client
from rest_framework.test import APIClient

from treebank import membership, projects
from treebank.models import User
from treebank.people import recovery
from treebank.people.models import Token

OLD, NEW = "long enough 1", "long enough 2"


def choose(link, password):
    """A new browser, after choosing a password at the link. None if the link is spent."""
    client = Client()
    opened = client.get(link)
    if opened.status_code == 404:
        return None
    assert (
        client.post(opened.url, {"new_password1": password, "new_password2": password}).url == "/"
    )
    return client


def sign_in(client, password, **options):
    return client.post("/login/", {"username": "tom", "password": password}, **options).status_code


def with_token(token):
    return APIClient(headers={"Authorization": f"Token {token}"})


@pytest.fixture
def tom(cast, project):
    """A browser in which Tom has taken up the project's invitation."""
    added = cast.lead.post(project.api + "members/", {"username": "tom", "duty": "none"}).json()
    client = choose(added["invitation"], OLD)
    client.user, client.link = (
        User.objects.get(username="tom"),
        f"{project.api}members/{added['id']}/link/",
    )
    return client


@pytest.fixture
def admin(cast):
    User.objects.filter(username="outsider").update(is_superuser=True, is_staff=True)
    return cast.outsider


def test_a_reset_works_once_and_shuts_out_whoever_had_the_account(cast, tom):
    token = tom.post("/api/account/tokens/", {"name": "script"}).json()["token"]
    User.objects.filter(username="tom").update(email="thief@example.org")
    link = cast.lead.post(tom.link).json()["link"]
    assert choose(link, NEW).get("/api/account/").json()["email"] == ""
    assert choose(link, OLD) is None
    assert {one.get("/api/account/").status_code for one in (tom, with_token(token))} == {401}
    assert (sign_in(Client(), OLD), sign_in(Client(), NEW)) == (200, 302)


def test_a_leads_link_dies_when_the_account_gains_access_elsewhere(cast, tom):
    link = cast.lead.post(tom.link).json()["link"]
    membership.add_member(
        projects.create_project(lead=cast.outsider.user, name="B"), username="tom"
    )
    assert choose(link, NEW) is None
    assert "do not lead" in cast.lead.post(tom.link).json()["detail"]


def test_a_lead_cannot_take_an_account_by_adding_it(cast, project):
    member = membership.add_member(project, username="outsider")
    refused = cast.lead.post(f"{project.api}members/{member.pk}/link/")
    assert "only an administrator" in refused.json()["detail"]
    assert b"/reset/" not in cast.lead.get(f"{project.pages}team/{member.pk}/link/").content


def test_a_lead_cannot_reset_someone_who_creates_projects(cast, tom, admin):
    admin.patch(f"/api/accounts/{tom.user.pk}/", {"creates_projects": True})
    assert tom.post("/api/projects/", {"name": "Mine"}).status_code == 201
    assert cast.lead.post(tom.link).status_code == 400
    assert choose(admin.post(f"/api/accounts/{tom.user.pk}/link/").json()["link"], NEW)


def test_a_reset_link_expires_and_is_no_invitation(cast, tom, monkeypatch):
    link = cast.lead.post(tom.link).json()["link"]
    assert choose(link.replace("/reset/", "/join/"), NEW) is None
    assert choose(re.sub(r"/\d+:", "/0:", link), NEW) is None
    monkeypatch.setattr(recovery, "LIFETIME", timedelta(seconds=-1))
    assert choose(link, NEW) is None


def test_a_link_is_mailed_once_to_the_address_that_the_owner_gave(tom, settings, mailoutbox):
    assert b"Mail me" not in Client().get("/login/forgotten/").content
    settings.MAIL_URL = "smtp://mail.invalid"  # the tests' mail goes to memory
    for password in ("guess", OLD):
        assert User.objects.get(username="tom").email == ""
        tom.post(
            "/account/", {"action": "address", "email": "tom@example.org", "password": password}
        )
    for address in ("nobody@example.org", "Tom@example.org", "tom@example.org"):
        assert Client().post("/login/forgotten/", {"address": address}).url == "/login/"
    (mail,) = mailoutbox
    assert mail.to == ["tom@example.org"]
    assert choose(re.search(r"http\S+", mail.body)[0], NEW).get("/api/account/").json()["email"]


def test_guesses_at_the_old_password_are_stopped_too(tom):
    def change(old, new):
        form = {"old_password": old, "new_password1": new, "new_password2": new}
        return tom.post("/password/", form).status_code

    assert change(OLD, NEW) == 302
    for _ in range(5):
        change("guess", OLD)
        tom.post("/api/account/password/", {"password": "guess", "new_password": OLD})
    assert change(NEW, OLD) == 429


def test_guesses_are_stopped_for_a_while_but_not_the_owner(tom):
    guesser, api = Client(), {"username": "tom", "password": OLD}
    for _ in range(5):
        sign_in(guesser, "guess", headers={"X-Forwarded-For": "192.0.2.9"})
        guesser.post("/api/token/", api | {"password": "guess"}, content_type="application/json")
    assert sign_in(guesser, OLD) == 429
    refused = guesser.post("/api/token/", api)
    assert (refused.status_code, refused["Retry-After"]) == (429, "900")
    assert "Too many" in refused.json()["detail"]
    assert "guess" not in str(list(AccessAttempt.objects.values()))

    assert sign_in(Client(REMOTE_ADDR="192.0.2.1"), OLD) == 302
    tom.post("/logout/")
    assert sign_in(tom, OLD) == 302  # at the guesser's address, in a browser that he has used
    assert sign_in(guesser, OLD) == 429
    AccessAttempt.objects.update(attempt_time=F("attempt_time") - timedelta(minutes=16))
    assert sign_in(guesser, OLD) == 302


def test_a_token_is_shown_once_stored_hashed_and_can_be_revoked(tom):
    made = tom.post("/account/", {"action": "token", "name": "laptop"}).context["made"]
    assert made.token not in str(list(Token.objects.values())) + tom.get("/account/").text
    (listed,) = with_token(made.token).get("/api/account/tokens/").json()["results"]
    assert listed["name"] == "laptop" and listed["last_used"] and "token" not in listed
    tom.post(f"/account/tokens/{made.pk}/revoke/")
    for token in (made.token, "é\0"):
        assert with_token(token).get("/api/account/").status_code == 401


def test_a_password_is_changed_through_the_api(tom):
    path = "/api/account/password/"
    assert "too short" in tom.post(path, {"password": OLD, "new_password": "a"}).json()["detail"]
    assert tom.post(path, {"password": "guess", "new_password": NEW}).status_code == 400
    assert tom.post(path, {"password": OLD, "new_password": NEW}).status_code == 204
    assert (tom.get("/api/account/").status_code, sign_in(Client(), NEW)) == (200, 302)


def test_deactivating_ends_sessions_tokens_and_links(cast, tom, admin):
    token = tom.post("/api/account/tokens/", {"name": "script"}).json()["token"]
    link = cast.lead.post(tom.link).json()["link"]
    admin.post(f"/accounts/{tom.user.pk}/", {}, format="multipart")
    assert {one.get("/api/account/").status_code for one in (tom, with_token(token))} == {401}
    assert (choose(link, NEW), sign_in(Client(), OLD)) == (None, 200)


def test_an_administrator_invites_a_founder_whose_link_no_lead_can_get(cast, project, admin):
    link = admin.post("/accounts/", {"username": "ana"}, format="multipart", follow=True)
    assert (
        cast.lead.post(project.api + "members/", {"username": "ana", "duty": "none"}).status_code
        == 400
    )
    assert choose(link.context["invitation"], NEW).get("/projects/new/").status_code == 200
    assert "taken" in admin.post("/api/accounts/", {"username": "ANA"}).json()["detail"]
    assert b"ana creates projects" in admin.get("/accounts/").content


def test_rights_go_to_no_account_whose_link_a_lead_holds_and_one_administrator_stays(
    project, admin
):
    invited = membership.add_member(project, username="tom").user
    for user, rights in [(invited, {"administrator": True}), (admin.user, {"active": False})]:
        assert admin.patch(f"/api/accounts/{user.pk}/", rights).status_code == 400
