from tests.web.routes import LEAD, MEMBERS

ROUTES = {
    "guidelines": {"get": MEMBERS},
    "guidelines_edit": {"get": LEAD, "post": LEAD},
    "scheme": {"get": LEAD, "post": LEAD},
    "scheme_file": {"get": MEMBERS},
    "api-guidelines": {"get": MEMBERS, "put": LEAD},
    "api-scheme": {"get": MEMBERS, "put": LEAD},
}
