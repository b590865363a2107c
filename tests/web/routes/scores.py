from tests.web.routes import MEMBERS, OVERSEERS

ROUTES = {
    "dashboard": {"get": MEMBERS},  # an annotator is sent on to their sentences
    "api-dashboard": {"get": OVERSEERS},
}
