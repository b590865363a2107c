from tests.web.routes import ADJUDICATORS, ANNOTATORS

EDITORS = ANNOTATORS | ADJUDICATORS
ROUTES = {"api-proposal": {"post": EDITORS}, "api-advice": {"post": EDITORS}}
