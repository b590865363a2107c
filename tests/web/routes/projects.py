from jobs.models import Job
from tests.web.routes import EVERYONE, LEAD, MEMBERS

ROUTES = {
    "home": {"get": EVERYONE},
    "demo": {"post": LEAD},
    "new_project": {"get": LEAD, "post": LEAD},
    "delete_text": {"get": LEAD, "post": LEAD},
    "edit_text": {"get": LEAD, "post": LEAD},
    "settings_delete": {"get": LEAD, "post": LEAD},
    "team_remove": {"get": LEAD, "post": LEAD},
    "steer_job": {"post": LEAD},
    "team": {"get": LEAD, "post": LEAD},
    "change_member": {"post": LEAD},
    "settings": {"get": LEAD, "post": LEAD},
    "parser": {"get": LEAD, "post": LEAD},
    "api-parsers": {"get": LEAD, "post": LEAD},
    "api-use-parser": {"post": LEAD},
    "api-demo": {"post": LEAD},
    "api-projects": {"get": EVERYONE, "post": LEAD},
    "api-project": {"get": MEMBERS, "patch": LEAD, "delete": LEAD},
    "api-members": {"get": LEAD, "post": LEAD},
    "api-member": {"patch": LEAD, "delete": LEAD},
    "api-document": {"get": LEAD, "patch": LEAD, "delete": LEAD},
    "api-jobs": {"get": LEAD},
    "api-job": {"get": LEAD, "post": LEAD},
}


def ids(project, sentences):
    return {
        "project_id": project.pk,
        "sentence_id": sentences[0].pk,
        "document_id": sentences[0].document_id,
        "member_id": project.members.get(duty="secondary").pk,
        "model_id": project.parsers.get().pk,
        "job_id": Job.objects.earliest("id").pk,
    }
