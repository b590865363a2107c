from tests.web.routes import MEMBERS, OVERSEERS

_FOR_OVERSEERS = (
    "dashboard_topic", "dashboard_table", "dashboard_sentences", "api-dashboard",
    "api-dashboard-table", "api-dashboard-csv", "api-dashboard-sentences",
    "api-dashboard-sentences-csv",
)  # fmt: skip
ROUTES = {
    "dashboard": {"get": MEMBERS},  # an annotator is sent on to their sentences
    **{name: {"get": OVERSEERS} for name in _FOR_OVERSEERS},
}


def ids(project, sentences):
    return {"topic": "agreement", "table": "labels"}
