from django.urls import path

from annotation.recutting import api as views
from annotation.recutting import pages
from treebank.routes import PROJECT, SENTENCE, api

urlpatterns = [
    path(PROJECT + "texts/<id:document_id>/sentences/", pages.document, name="document"),
    path(SENTENCE + "recut/", pages.recut, name="recut"),
    api(
        PROJECT + "documents/<id:document_id>/sentences/",
        views.DocumentSentences,
        "document-sentences",
    ),
    api(SENTENCE + "tokens/", views.Tokens, "retokenise"),
    api(SENTENCE + "split/", views.Split, "split"),
    api(SENTENCE + "join/", views.Join, "join"),
]
