from analysis.examples import presets
from tests.web.routes import LEAD, OVERSEERS

ROUTES = {
    "examples": {"get": OVERSEERS},
    "examples_save": {"post": LEAD},
    "examples_delete": {"post": LEAD},
    "api-examples": {"get": OVERSEERS},
    "api-example-presets": {"get": OVERSEERS, "post": LEAD},
    "api-example-preset": {"delete": LEAD},
}


def ids(project, sentences):
    return {"preset_id": presets.save(project, "Children", {}).id}
