from django.core.management import call_command

from treebank import accounts, projects
from treebank.models import Project, User

NEW = {"username": "maria", "password1": "long enough 1", "password2": "long enough 1"}


def test_the_first_account_needs_the_link_which_works_once(db, client):
    link = f"/setup/{accounts.setup_token()}/"
    assert client.post("/setup/guess/", NEW).status_code == 404
    assert client.post(link, NEW).url == "/"
    assert client.post(link, NEW | {"username": "eve"}).status_code == 404
    assert [(user.username, user.is_staff) for user in User.objects.all()] == [("maria", True)]


def test_the_first_account_leads_a_demo_loaded_before_it(transactional_db, client, capsys):
    call_command("demo")
    call_command("demo")
    assert "39 sentences and 54 simulated annotations" in capsys.readouterr().out
    client.post(f"/setup/{accounts.setup_token()}/", NEW)
    figures = client.get(f"/api/projects/{Project.objects.get().pk}/dashboard/").json()
    assert all(row["figures"]["count"]["value"] for row in figures["suffixes"])
    assert 80 < figures["agreement"][0]["figures"]["brackets"]["value"] < 100


def test_an_invitation_sets_a_password_once(cast, project, client):
    link = cast.lead.post(
        project.api + "members/", {"username": "tom", "duty": "secondary"}
    ).json()["invitation"]
    client.post(
        client.get(link).url, {"new_password1": "long enough 1", "new_password2": "long enough 1"}
    )
    assert client.get(project.api).status_code == 200
    assert client.get(link).status_code == 404
    token = client.post("/api/token/", {"username": "tom", "password": "long enough 1"}).json()[
        "token"
    ]
    client.logout()
    assert client.get(project.api, headers={"Authorization": f"Token {token}"}).status_code == 200


def test_another_project_cannot_add_an_account_that_has_not_joined(cast, project):
    cast.lead.post(project.api + "members/", {"username": "tom", "duty": "secondary"})
    other = projects.create_project(lead=cast.outsider.user, name="Other")
    added = cast.outsider.post(
        f"/api/projects/{other.pk}/members/", {"username": "TOM", "duty": "primary"}
    )
    assert "invited to another project" in added.json()["detail"]
    cast.lead.delete(f"{project.api}members/{project.members.latest('id').pk}/")
    assert not User.objects.filter(username="tom").exists()


def test_a_team_keeps_one_primary_and_a_lead(cast, project):
    members = project.api + "members/"
    assert (
        "only one"
        in cast.lead.post(members, {"username": "tom", "duty": "primary"}).json()["detail"]
    )
    assert (
        "already"
        in cast.lead.post(members, {"username": "primary", "duty": "none"}).json()["detail"]
    )
    assert (
        "valid username"
        in cast.lead.post(members, {"username": "a b", "duty": "none"}).json()["detail"]
    )
    assert (
        "needs a lead"
        in cast.lead.delete(f"{members}{project.members.get(role='lead').pk}/").json()["detail"]
    )
    assert (project.members.count(), User.objects.count()) == (5, 6)


def test_someone_with_work_who_never_joined_can_be_invited_again(cast, project, sentences, client):
    members, tom = project.api + "members/", {"username": "tom", "duty": "secondary"}
    first = cast.lead.post(members, tom).json()
    cast.lead.post(f"/api/sentences/{sentences[0].pk}/assign/", {"to": "tom"})
    cast.lead.delete(f"{members}{first['id']}/")
    assert client.get(first["invitation"]).status_code == 404
    other = projects.create_project(lead=cast.outsider.user, name="Other")
    assert cast.outsider.post(f"/api/projects/{other.pk}/members/", tom).status_code == 400
    assert client.get(cast.lead.post(members, tom).json()["invitation"]).status_code == 302
