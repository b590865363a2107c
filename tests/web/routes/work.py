from tests.web.routes import ADJUDICATORS, ANNOTATORS, LEAD, MEMBERS, OVERSEERS

OWNER = {"primary"}
ROUTES = {
    "work": {"get": MEMBERS, "post": MEMBERS},
    "editor": {"get": ANNOTATORS},
    "annotations": {"get": OVERSEERS},
    "adjudication": {"get": OVERSEERS},
    "adjudicate": {"get": ADJUDICATORS},
    "sentence": {"get": OVERSEERS},
    "history": {"get": OVERSEERS | OWNER},
    "act": {"post": OVERSEERS | OWNER},
    "assign": {"post": LEAD},
    "api-assign": {"post": LEAD},
    "api-sentences": {"get": MEMBERS},
    "api-next": {"get": MEMBERS, "post": MEMBERS},
    "api-annotation": {"get": ANNOTATORS, "put": ANNOTATORS},
    "api-notes": {"post": ANNOTATORS},
    "api-adjudication": {"get": ADJUDICATORS, "put": ADJUDICATORS},
    "api-adjudication-notes": {"post": ADJUDICATORS},
    "api-annotations": {"get": OVERSEERS},
    "api-tally": {"get": OVERSEERS},
    "api-waiting": {"get": OVERSEERS},
    "api-sentence": {"get": OVERSEERS},
    "api-annotation-detail": {"get": OVERSEERS | OWNER, "post": OVERSEERS | OWNER},
    "api-revisions": {"get": OVERSEERS | OWNER},
}


def ids(project, sentences):
    return {"annotation_id": project.annotations.get(annotator__username="primary").pk}
