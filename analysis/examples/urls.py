from django.urls import path

from analysis.examples import api as views
from analysis.examples import pages
from treebank.routes import PROJECT, api

EXAMPLES = PROJECT + "examples/"

urlpatterns = [
    path(EXAMPLES, pages.examples, name="examples"),
    path(EXAMPLES + "presets/", pages.save_preset, name="examples_save"),
    path(EXAMPLES + "presets/<id:preset_id>/delete/", pages.delete_preset, name="examples_delete"),
    api(EXAMPLES, views.Examples, "examples"),
    api(EXAMPLES + "presets/", views.Presets, "example-presets"),
    api(EXAMPLES + "presets/<id:preset_id>/", views.PresetDetail, "example-preset"),
]
