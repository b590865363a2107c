from django.urls import path

from annotation.guidance import api as views
from annotation.guidance import pages
from treebank.routes import PROJECT, api

urlpatterns = [
    path(PROJECT + "guidelines/", pages.read, name="guidelines"),
    path(PROJECT + "guidelines/edit/", pages.edit, name="guidelines_edit"),
    path(PROJECT + "scheme/", pages.scheme, name="scheme"),
    path(PROJECT + "scheme.toml", pages.scheme_file, name="scheme_file"),
    api(PROJECT + "guidelines/", views.Guidelines, "guidelines"),
    api(PROJECT + "scheme/", views.SchemeText, "scheme"),
]
