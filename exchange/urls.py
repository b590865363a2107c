from django.urls import path

from exchange import views
from treebank.routes import PROJECT, api

urlpatterns = [
    path(PROJECT + "texts/", views.texts, name="texts"),
    path(PROJECT + "export/", views.export, name="export"),
    api(PROJECT + "documents/", views.Documents, "documents"),
    api(PROJECT + "export/", views.Export, "export"),
    api(PROJECT + "export/summary/", views.ExportSummary, "export-summary"),
]
