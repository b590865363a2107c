"""OpenID Connect, against a mock provider on loopback."""

import json
import threading
import time
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.parse import parse_qsl, urlsplit

import pytest
from django.test import Client
from joserfc import jwt
from joserfc.jwk import KeySet, RSAKey

from treebank.models import User
from treebank.people.models import Identity

KEY, OTHER_KEY = (RSAKey.generate_key(2048, {"kid": "one"}) for _ in range(2))


class Provider(BaseHTTPRequestHandler):
    """Its code is the ID token for which it will be traded."""

    def do_GET(self):
        here = f"http://127.0.0.1:{self.server.server_port}"
        places = ("authorization_endpoint", "token_endpoint", "jwks_uri")
        settings = {"issuer": here} | {name: f"{here}/{name}" for name in places}
        self.answer(KeySet([KEY]).as_dict(private=False) if "jwks" in self.path else settings)

    def do_POST(self):
        sent = dict(parse_qsl(self.rfile.read(int(self.headers["Content-Length"])).decode()))
        assert sent["code_verifier"] and self.headers["Authorization"]
        self.answer({"access_token": "a", "token_type": "Bearer", "id_token": sent["code"]})

    def answer(self, data):
        self.send_response(200)
        self.end_headers()
        self.wfile.write(json.dumps(data).encode())


@pytest.fixture(scope="module")
def issuer():
    with pytest.MonkeyPatch.context() as patch, HTTPServer(("127.0.0.1", 0), Provider) as server:
        patch.setenv("no_proxy", "127.0.0.1")
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


@pytest.fixture
def visit(issuer, settings, db):
    """Goes to the provider as `subject`, and returns the name then signed in here, if any."""
    settings.OIDC_ISSUER, settings.OIDC_CLIENT_ID = issuer, "treemend"
    settings.OIDC_CLIENT_SECRET = "secret"

    def go(client, subject, start="/oidc/", returning=None, key=KEY, **claims):
        asked, now = dict(parse_qsl(urlsplit(client.get(start).url).query)), int(time.time())
        usual = {"iss": issuer, "aud": "treemend", "nonce": asked["nonce"], "iat": now}
        claims = usual | {"sub": subject, "exp": now + 60} | claims
        answer = {
            "state": asked["state"],
            "code": jwt.encode({"alg": "RS256", "kid": "one"}, claims, key),
        }
        client = returning or client
        client.landed = client.get(asked["redirect_uri"], answer).url
        return client.get("/api/account/").json().get("username")

    return go


def test_a_claimed_name_or_address_opens_no_account(cast, visit, settings):
    User.objects.filter(username="lead").update(email="lead@example.org")
    claims = {"preferred_username": "Lead", "email": "lead@example.org", "email_verified": True}
    assert visit(Client(), "1", **claims) is None
    settings.OIDC_CREATES_ACCOUNTS = True
    assert [visit(Client(), "1", **claims) for _ in range(2)] == ["Lead-2"] * 2
    assert not User.objects.get(username="Lead-2").is_invited


def test_an_owner_connects_their_account(cast, visit):
    assert visit(cast.viewer, "2", "/oidc/?connect") == "viewer"  # a mere link connects nothing
    assert not Identity.objects.exists()
    for client in (cast.lead, cast.viewer):
        onward = client.post("/account/", {"action": "connect"}, format="multipart")
        visit(client, "2", onward.context["onward"])
    for wanted, landed in [("/account/", "/account/"), ("//example.org/", "/")]:
        client = Client()
        assert (visit(client, "2", f"/oidc/?next={wanted}"), client.landed) == ("lead", landed)
    User.objects.filter(username="lead").update(is_active=False)
    assert visit(Client(), "2") is None


def test_an_owner_disconnects_their_account(cast, visit):
    onward = cast.lead.post("/account/", {"action": "connect"}, format="multipart")
    visit(cast.lead, "2", onward.context["onward"])
    assert Identity.objects.count() == 1
    assert cast.lead.delete("/api/account/connection/").status_code == 204
    assert not Identity.objects.exists()


def test_an_invitation_is_taken_up_without_a_password(cast, project, visit):
    added = cast.lead.post(project.api + "members/", {"username": "tom", "duty": "none"})
    client, link = Client(), added.json()["invitation"]
    onward = client.post(client.get(link).url, {"connect": ""}).context["onward"]
    assert visit(client, "3", onward) == visit(Client(), "3") == "tom"
    assert Client().get(link).status_code == 404


@pytest.mark.parametrize(
    "fault",
    [
        {"returning": Client()},
        {"key": OTHER_KEY},
        {"iss": "https://example.org"},
        {"aud": "another"},
        {"nonce": "another"},
        {"exp": 1},
    ],
    ids=lambda fault: next(iter(fault)),
)
def test_a_faulty_answer_signs_nobody_in(visit, settings, fault):
    settings.OIDC_CREATES_ACCOUNTS = True
    assert visit(Client(), "4", **fault) is None
    assert visit(Client(), "4") == "user"


def test_without_a_provider_there_is_no_trace_of_one(db, client):
    assert b"oidc" not in client.get("/login/").content
    assert {client.get(path).status_code for path in ("/oidc/", "/oidc/return/")} == {404}
