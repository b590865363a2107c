from django.urls import path

from exchange import api as rest
from exchange import pages
from treebank.routes import PROJECT, api

IMPORT = PROJECT + "imports/<id:import_id>/"

urlpatterns = [
    path(PROJECT + "texts/", pages.texts, name="texts"),
    path(IMPORT, pages.import_page, name="texts_import"),
    path(PROJECT + "stand-ins/", pages.hand_over, name="hand_over"),
    path(PROJECT + "export/", pages.export, name="export"),
    path(PROJECT + "archive/", pages.archive, name="archive"),
    path("projects/from-archive/", pages.from_archive, name="from_archive"),
    api(PROJECT + "documents/", rest.Documents, "documents"),
    api(PROJECT + "imports/", rest.Imports, "imports"),
    api(IMPORT, rest.ImportDetail, "import"),
    api(IMPORT + "faults/", rest.Faults, "import-faults"),
    api(IMPORT + "confirm/", rest.Confirmation, "import-confirm"),
    api(PROJECT + "stand-ins/", rest.StandIns, "stand-ins"),
    api(PROJECT + "export/", rest.Export, "export"),
    api(PROJECT + "export/summary/", rest.ExportSummary, "export-summary"),
    api(PROJECT + "archive/", rest.Archive, "archive"),
    api("archives/", rest.Archives, "archives"),
]
