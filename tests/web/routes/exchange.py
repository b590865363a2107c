from exchange.importing import service
from exchange.importing.choices import ImportOptions
from tests.web.files import file_of
from tests.web.routes import LEAD, OVERSEERS

ROUTES = {
    "texts": {"get": LEAD, "post": LEAD},
    "texts_import": {"get": LEAD, "post": LEAD},
    "hand_over": {"post": LEAD},
    "export": {"get": OVERSEERS},
    "archive": {"get": LEAD},
    "from_archive": {"get": LEAD, "post": LEAD},
    "api-documents": {"get": LEAD, "post": LEAD},
    "api-imports": {"get": LEAD, "post": LEAD},
    "api-import": {"get": LEAD, "patch": LEAD, "delete": LEAD},
    "api-import-faults": {"get": LEAD},
    "api-import-confirm": {"post": LEAD},
    "api-stand-ins": {"get": LEAD, "post": LEAD},
    "api-export": {"get": OVERSEERS},
    "api-export-summary": {"get": OVERSEERS},
    "api-archive": {"get": LEAD},
    "api-archives": {"post": LEAD},
}


def ids(project, sentences):
    batch = service.receive(project, None, [file_of("a.txt", "Hello.")], ImportOptions())
    service.check(batch)
    return {"import_id": batch.pk}
