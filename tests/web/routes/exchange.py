from tests.web.routes import LEAD, OVERSEERS

ROUTES = {
    "texts": {"get": LEAD, "post": LEAD},
    "export": {"get": OVERSEERS},
    "api-documents": {"get": LEAD, "post": LEAD},
    "api-export": {"get": OVERSEERS},
    "api-export-summary": {"get": OVERSEERS},
}
