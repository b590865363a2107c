from tests.web.routes import LEAD, OVERSEERS

ROUTES = {
    "document": {"get": OVERSEERS},
    "recut": {"get": LEAD, "post": LEAD},
    "api-document-sentences": {"get": OVERSEERS},
    "api-retokenise": {"get": LEAD, "put": LEAD},
    "api-split": {"post": LEAD},
    "api-join": {"post": LEAD},
}
